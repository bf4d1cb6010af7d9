#pragma once

#include "animation/rig/proportions.hpp"

namespace gambol::animation {

/// How a humanoid carries whatever pose it has. All is in model space, and angles are in degrees.
struct Carriage {
    Vec3 lean{0};       ///< Level: the way that it leans, by its length.
    float sink = 0;     ///< Of the hips, as a share of the leg.
    float twist = 0;    ///< Of the chest to the left, from the hips.
    Vec2 gaze{0};       ///< Of the head to the left, from the hips, and up.
    Vec3 stride_way{0}; ///< Unit or zero. Along it, the feet go `stride` times as far from the hips.
    float stride = 1;
};

/// The feet stay where they are as the hips move. It changes `local`, and keeps `model` matching it. `scratch` is as
/// long.
void carry(const Proportions& proportions, const Carriage& carriage, std::span<Transform> local,
           std::span<Transform> model, std::span<Transform> scratch);

} // namespace gambol::animation
