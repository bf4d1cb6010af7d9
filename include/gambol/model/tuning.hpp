#pragma once

#include <gambol/math/status.hpp>
#include <gambol/model/parameter.hpp>

#include <algorithm>
#include <array>
#include <memory>
#include <string>
#include <variant>
#include <vector>

namespace gambol {

/// A parameter's value as files and tools see it: a number or count, a toggle, a choice's word or text, or a curve.
using Value = std::variant<double, bool, std::string, Curve>;

/// The values of a set of parameters. They are always within their declared ranges.
class Tuning {
public:
    /// Adds parameters at their defaults. Declaring the same one again is harmless. One that has the key of a built-in
    /// parameter takes its place.
    Status declare(ParameterList parameters);
    /// For the library's own, which give way to a game's. It holds on to `owner`, for those that are no constants.
    void declare_built_in(ParameterList parameters, std::shared_ptr<const void> owner = {});
    /// The built-in parameter with this key, if a game's has taken its place.
    [[nodiscard]] const Parameter* replaced(std::string_view key) const;
    /// In the order of declaration.
    [[nodiscard]] ParameterList parameters() const { return declared_; }
    /// Null if no parameter has this key.
    [[nodiscard]] const Parameter* find(std::string_view key) const;

    Status set(std::string_view key, const Value& value);
    Status set(const Parameter& parameter, const Value& value);
    /// As it was set, before any `scale`.
    [[nodiscard]] Value get(const Parameter& parameter) const;

    /// A number or a count that was looked up by its key, as `operator[]` gives it.
    [[nodiscard]] float scaled(const Parameter& parameter) const {
        return bounded(parameter, parameter.range.min, parameter.range.max) * powers_[parameter.dimension];
    }

    /// The value of `parameters::scale`. Multiply by it any length or speed that is not read from a parameter.
    [[nodiscard]] float scale() const { return powers_[1]; }
    /// Tunings with the same revision have the same values.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }

    // Quick enough for every tick, and scaled by their units. A parameter that was not declared reads as its default.
    // One whose key a game has taken reads the game's value, within its own range.
    float operator[](const Number& parameter) const { return scaled(parameter); }

    int operator[](const Count& parameter) const {
        return static_cast<int>(bounded(parameter, parameter.range.min, parameter.range.max));
    }
    bool operator[](const Toggle& parameter) const { return number(parameter) != 0; }
    int operator[](const Choice& parameter) const {
        return static_cast<int>(bounded(parameter, 0, static_cast<float>(parameter.choices.size()) - 1));
    }
    const Curve& operator[](const CurveParameter& parameter) const { return curve(parameter, scaled_curves_); }
    std::string_view operator[](const Text& parameter) const { return text(parameter); }

private:
    struct Slot {
        NameId key = 0;  ///< 0 while the slot is free.
        float value = 0; ///< For a curve or text, its index in `curves_` or `texts_`.
    };

    /// Parameters of different kinds never share a slot.
    static constexpr NameId slot_key(const Parameter& parameter) {
        return parameter.key.id + static_cast<NameId>(parameter.kind);
    }
    /// The slot that holds `key`, or the free one where it belongs.
    [[nodiscard]] std::size_t slot_of(NameId key) const {
        const std::size_t last = slots_.size() - 1;
        std::size_t index = key & last;
        while (slots_[index].key != key && slots_[index].key != 0) {
            index = (index + 1) & last;
        }
        return index;
    }
    [[nodiscard]] float number(const Parameter& parameter) const {
        const Slot& slot = slots_[slot_of(slot_key(parameter))];
        return slot.key != 0 ? slot.value : parameter.initial;
    }
    [[nodiscard]] float bounded(const Parameter& parameter, float least, float most) const {
        return std::min(std::max(number(parameter), least), most);
    }
    [[nodiscard]] const Curve& curve(const Parameter& parameter, const std::vector<Curve>& curves) const;
    [[nodiscard]] std::string_view text(const Parameter& parameter) const;
    void add(const Parameter& parameter);
    /// Gives it a slot, at its default.
    void reset(const Parameter& parameter);
    /// Brings the scaled copy of a curve up to date.
    void rescale(const Parameter& parameter);

    std::vector<const Parameter*> declared_;
    std::vector<const Parameter*> built_in_; ///< Those that have given way too.
    std::vector<std::shared_ptr<const void>> owners_;
    std::size_t slots_used_ = 0;
    std::vector<Slot> slots_ =
        std::vector<Slot>(8); ///< A hash table: a power of two, sparse enough that a key is seldom displaced.
    std::uint64_t revision_ = 0;
    std::array<float, 5> powers_{1, 1, 1, 1, 1}; ///< Of the scale.
    std::vector<Curve> curves_;
    std::vector<Curve> scaled_curves_;
    std::vector<std::string> texts_;
};

} // namespace gambol
