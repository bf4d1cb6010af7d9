#pragma once

#include <gambol/animation/skeleton.hpp>

#include <algorithm>
#include <numbers>

// Poses are no part of the simulation, so these use the platform's own, quicker, trigonometry.
namespace gambol::animation {

inline constexpr float pi = std::numbers::pi_v<float>;
inline constexpr float degree = pi / 180;
inline constexpr Vec3 x_axis{1, 0, 0};
inline constexpr Vec3 y_axis{0, 1, 0};
inline constexpr Vec3 z_axis{0, 0, 1};

inline Quat about(const Vec3& axis, float degrees) {
    const float half = degrees * degree / 2;
    return degrees == 0 ? no_rotation : Quat{std::cos(half), axis * std::sin(half)};
}

/// The smallest turn between two unit vectors; none if they are opposite.
inline Quat arc(const Vec3& from, const Vec3& to) {
    constexpr float opposite = 1e-6F;
    const float w = 1 + glm::dot(from, to);
    return w > opposite ? glm::normalize(Quat{w, glm::cross(from, to)}) : no_rotation;
}

/// Blends the short way round, at a rate that is nearly even.
inline Quat nlerp(const Quat& from, const Quat& to, float amount) {
    const Quat sum = from * (1 - amount) + to * (glm::dot(from, to) < 0 ? -amount : amount);
    return sum * (1 / std::sqrt(glm::dot(sum, sum)));
}

inline float saturate(float value) {
    return std::clamp(value, 0.0F, 1.0F);
}

/// Rises smoothly from 0 at `from` to 1 at `to`, whichever is larger.
inline float ease(float from, float to, float value) {
    const float share = saturate((value - from) / (to - from));
    return share * share * (3 - 2 * share);
}

/// The share of a gap that closes in `dt` at `rate` a second.
inline float closing(float rate, float dt) {
    return 1 - std::exp(-rate * dt);
}

/// With a period of 1.
inline float wave(float turns) {
    return std::sin(2 * pi * turns);
}

/// -1 for the left limb of a pair, which is number 0, and 1 for the right.
inline float side_of(int limb) {
    return limb == 0 ? -1.0F : 1.0F;
}

} // namespace gambol::animation
