#pragma once

#include "animation/clips/mixer.hpp"
#include "animation/weight/carriage.hpp"
#include "animation/weight/lean.hpp"

#include <gambol/animation/animator.hpp>

namespace gambol::animation {

/// Follows the motion from frame to frame, and says how the body is carried.
class Bearing {
public:
    struct Frame {
        const Profile& profile;
        const State& state;
        const Cue& cue;
        const ClipMix& mix;
        const ClipTable& table;
        const Mixer::Result& mixed;
        float warp = 0;              ///< See `Heading`.
        Quat rotation = no_rotation; ///< Of model space.
        float dt = 0;
    };

    std::optional<DVec3> sight; ///< What the head looks at, if not where the player does.

    Carriage of_humanoid(const Frame& frame, const AnimatorOptions& options);
    /// In model space.
    Transform of_creature(const Frame& frame);
    void cut();

private:
    /// Level, in model space.
    Vec3 follow_lean(const Frame& frame, bool leans);
    [[nodiscard]] Vec2 wanted_gaze(const Frame& frame) const;
    /// The share of a gap that closes in this frame.
    [[nodiscard]] float share(float rate, const Frame& frame) const { return is_fresh_ ? 1 : closing(rate, frame.dt); }

    Lean lean_;
    Vec2 gaze_{0};      ///< Degrees from the facing.
    float upright_ = 0; ///< 1 in a pose whose chest turns to the facing, and 0 in others.
    float stride_ = 1;
    Vec3 stride_way_{0};
    Quat tilt_ = no_rotation;
    bool is_fresh_ = true;
};

} // namespace gambol::animation
