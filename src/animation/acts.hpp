#pragma once

#include "animation/cue.hpp"
#include "animation/posture.hpp"

namespace gambol::animation {

Posture posture_for(const Build& build, const Cue& cue);

/// Seconds in which an act takes over from the pose before it.
float fade_into(Act act);

// Those that hold on to something.
Posture wall_running(const Build& build, const Cue& cue);
Posture wall_climbing(const Build& build, const Cue& cue);
Posture vaulting(const Build& build, const Cue& cue);
Posture mantling(const Build& build, const Cue& cue);
Posture hook_pulling(const Cue& cue);
Posture swinging(const Cue& cue);
Posture on_ladder(const Build& build, const Cue& cue);

/// Degrees by which an upright body tips forward to lie along `direction`.
float pitch_toward(const Vec3& direction);

/// Blends postures whose limbs are posed by angles.
Posture mix(const Posture& from, const Posture& to, float amount);

} // namespace gambol::animation
