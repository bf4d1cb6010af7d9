#pragma once

#include "animation/cue.hpp"
#include "animation/posture.hpp"

namespace gambol::animation {

/// Strides, of two steps each, in a second. `leg` is its length in model space.
float cadence(Act act, float speed, float leg);

/// Standing, walking and running along -Z, or backward, as one family of poses.
Posture upright_gait(const Build& build, const Cue& cue);
Posture crouching_gait(const Build& build, const Cue& cue);
/// Along a beam, with the feet in line and the arms out.
Posture balancing_gait(const Build& build, const Cue& cue);

} // namespace gambol::animation
