#include "c/parameters.hpp"

#include "c/values.hpp"

#include <gambol/io/declarations.hpp>

namespace gambol::c {
namespace {

static_assert(GAMBOL_PARAMETER_NUMBER == static_cast<int>(Parameter::Kind::number) &&
              GAMBOL_PARAMETER_COUNT == static_cast<int>(Parameter::Kind::count) &&
              GAMBOL_PARAMETER_TOGGLE == static_cast<int>(Parameter::Kind::toggle) &&
              GAMBOL_PARAMETER_CHOICE == static_cast<int>(Parameter::Kind::choice) &&
              GAMBOL_PARAMETER_CURVE == static_cast<int>(Parameter::Kind::curve) &&
              GAMBOL_PARAMETER_TEXT == static_cast<int>(Parameter::Kind::text));
static_assert(GAMBOL_MAX_CURVE_POINTS == Curve::max_points);

Curve initial_curve_of(const gambol_parameter& theirs) {
    if (theirs.initial_point_count > Curve::max_points) {
        refuse("initial_point_count", "is more than GAMBOL_MAX_CURVE_POINTS");
    }
    const auto points = std::bit_cast<std::array<Curve::Point, Curve::max_points>>(theirs.initial_points);
    return Curve(std::span(points).first(theirs.initial_point_count));
}

} // namespace

Name key_from_c(const char* key, const char* argument, Key form) {
    const std::string_view text = &given(key, argument);
    const std::string parts = "." + std::string(text) + ".";
    if (parts.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_.") != std::string::npos ||
        parts.find("..") != std::string::npos || (form == Key::plain && text.find('.') != std::string_view::npos)) {
        refuse(argument, "is '" + std::string(text) + "', but must be made of a to z, 0 to 9 and '_'" +
                             (form == Key::dotted ? ", with dots between its parts" : ""));
    }
    return Declarations::keep(text);
}

std::string_view text_from_c(const char* text) {
    return Declarations::keep(text != nullptr ? text : "");
}

std::vector<std::string_view> words_from_c(const char* text) {
    std::vector<std::string_view> words;
    for (std::string_view left = text != nullptr ? text : ""; !left.empty();) {
        const std::string_view word = left.substr(0, left.find(' '));
        if (!word.empty()) {
            words.push_back(Declarations::keep(word));
        }
        left.remove_prefix(std::min(word.size() + 1, left.size()));
    }
    return words;
}

const Parameter* parameter_from_c(const gambol_parameter& theirs, Key form) {
    const Name key = key_from_c(theirs.key, "key", form);
    const std::string_view unit = text_from_c(theirs.unit);
    const std::string_view help = text_from_c(theirs.help);
    const Parameter::Range range{from_c(theirs.min, "min"), from_c(theirs.max, "max")};
    const std::vector<std::string_view> words = words_from_c(theirs.choices);
    const std::int32_t kind = constant_from_c(theirs.kind, GAMBOL_PARAMETER_TEXT, "kind", "GAMBOL_PARAMETER_");
    constexpr double largest_whole = 16'777'216; // That a float holds with all those below it.
    const bool is_whole = std::abs(theirs.initial) <= largest_whole && theirs.initial == std::floor(theirs.initial);
    if (kind == GAMBOL_PARAMETER_NUMBER ? !(std::abs(theirs.initial) <= std::numeric_limits<float>::max())
                                        : !is_whole) {
        refuse("initial", kind == GAMBOL_PARAMETER_NUMBER ? "is not finite" : "is not a whole number");
    }
    switch (kind) {
    case GAMBOL_PARAMETER_COUNT:
        return &Declarations::keep(Count(key, static_cast<int>(theirs.initial), range, help));
    case GAMBOL_PARAMETER_TOGGLE:
        return &Declarations::keep(Toggle(key, theirs.initial != 0, help));
    case GAMBOL_PARAMETER_CHOICE:
        if (theirs.initial < 0 || theirs.initial >= static_cast<double>(words.size())) {
            refuse("initial", "is not the index of one of its choices");
        }
        return &Declarations::keep(Choice(key, static_cast<int>(theirs.initial), words, help));
    case GAMBOL_PARAMETER_CURVE:
        return &Declarations::keep(CurveParameter(key, initial_curve_of(theirs), unit, range, help));
    case GAMBOL_PARAMETER_TEXT:
        return &Declarations::keep(Text(key, help));
    default:
        return &Declarations::keep(Number(key, static_cast<float>(theirs.initial), unit, range, help));
    }
}

gambol_parameter parameter_to_c(const Parameter& ours) {
    std::string words;
    for (const std::string_view word : ours.choices) {
        words.append(words.empty() ? "" : " ").append(word);
    }
    gambol_parameter theirs{.kind = static_cast<int32_t>(ours.kind),
                            .min = ours.range.min,
                            .max = ours.range.max,
                            .key = to_c(ours.key.text),
                            .unit = to_c(ours.unit),
                            .help = to_c(ours.help),
                            .choices = to_c(Declarations::keep(words)),
                            .initial = ours.initial};
    for (const Curve::Point& point : ours.initial_curve.points()) {
        theirs.initial_points[theirs.initial_point_count++] = {point.x, point.y};
    }
    return theirs;
}

const MoveInfo& ability_named(const Profile& profile, const char* ability) {
    const MoveInfo* info = profile.info(name_id(&given(ability, "ability")));
    if (info == nullptr) {
        throw Failure(GAMBOL_ERROR_ARGUMENT, std::string("there is no move or layer '") + ability + "'");
    }
    return *info;
}

} // namespace gambol::c
