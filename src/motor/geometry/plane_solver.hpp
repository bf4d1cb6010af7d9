#pragma once

#include <gambol/math/fixed_list.hpp>
#include <gambol/math/vector.hpp>

#include <optional>
#include <span>

namespace gambol::detail {

/// Allows every `x` with `dot(normal, x) >= least`.
struct Plane {
    DVec3 normal; ///< Unit.
    double least;
};

using Planes = FixedList<Plane, 24>;

/// The vector nearest to `target` that every plane allows; nothing if they allow none.
std::optional<DVec3> nearest_allowed(const DVec3& target, std::span<const Plane> planes);

} // namespace gambol::detail
