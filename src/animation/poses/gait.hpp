#pragma once

#include "animation/poses/cue.hpp"
#include "animation/poses/posture.hpp"

namespace gambol::animation {

/// Strides, of two steps each, in a second. `leg` is its length in model space.
float cadence(PoseKind pose_kind, float speed, float leg);

/// Standing, walking and running along -Z, or backward, as one family of poses.
Posture upright_gait(const Proportions& proportions, const Cue& cue);
Posture skidding(const Proportions& proportions, const Skid& skid);
Posture crouching_gait(const Proportions& proportions, const Cue& cue);
/// Along a beam, with the feet in line and the arms out.
Posture balancing_gait(const Proportions& proportions, const Cue& cue);

} // namespace gambol::animation
