#pragma once

#include <gambol/math/curve.hpp>
#include <gambol/math/ids.hpp>

#include <cstdint>
#include <span>
#include <string_view>

namespace gambol {

/// The one declaration of a tunable value. Files, checks and tools all work from it. Declare one as a
/// `constexpr` `Number`, `Count`, `Toggle`, `Choice`, `CurveParameter` or `Text`; it must outlive every profile.
struct Parameter {
    enum class Kind : std::uint8_t { number, count, toggle, choice, curve, text };

    struct Range {
        float min = 0;
        float max = 0;
    };

    Name key; ///< "group.name", in lower case.
    Kind kind = Kind::number;
    std::string_view unit;
    Range range;           ///< Inclusive. For a curve, of its y.
    float initial = 0;     ///< The default; for a choice, its index.
    std::string_view help; ///< One sentence for a designer.
    std::span<const std::string_view> choices;
    Curve initial_curve;
    /// The power of a profile's `scale` that the value goes with; for a curve, its y.
    std::uint8_t dimension = dimension_of(unit.substr(0, unit.find(" by ")));

    /// Time is not scaled, so a mass goes with the volume, and a force with one length more.
    static constexpr std::uint8_t dimension_of(std::string_view in_unit) {
        return in_unit == "m" || in_unit.starts_with("m/s") ? 1 : in_unit == "kg" ? 3 : in_unit == "N" ? 4 : 0;
    }
};

struct Number : Parameter {
    constexpr Number(Name name, float value, std::string_view in_unit, Range limits, std::string_view sentence)
        : Parameter{name, Kind::number, in_unit, limits, value, sentence, {}, {}} {}
};

/// A whole number.
struct Count : Parameter {
    constexpr Count(Name name, int value, Range limits, std::string_view sentence)
        : Parameter{name, Kind::count, "", limits, static_cast<float>(value), sentence, {}, {}} {}
};

struct Toggle : Parameter {
    constexpr Toggle(Name name, bool value, std::string_view sentence)
        : Parameter{name, Kind::toggle, "", {0, 1}, value ? 1.0F : 0.0F, sentence, {}, {}} {}
};

/// One of a few words, read as its index.
struct Choice : Parameter {
    constexpr Choice(Name name, int index, std::span<const std::string_view> words, std::string_view sentence)
        : Parameter{name, Kind::choice, "", {}, static_cast<float>(index), sentence, words, {}} {}
};

struct CurveParameter : Parameter {
    /// `units` names both axes, as in "m/s by s".
    constexpr CurveParameter(Name name, const Curve& value, std::string_view units, Range limits,
                             std::string_view sentence)
        : Parameter{name, Kind::curve, units, limits, 0, sentence, {}, value} {}
};

/// Any text, such as the name of a sound. It is empty until it is set.
struct Text : Parameter {
    constexpr Text(Name name, std::string_view sentence) : Parameter{name, Kind::text, "", {}, 0, sentence, {}, {}} {}
};

namespace parameters {
inline constexpr Number scale{
    "scale",
    1,
    "",
    {0.1F, 10},
    "Multiplies every length, speed and acceleration, so that it plays a level that much larger the same."};
}

using ParameterList = std::span<const Parameter* const>;

} // namespace gambol
