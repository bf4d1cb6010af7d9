#pragma once

#include "motor/contact/mover.hpp"

namespace gambol::detail {

/// Enters the frame and catches up with what moved in this tick: the frame carries the body, the ground turns it, and
/// fast walls sweep it along. It may be left overlapping. Returns how far the frame meant to carry it.
DVec3 follow_moving_bodies(Mover& mover);

struct Pad {
    BodyId id;
    Vec3 velocity; ///< That it gives.
};

/// The jump pad that the body stands on, or has run into, in this tick.
std::optional<Pad> find_pad(Mover& mover);

} // namespace gambol::detail
