#pragma once

#include "bullet/convert.hpp"

class btCollisionObject; // NOLINT(readability-identifier-naming)

namespace gambol::detail {

/// Hands over the parts of an object's shape that touch `region`, in a space that has its world transform at `place`.
void gather_shapes(const btCollisionObject& object, const ShapePlace& place, const Bounds& region, Gatherer& gatherer);

} // namespace gambol::detail
