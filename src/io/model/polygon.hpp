#pragma once

#include <gambol/math/vector.hpp>

#include <span>
#include <vector>

namespace gambol::io {

/// Appends triangles that cover a polygon, as indices of its corners and wound as it is. It returns false for one with
/// more than `limits::concave_corners`.
bool triangulate(std::span<const DVec3> corners, std::vector<std::uint32_t>& indices);

} // namespace gambol::io
