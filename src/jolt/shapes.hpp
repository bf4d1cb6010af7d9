#pragma once

#include "jolt/convert.hpp"

#include <gambol/world/world.hpp>

namespace JPH { // NOLINT(readability-identifier-naming)
class Shape;
}

namespace gambol::detail {

/// Hands over the parts of `shape` that touch `region`, in the space of its centre of mass.
void gather_shape(const JPH::Shape& shape, const Bounds& region, Gatherer& gatherer);

} // namespace gambol::detail
