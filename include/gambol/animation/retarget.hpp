#pragma once

#include <gambol/animation/character.hpp>

namespace gambol::animation {

/// A clip of one humanoid, for another. The skeleton `from` may have any units, axes, proportions and rest pose, and
/// `bones` must pass its `check` for that. `to` must be a humanoid that passes its own.
///
/// No bone changes its length. The hips' travel is scaled by the length of the legs, and a foot that is planted stays
/// so.
[[nodiscard]] Clip retarget(const Clip& clip, const Skeleton& from, const Humanoid& bones, const Character& to);

} // namespace gambol::animation
