#pragma once

#include <gambol/math/vector.hpp>

#include <numbers>

namespace gambol {

inline constexpr double radians_per_degree = std::numbers::pi / 180;

/// The same angle in [-180, 180).
inline float wrap_degrees(float degrees) {
    const float within_turn = std::abs(degrees) < 540 ? degrees : std::fmod(degrees, 360.0F);
    if (within_turn >= 180) {
        return within_turn - 360;
    }
    return within_turn < -180 ? within_turn + 360 : within_turn;
}

/// A right-handed turn about the unit vector `axis`.
Quat turn_about(const Vec3& axis, float degrees);

/// The smallest turn that takes unit vector `from` to unit vector `to`. Opposite vectors have no smallest
/// turn: then it is a half turn about the axis nearest to `half_turn_axis`.
Quat turn_between(const Vec3& from, const Vec3& to, const Vec3& half_turn_axis);

/// Blends two rotations the short way round.
Quat mix_rotations(const Quat& from, const Quat& to, float amount);

/// Yaw about +Y, then pitch. Yaw 0 faces -Z, yaw -90 faces +X, and positive pitch looks up.
Quat look_rotation(float yaw, float pitch = 0);

/// The yaw that faces along `direction`, in the convention of `look_rotation`.
float yaw_of(const Vec3& direction);

} // namespace gambol
