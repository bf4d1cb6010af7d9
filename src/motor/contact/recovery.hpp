#pragma once

#include "motor/contact/mover.hpp"

namespace gambol::detail {

/// Gets the body out of whatever it overlaps, by the shortest way, without changing its speed. Reports `crushed`
/// and `stuck`. Returns false if it is stuck.
bool recover(Mover& mover);

/// For a body that has just grown about what was its `middle`: pushes it out by at most `reach`. Returns false,
/// leaving it, if it does not fit.
bool make_room_to_grow(Mover& mover, const DVec3& middle, double reach);

/// Moves the body to the nearest place within `reach` where it fits. Returns false, leaving it, if there is none.
bool make_room(Mover& mover, double reach);

} // namespace gambol::detail
