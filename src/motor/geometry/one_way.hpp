#pragma once

#include "motor/geometry/box.hpp"
#include "motor/tolerances.hpp"

#include <gambol/math/fixed_list.hpp>
#include <gambol/motor/body_plan.hpp>

namespace gambol::detail {

/// A body as a tick or a probe begins, which settles the shapes of one-way bodies that block it until the end.
/// So nothing that it is inside can become solid around it. The origin is a point of it.
struct Passer {
    Rod rod{};
    FixedList<DVec3, Hull::max_points> corners{}; ///< Of a hull, which are rounded by the rod's radius.
    DVec3 up{0};
    double step = 0;     ///< On the ground, the height of a top that it steps on to.
    double dropping = 0; ///< Metres that it has yet to sink through the floor that it was on.
    double dt = 0;

    /// `way` is the unit vector to the side from which it is blocked, and `moved` is how far the shape has just gone.
    [[nodiscard]] bool is_blocked_by(const Box& box, const DVec3& way, const DVec3& moved,
                                     const Tolerances& tolerance) const;
    [[nodiscard]] bool is_blocked_by(const Piece& piece, const DVec3& way, const DVec3& moved,
                                     const Tolerances& tolerance) const;
};

} // namespace gambol::detail
