#pragma once

#include <gambol/math/ids.hpp>
#include <gambol/math/vector.hpp>

#include <functional>

namespace gambol {

/// Which way is down at a place and tick. The length of the result scales the profile's gravity; where it is
/// zero, a character floats and keeps its up direction. It is called from every thread that steps.
using GravityField = std::function<Vec3(const DVec3& position, Tick tick)>;

/// The same pull everywhere. The length of `direction` does not matter.
GravityField gravity_along(const Vec3& direction);

/// A planet.
GravityField gravity_toward(const DVec3& center);

} // namespace gambol
