#pragma once

#include "motor/contact/mover.hpp"

namespace gambol::detail {

/// Catches up with what moved in this tick: the ground carries and turns the body, and fast walls sweep it along.
/// Only fixed bodies hold it back, so it may be left overlapping. Returns how far the ground meant to carry it.
DVec3 follow_moving_bodies(Mover& mover);

} // namespace gambol::detail
