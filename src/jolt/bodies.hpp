#pragma once

#include "jolt/convert.hpp"

#include <gambol/world/body.hpp>
#include <gambol/world/body_traits.hpp>

namespace JPH { // NOLINT(readability-identifier-naming)
class Body;
}

namespace gambol::detail {

struct JoltBody {
    Body body;
    Vec3 shape_position{0}; ///< In the body's space: the centre of mass, about which Jolt keeps its shape.
};

/// Scenery needs no version of its shapes.
JoltBody body_from_jolt(const JPH::Body& source, const BodyTraits& traits, bool scenery);

} // namespace gambol::detail
