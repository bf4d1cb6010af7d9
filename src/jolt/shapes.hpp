#pragma once

#include "jolt/convert.hpp"

#include <gambol/world/world.hpp>

namespace JPH { // NOLINT(readability-identifier-naming)
class Shape;
}

namespace gambol::detail {

/// Hands over the parts of `shape` that touch `region`, in a space that has its centre of mass at `center`.
void gather_shape(const JPH::Shape& shape, const Vec3& center, const Bounds& region, Gatherer& gatherer);

/// See `Body::shape_version`. It is 0 for meshes, height fields, soft bodies, large compounds and a game's own shapes.
std::uint64_t shape_version_of(const JPH::Shape& shape);

} // namespace gambol::detail
