#pragma once

#include "motor/contact/mover.hpp"

// Trades momentum with dynamic bodies, as impulses in the output.
namespace gambol::detail {

/// Lets the body, at `velocity` in the world, collide with a touch along `normal`. Returns the speed along `normal`
/// with which the touched surface then moves.
double collide(Mover& mover, const Touch& touch, const DVec3& normal, const DVec3& velocity);

/// Stops a dynamic body that overlaps a character who has no room to give way, and eases it back out.
void hold_off(Mover& mover, const Touch& touch);

/// Puts the character's weight on what it stands on.
void weigh_on(Mover& mover, const Touch& touch);

} // namespace gambol::detail
