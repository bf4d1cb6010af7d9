#pragma once

#include <gambol/model/state.hpp>

// Each function replaces what cannot be simulated, and returns whether all was well.
namespace gambol::detail {

/// Also clamps the stick, the pitch and the yaw, which is no fault.
bool sanitize(Input& input, const Look& last_look);
/// Covers the fields that a game sets.
bool sanitize(State& state);
/// What only a body on limbs reads.
bool sanitize_limbs(State& state);
/// Also limits it to `max_speed`, which is no fault.
bool sanitize_velocity(Vec3& velocity);
bool is_valid_position(const DVec3& position);

} // namespace gambol::detail
