#pragma once

#include "jolt/convert.hpp"

#include <gambol/jolt/world.hpp>

namespace gambol::detail {

using SurfaceOf = decltype(JoltWorldOptions::surface_of);

/// Hands over the parts of `shape` that touch `region`, in a space that has its centre of mass at `center`.
void gather_shape(const JPH::Shape& shape, const Vec3& center, const Bounds& region, const SurfaceOf& surface_of,
                  Gatherer& gatherer);

/// See `Body::shape_version`. It is 0 for meshes, height fields, soft bodies, large compounds and a game's own shapes.
std::uint64_t shape_version_of(const JPH::Shape& shape);

} // namespace gambol::detail
