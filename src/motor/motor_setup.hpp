#pragma once

#include "motor/contact/mover.hpp"
#include <gambol/motor/parameters.hpp>

#include <gambol/math/portable.hpp>
#include <gambol/model/tuning.hpp>
#include <gambol/motor/crowd.hpp>

#include <algorithm>

namespace gambol::detail {

/// What either motor is given for one tick.
struct MotorSetup {
    const Tuning& tuning;
    const World& world;
    const Crowd* crowd;
    float gravity; ///< m/s².
    float dt;
};

inline MotorSettings settings_for(const MotorSetup& setup, float highest_step, CacheData& cache) {
    constexpr double slope_tolerance = 0.02; // Degrees: a slope at the limit must not fail on rounding.
    const Tuning& tuning = setup.tuning;
    if (const float max_slope = tuning[parameters::max_slope]; cache.max_slope != max_slope) {
        cache.max_slope = max_slope;
        cache.walkable_cosine = portable::cos(max_slope + slope_tolerance);
    }
    return {.step_height = std::min(tuning[parameters::step_height], highest_step),
            .walkable_cosine = cache.walkable_cosine,
            .gravity = setup.gravity,
            .mass = tuning[parameters::mass],
            .push_force = tuning[parameters::push_force],
            .dt = setup.dt,
            .scale = tuning.scale()};
}

/// Gathers around `body` and the path that `state`'s velocity promises. On the ground it also reaches down a step.
inline void gather_for_tick(Mover& mover, const Bounds& body) {
    // Around the expected path, for changes of speed.
    constexpr double margin = 0.05;
    constexpr double speed_margin = 3; // m/s
    constexpr double longest_gather = 4;
    constexpr double longest_carry = 32;
    const DVec3 velocity(mover.state.velocity);
    const DVec3 carry = DVec3(mover.state.ground.velocity) * mover.settings.dt;
    const DVec3 path = limit_length(velocity * mover.settings.dt - carry, longest_gather);
    Bounds region = swept(swept(shifted(body, carry), limit_length(-carry, longest_carry)), path);
    if (mover.state.grounded()) {
        region = swept(region, mover.up * -(mover.settings.step_height + glm::length(path)));
    }
    mover.around.expect_the_same(velocity, mover.settings.dt);
    // Fixed ground matters only as it brings a moving frame to rest.
    mover.around.gather(padded(region, (margin + mover.settings.dt * speed_margin) * mover.settings.scale),
                        static_cast<float>(mover.settings.dt), mover.state.ground.velocity != Vec3(0));
}

/// The part of `travel` that is still to go. Travel away from what has `shoved` the body has been made already.
inline DVec3 rest_of(const Vec3& travel, const DVec3& shoved) {
    const DVec3 path(travel);
    if (shoved == DVec3(0)) {
        return path;
    }
    const DVec3 direction = direction_or(shoved, DVec3(0));
    return path - direction * std::clamp(glm::dot(path, direction), 0.0, glm::length(shoved));
}

/// Points a state's up direction along `up`, carrying its frame by the smallest turn.
void set_up(State& state, const Vec3& up);

} // namespace gambol::detail
