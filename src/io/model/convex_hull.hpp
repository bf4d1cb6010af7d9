#pragma once

#include <gambol/io/level.hpp>

#include <span>

namespace gambol::io {

/// The surface of the smallest convex solid round `points`, facing out. It is empty if they lie in one plane.
Mesh convex_hull(std::span<const Vec3> points);

} // namespace gambol::io
