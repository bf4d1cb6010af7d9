#pragma once

#include <gambol/world/world.hpp>

#include <functional>
#include <vector>

namespace gambol::detail {

/// The point of a convex shape that lies furthest along a unit vector.
using Support = std::function<Vec3(const DVec3& direction)>;

/// The surface of a convex shape, wound outward, to within `tolerance` metres or as near as 1,024 corners come.
/// A flat shape gives one side, and a line or point nothing.
/// It stands in for Bullet's hull computer, which rounds corners to a ten-thousandth of the size and so tilts faces.
std::vector<Triangle> wrap(const Support& support, double tolerance);

std::vector<Triangle> wrap(std::span<const Vec3> points);

/// A unit vector, or zero for a triangle without area.
DVec3 normal_of(const Triangle& face);

} // namespace gambol::detail
