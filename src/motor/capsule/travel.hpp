#pragma once

#include "motor/contact/mover.hpp"

#include <gambol/motor/motor.hpp>

// The body's own travel in one tick. These update the state's velocity and ground.
namespace gambol::detail {

/// Goes the level part of `path` over the ground, up and down steps and along walls.
void walk(Mover& mover, const DVec3& path, const Motion& motion);

/// The same, far quicker, if nothing but ground is in the way. It needs no touches. If it returns false, it has
/// changed nothing but them.
bool walk_in_the_open(Mover& mover, const DVec3& path, const Motion& motion);

/// Goes along `whole_path` through the air. If it lands on the way, it walks the rest.
void travel_in_air(Mover& mover, const DVec3& whole_path, const Motion& motion, LegUse legs);

} // namespace gambol::detail
