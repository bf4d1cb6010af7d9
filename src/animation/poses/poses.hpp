#pragma once

#include "animation/poses/cue.hpp"
#include "animation/poses/posture.hpp"

namespace gambol::animation {

Posture posture_for(const Proportions& proportions, const Cue& cue);

/// Seconds in which a pose takes over from the pose before it.
float fade_into(PoseKind pose_kind);

// Those that hold on to something.
Posture wall_running(const Proportions& proportions, const Cue& cue);
Posture wall_climbing(const Proportions& proportions, const Cue& cue);
Posture vaulting(const Proportions& proportions, const Cue& cue);
Posture mantling(const Proportions& proportions, const Cue& cue);
Posture hook_pulling(const Cue& cue);
Posture swinging(const Cue& cue);
Posture on_ladder(const Proportions& proportions, const Cue& cue);
Posture hanging_on(const Proportions& proportions, const Cue& cue);
Posture zipping(const Proportions& proportions, const Cue& cue);
Posture wall_sliding(const Proportions& proportions, const Cue& cue);

Posture swimming(const Proportions& proportions, const Cue& cue);

/// Degrees by which an upright body tips forward to lie along `direction`.
float pitch_toward(const Vec3& direction);

/// Blends postures whose limbs are posed by angles.
Posture mix(const Posture& from, const Posture& to, float amount);

} // namespace gambol::animation
