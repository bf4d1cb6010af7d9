#include <gambol/io/declarations.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <map>
#include <mutex>
#include <set>
#include <string>
#include <tuple>
#include <variant>

namespace gambol {
namespace {

constexpr std::array<std::pair<Trait, std::string_view>, 31> trait_names{{
    {Trait::none, "none"},
    {Trait::any, "any"},
    {Trait::standing, "standing"},
    {Trait::walking, "walking"},
    {Trait::carving, "carving"},
    {Trait::crouching, "crouching"},
    {Trait::falling, "falling"},
    {Trait::balancing, "balancing"},
    {Trait::sliding, "sliding"},
    {Trait::rolling, "rolling"},
    {Trait::launched, "launched"},
    {Trait::on_wall, "on_wall"},
    {Trait::up_wall, "up_wall"},
    {Trait::on_ladder, "on_ladder"},
    {Trait::on_ledge, "on_ledge"},
    {Trait::on_rope, "on_rope"},
    {Trait::diving, "diving"},
    {Trait::flying, "flying"},
    {Trait::underground, "underground"},
    {Trait::swimming, "swimming"},
    {Trait::on_line, "on_line"},
    {Trait::down_wall, "down_wall"},
    {Trait::on_foot, "on_foot"},
    {Trait::free, "free"},
    {Trait::keeps_momentum, "keeps_momentum"},
    {Trait::owns_gravity, "owns_gravity"},
    {Trait::refills_air_moves, "refills_air_moves"},
    {Trait::no_jump, "no_jump"},
    {Trait::soft_landing, "soft_landing"},
    {Trait::needs_limbs, "needs_limbs"},
    {Trait::refills_all, "refills_all"},
}};

constexpr auto pose_names = std::to_array<std::string_view>(
    {"gait",        "crouch", "prone",     "balance",    "astride",       "air",         "roll",
     "side_spring", "slide",  "corkscrew", "glide",      "heavy_landing", "wall_run",    "wall_climb",
     "vault",       "mantle", "hook_pull", "swing",      "ladder",        "leap",        "fly",
     "swim",        "hang",   "zip_line",  "wall_slide", "dash",          "ground_pound"});
static_assert(pose_names.size() == static_cast<std::size_t>(PoseKind::ground_pound) + 1);

using AnyParameter = std::variant<Number, Count, Toggle, Choice, CurveParameter, Text>;
/// Numbers are compared by their bits, so that a NaN, which a profile will refuse, still has a place in the order.
using ParameterKey =
    std::tuple<std::array<std::string_view, 3>, std::vector<std::string_view>, std::vector<std::uint32_t>>;

/// These containers never move their items.
struct Kept {
    std::mutex mutex;
    std::set<std::string, std::less<>> texts;
    std::map<ParameterKey, AnyParameter> parameters;
    std::set<std::vector<const Parameter*>> lists;
};

Kept& all_kept() {
    // Never destroyed: a profile in a static variable may be older.
    static auto* const all = new Kept;
    return *all;
}

ParameterKey key_of(const Parameter& parameter) {
    const auto bits = [](float number) { return std::bit_cast<std::uint32_t>(number); };
    ParameterKey key{{Declarations::keep(parameter.key.text), Declarations::keep(parameter.unit),
                      Declarations::keep(parameter.help)},
                     {},
                     {static_cast<std::uint32_t>(parameter.kind), parameter.dimension, bits(parameter.range.min),
                      bits(parameter.range.max), bits(parameter.initial)}};
    for (const std::string_view word : parameter.choices) {
        std::get<1>(key).push_back(Declarations::keep(word));
    }
    for (const Curve::Point& point : parameter.initial_curve.points()) {
        std::get<2>(key).insert(std::get<2>(key).end(), {bits(point.x), bits(point.y)});
    }
    return key;
}

AnyParameter blank(Parameter::Kind kind) {
    switch (kind) {
    case Parameter::Kind::count:
        return Count({}, 0, {}, {});
    case Parameter::Kind::toggle:
        return Toggle({}, false, {});
    case Parameter::Kind::choice:
        return Choice({}, 0, {}, {});
    case Parameter::Kind::curve:
        return CurveParameter({}, {}, {}, {}, {});
    case Parameter::Kind::text:
        return Text({}, {});
    default:
        return Number({}, 0, {}, {}, {});
    }
}

} // namespace

std::string_view Declarations::keep(std::string_view text) {
    const std::scoped_lock lock(all_kept().mutex);
    const auto known = all_kept().texts.find(text);
    return known != all_kept().texts.end() ? *known : *all_kept().texts.emplace(text).first;
}

const Parameter& Declarations::keep(const Parameter& parameter) {
    ParameterKey key = key_of(parameter);
    const std::scoped_lock lock(all_kept().mutex);
    const auto [place, is_new] = all_kept().parameters.try_emplace(std::move(key), blank(parameter.kind));
    Parameter& copy = std::visit([](Parameter& base) -> Parameter& { return base; }, place->second);
    if (is_new) {
        const auto& [texts, words, numbers] = place->first;
        copy = parameter;
        copy.key = texts[0];
        copy.unit = texts[1];
        copy.help = texts[2];
        copy.choices = words;
    }
    return copy;
}

ParameterList Declarations::keep(ParameterList parameters) {
    const std::scoped_lock lock(all_kept().mutex);
    return *all_kept().lists.emplace(parameters.begin(), parameters.end()).first;
}

std::optional<Trait> Declarations::trait(std::string_view name) {
    const auto found = std::ranges::find(trait_names, name, [](const auto& named) { return named.second; });
    return found != trait_names.end() ? std::optional(found->first) : std::nullopt;
}

std::optional<PoseKind> Declarations::pose(std::string_view name) {
    const auto index = static_cast<std::size_t>(std::ranges::find(pose_names, name) - pose_names.begin());
    return index < pose_names.size() ? std::optional(static_cast<PoseKind>(index)) : std::nullopt;
}

std::vector<std::string_view> Declarations::names(Trait traits) {
    std::vector<std::string_view> found;
    for (const auto& [one, text] : trait_names) {
        if (std::has_single_bit(static_cast<std::uint32_t>(one)) && has_any(traits, one)) {
            found.push_back(text);
        }
    }
    return found;
}

std::string_view Declarations::name(PoseKind pose) {
    const auto index = static_cast<std::size_t>(pose);
    return index < pose_names.size() ? pose_names[index] : std::string_view();
}

} // namespace gambol
