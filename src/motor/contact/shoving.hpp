#pragma once

#include "motor/contact/mover.hpp"

namespace gambol::detail {

/// Puts the body in front of all that moved so far in this tick that overlap alone would not tell which side it was
/// on. Its feet began the tick at `start`. If there is no room there, it reports `crushed`.
void give_way_to_fast_bodies(Mover& mover, const DVec3& start);

} // namespace gambol::detail
