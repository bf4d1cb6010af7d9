#pragma once

#include "bullet/convert.hpp"

class btConvexShape; // NOLINT(readability-identifier-naming)

namespace gambol::detail {

/// Hands over any convex shape, a game's own included, with its margin.
void gather_convex(const btConvexShape& shape, const ShapePlace& place, Gatherer& gatherer);

/// Differs between shapes whose surfaces do. Of a curved shape of the game's own, it sees only 26 points.
std::uint64_t fingerprint_of(const btConvexShape& shape);

} // namespace gambol::detail
