#pragma once

#include "motor/limbs/limb_body.hpp"

#include <gambol/motor/motor.hpp>

// The own travel of a body on limbs in one tick. These update the state's velocity and ground.
namespace gambol::detail {

/// Slows the body where its hull sinks into a surface, and eases it back out. Returns what becomes of `path`.
DVec3 cushion(LimbBody& body, DVec3 path);

/// Goes the level part of `path` over the ground, with the torso riding on the legs.
void walk(LimbBody& body, const DVec3& path, const Motion& motion);

/// Goes along `path` through the air, with the feet giving way to what passes under them until they land.
void travel_in_air(LimbBody& body, const DVec3& path, const Motion& motion);

} // namespace gambol::detail
