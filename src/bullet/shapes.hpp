#pragma once

#include "bullet/convert.hpp"

#include <gambol/bullet/world.hpp>

namespace gambol::detail {

using PartSurfaces = decltype(BulletWorldOptions::surface_of);

/// Hands over the parts of an object's shape that touch `region`, in a space that has its world transform at `place`.
void gather_shapes(const btCollisionObject& object, const ShapePlace& place, const Bounds& region,
                   const PartSurfaces& surface_of, Gatherer& gatherer);

} // namespace gambol::detail
