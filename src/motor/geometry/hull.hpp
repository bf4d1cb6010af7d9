#pragma once

#include "motor/geometry/box.hpp"

#include <span>

// Tests between a rounded convex hull and one piece of the world, with the meanings of those for a rod.
namespace gambol::detail {

struct RoundedHull {
    std::span<const DVec3> points; ///< Relative to `center`, which is among them.
    Bounds extent;                 ///< Of `points`.
    DVec3 center{0};
    double radius = 0;

    [[nodiscard]] RoundedHull moved(const DVec3& offset, double growth = 0) const {
        return {points, extent, center + offset, radius + growth};
    }
    /// The point that lies farthest along `direction`, without the rounding.
    [[nodiscard]] DVec3 farthest(const DVec3& direction) const;
};

/// Its gap is infinite if it is over `max_gap`.
Nearest nearest(const RoundedHull& hull, const Piece& piece, const DVec3& up, double max_gap);
Nearest nearest(const RoundedHull& hull, const Box& box, const DVec3& up, double max_gap);

double time_of_impact(const RoundedHull& hull, const DVec3& path, const Piece& piece);
double time_of_impact(const RoundedHull& hull, const DVec3& path, const Box& box);

} // namespace gambol::detail
