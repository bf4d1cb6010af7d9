#pragma once

#include "animation/rig/proportions.hpp"

namespace gambol::animation {

/// Turns a limb of `local` so that its end comes as near to `target` as it can, and has `rotation`. Both are in model
/// space, like `model`, which must match `local` for this limb and is out of date afterwards.
void reach(const Proportions& proportions, const LimbBones& limb, const Vec3& target, const Quat& rotation,
           std::span<Transform> local, std::span<const Transform> model);

/// Straightens each limb whose knee or elbow was added, with its end where it is. A leg makes up the difference by
/// drawing into the body. `model` is scratch space.
void stiffen_limbs(const Proportions& proportions, std::span<Transform> local, std::span<Transform> model);

/// The angle in radians between two sides of a triangle, from the length of the third.
float corner(float side, float other, float opposite);

} // namespace gambol::animation
