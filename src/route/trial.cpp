#include "route/trial.hpp"

#include "math/segment_distance.hpp"

#include <gambol/motor/medium.hpp>

namespace gambol::detail {
namespace {

/// Metres, for a character of the usual size.
constexpr float shadow_offset = 0.2F;
constexpr float shadow_slack = 0.3F;

/// Within `radius`, and with no wall between. A point inside a solid counts from any side.
bool is_at(const Setting& setting, const State& state, const DVec3& point, float radius) {
    if (glm::distance(state.position, point) > radius) {
        return false;
    }
    const DVec3 from = point + DVec3(state.up * state.radius);
    const DVec3 middle = state.position + DVec3(state.up * (state.height / 2));
    const std::optional<Hit> wall =
        setting.world.cast_ray({state.tick, state.controls.filter}, from, Vec3(middle - from));
    return !wall || wall->fraction == 0 || (wall->surface.flags & state.passes) != 0;
}

} // namespace

bool is_supported(const Profile& profile, const State& state) {
    return state.grounded() ||
           profile.has(state.move, Trait::swimming | Trait::flying | Trait::on_ladder | Trait::on_ledge);
}

bool has_floor(const World& world, const State& state, Cache& cache) {
    const Vec3 drop = state.up * (-100 * state.height);
    const Query query{state.tick, state.controls.filter};
    return world.cast_ray(query, state.position, drop) ||
           medium_at(world, query, {state.position + DVec3(drop), state.position, state.radius}, state.up, cache)
                   .depth > 0;
}

bool is_fatal(const Output& output) {
    return output.has(events::killed) || output.has(events::crushed) || output.has(events::stuck);
}

MoveMask abilities_in(const Profile& profile, const State& state) {
    Name move;
    move.id = state.move;
    return state.layers | profile.mask(move);
}

Runner::Fate Runner::step(const Setting& setting, const Input& input, Cache& cache) {
    const World& world = setting.world_for(state);
    const Output output =
        gambol::step(setting.profile, world, state, input, setting.options.dt, cache, {.user = setting.options.user});
    const auto moves_a_body = [&](const Impulse& impulse) { return impulse.body != setting.start.ground.body; };
    if (is_fatal(output) || std::ranges::any_of(output.impulses, moves_a_body)) {
        return Fate::lost;
    }
    const std::vector<DVec3>& points = setting.goal.points;
    if (passed + 1 < points.size() && is_at(setting, state, points[passed], setting.goal.radius)) {
        ++passed;
    }
    if (const float leash = setting.options.leash;
        leash > 0 && !points.empty() &&
        distance_to_segment(state.position, passed > 0 ? points[passed - 1] : setting.start.position, points[passed]) >
            leash) {
        return Fate::lost;
    }
    const float height = setting.repertoire.height;
    if (state.grounded() || state.gripping() || setting.profile.has(state.move, Trait::swimming | Trait::flying)) {
        support = state.position;
        low = 0;
    } else if (const float depth = glm::dot(Vec3(support - state.position), state.up); depth > low + 3 * height) {
        low += height;
        // It may be on its way down to the goal, with nothing below it yet.
        const bool is_above_goal =
            !points.empty() && glm::dot(Vec3(state.position - points[passed]), state.up) > -height;
        const float most = points.empty() ? 5 * height : 0;
        if (!is_above_goal && depth > most && !has_floor(world, state, cache)) {
            return Fate::fallen;
        }
    }
    return Fate::alive;
}

bool Runner::is_at_goal(const Setting& setting, float slack) const {
    const RouteGoal& goal = setting.goal;
    return passed + 1 == goal.points.size() && is_at(setting, state, goal.points.back(), goal.radius + slack);
}

std::vector<Runner> runners_at(const Setting& setting, bool with_shadows) {
    std::vector<Runner> runners(with_shadows ? 5 : 1, {.state = setting.start, .support = setting.start.position});
    constexpr std::array sides{Vec3(1, 0, 0), Vec3(-1, 0, 0), Vec3(0, 0, 1), Vec3(0, 0, -1)};
    for (std::size_t index = 1; index < runners.size(); ++index) {
        State& state = runners[index].state;
        state.position += DVec3(state.frame * sides[index - 1] * (shadow_offset * setting.profile.tuning.scale()));
    }
    return runners;
}

bool have_arrived(const Setting& setting, std::span<const Runner> runners, Cache& cache, std::uint64_t& steps) {
    const float slack = shadow_slack * setting.profile.tuning.scale();
    if (!runners.front().is_at_goal(setting) ||
        !std::ranges::all_of(runners, [&](const Runner& runner) { return runner.is_at_goal(setting, slack); })) {
        return false;
    }
    const State& state = runners.front().state;
    const Vec3 lift = state.up * state.radius;
    const bool is_on_ground =
        setting.world_for(state)
            .cast_ray({state.tick + 1, state.controls.filter}, setting.goal.points.back() + DVec3(lift),
                      -lift - state.up * setting.goal.radius)
            .has_value();
    if (is_on_ground && !is_supported(setting.profile, state)) {
        return false;
    }
    // It lets go, and must live: on the ground without leaving it, and in the air until it is down.
    Runner stopping = runners.front();
    std::uint32_t settling = setting.ticks(0.5F);
    for (std::uint32_t left = setting.ticks(longest_stop); left > 0; --left) {
        ++steps;
        const bool lives = stopping.step(setting, {.look = state.look}, cache) == Runner::Fate::alive;
        const bool is_down = is_supported(setting.profile, stopping.state);
        if (!lives || (is_on_ground && !is_down)) {
            return false;
        }
        if (is_down && (--settling == 0 || stopping.state.velocity == stopping.state.ground.velocity)) {
            return true;
        }
    }
    return has_floor(setting.world, stopping.state, cache);
}

} // namespace gambol::detail
