#pragma once

#include <gambol/character/profile.hpp>
#include <gambol/math/fixed_list.hpp>
#include <gambol/world/world.hpp>

#include <optional>

namespace gambol {

/// Where a body on limbs is, in world space.
struct BodyShape {
    DVec3 center{0}; ///< The middle of the hull.
    /// From `center`. The hull is all that lies within `rounding` of their convex hull.
    FixedList<Vec3, 2 * Hull::max_points> points;
    float rounding = 0;
    float give = 0;               ///< How much of the rounding can be inside a surface.
    std::array<DVec3, 4> roots{}; ///< The hips and shoulders, in the order of `Limb`.
};

/// Nothing for a capsule.
std::optional<BodyShape> body_shape(const Profile& profile, const State& state);

/// Bounds that hold the body in any pose, with its limbs at full reach, and its first-person camera. To hold any
/// other camera, pass its `View::position`. They have no part in collision.
Bounds culling_bounds(const Profile& profile, const State& state, const std::optional<DVec3>& camera = std::nullopt);

} // namespace gambol
