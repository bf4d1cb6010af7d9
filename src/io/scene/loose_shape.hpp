#pragma once

#include <gambol/io/level.hpp>

namespace gambol::io {

/// Gives a body with mass a box or a sphere if `points` outline one in its own axes, or else their convex hull, and
/// moves its position to the centre of that. It returns false, and does nothing, if they lie in one plane.
bool give_loose_shape(LevelBody& body, std::span<const Vec3> points);

} // namespace gambol::io
