#pragma once

#include <gambol/character/profile.hpp>

#include <optional>

// What animation reads from a profile and a state.
namespace gambol::animation {

/// The body's standing height over `standard_height`.
float size_of(const Profile& profile);

/// In the world, less the ground's.
inline Vec3 own_velocity(const State& state) {
    return state.velocity - state.ground.velocity;
}

bool has_layer(const Profile& profile, const State& state, const Name& layer);

/// 0 to 1 through the active move, if it has a `duration` parameter.
std::optional<float> move_progress(const Profile& profile, const State& state);

/// Seconds that are safe to advance by, whatever the caller's clock gave.
float usable_dt(float frame_dt);

} // namespace gambol::animation
