#pragma once

#include <gambol/character/profile.hpp>

namespace gambol::app {

/// Joint angles in degrees. Pairs are left and right, and positive swings forward.
struct Pose {
    float tilt = 0; ///< Of the whole body, about the hips.
    float lean = 0; ///< Of the trunk, against the hips.
    float nod = 0;  ///< Of the head, against the trunk.
    Vec2 thigh{0};
    Vec2 knee{0}; ///< Positive bends it.
    Vec2 arm{0};
    Vec2 elbow{15};
    float spread = 10; ///< Of the arms, sideways.
    float wings = 0;   ///< 0 when folded away, to 1.
    float hover = 0;   ///< The least height of the hips, in metres. At 0 the lowest part rests on the ground.
};

Pose mix(const Pose& from, const Pose& to, float amount);

/// The pose that shows a state. `stride` is in radians through the cycle of two steps.
Pose pose_for(const Profile& profile, const State& state, float stride);

/// A turn of the whole body that follows the move's time exactly, as a roll does.
Quat tumble_for(const Profile& profile, const State& state);

/// m/s across the ground, less the ground's own.
float pace_of(const State& state);

} // namespace gambol::app
