#pragma once

#include <gambol/math/vector.hpp>

namespace gambol::detail {

/// Where a camera would be if nothing were in its way.
struct Framing {
    float pivot_height = 0; ///< Above the feet.
    float pivot_depth = 0;  ///< The room above the pivot that the body is known to have.
    float distance = 0;     ///< Metres behind the pivot.
    float side = 0;         ///< Metres to the view's right.
    Vec3 trail{0};          ///< Metres, in world space.
    float fov = 0;
    float in_head = 0; ///< 1 for the first-person camera.
};

inline Framing mix(const Framing& from, const Framing& to, float amount) {
    const auto between = [&](const auto& a, const auto& b) { return b + (a - b) * (1 - amount); };
    return {between(from.pivot_height, to.pivot_height),
            between(from.pivot_depth, to.pivot_depth),
            between(from.distance, to.distance),
            between(from.side, to.side),
            between(from.trail, to.trail),
            between(from.fov, to.fov),
            between(from.in_head, to.in_head)};
}

} // namespace gambol::detail
