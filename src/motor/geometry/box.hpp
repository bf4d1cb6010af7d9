#pragma once

#include "motor/geometry/axes.hpp"
#include "motor/geometry/geometry.hpp"

namespace gambol::detail {

/// A solid box. Levels are full of them, and testing one whole is far quicker than face by face.
struct Box {
    Bounds bounds;
    DVec3 center;
    Axes axes;
    DVec3 half;
    std::uint32_t source; ///< For `Surroundings`: which body it is of.
    Surface surface{};
};

/// See `nearest` for a piece. `up` chooses `Nearest::face_normal`.
Nearest nearest(const Rod& rod, const Box& box, const DVec3& up,
                double max_gap = std::numeric_limits<double>::infinity());

/// See `time_of_impact` for a piece.
double time_of_impact(const Rod& rod, const DVec3& world_path, const Box& box);

} // namespace gambol::detail
