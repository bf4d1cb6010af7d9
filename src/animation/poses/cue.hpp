#pragma once

#include "animation/algebra.hpp"
#include "animation/weight/heading.hpp"

#include <gambol/character/profile.hpp>
#include <gambol/motor/output.hpp>

#include <optional>

namespace gambol::animation {

/// The one that the move asks for, or else one that suits what the body is doing.
PoseKind pose_of(const Profile& profile, const State& state);

/// Whether the feet carry the body.
bool stands_in(PoseKind pose_kind);

/// A state as poses need it: in model space, for a body of `standard_height`.
struct Cue {
    PoseKind pose_kind = PoseKind::gait;
    bool grounded = false;
    bool roped = false; ///< The grip is the far end of a rope.
    float time = 0;     ///< Seconds in this pose.
    float progress = 0; ///< 0 to 1, for a pose of fixed length.
    float clock = 0;    ///< Seconds, for breathing and swaying. It wraps at a whole number of their periods.
    float height = standard_height;
    Vec3 velocity{0};
    std::optional<Quat> attitude; ///< Of a body whose stances lay it down.
    Quat slope = no_rotation;     ///< Lays the floor of model space along the ground.
    Vec3 grip{0};
    Vec3 grip_normal{0};
    float altitude = 0; ///< Of the feet, along up, modulo a whole number of a ladder's rungs.
    float rung = 0.3F;  ///< The distance between them.

    // These are smoothed.
    float pace = 0;        ///< m/s that the legs are moving for.
    float rising = 0;      ///< m/s upward.
    float stride = 0;      ///< 0 to 1 through two steps. At 0 the left foot is half-way through its contact.
    bool backward = false; ///< The stride runs in reverse.
    float dip = 0;         ///< 0 to 1: how far a landing has bent the knees.
    float tuck = 0;        ///< 0 to 1: how far a jump in the air has drawn them up.
    bool left_leads = true;
    std::optional<Skid> skid;
};

/// Keeps a cue up to date.
class CueTracker {
public:
    /// `leg` is its length in model space.
    explicit CueTracker(float leg) : leg_(leg) {}

    void notice(const Event& event);
    /// `to_model` turns the world's axes into model space. The first update after a `cut` does not smooth.
    const Cue& update(const Profile& profile, const State& state, PoseKind pose_kind, const Heading& heading,
                      const Quat& to_model, float dt);
    void cut() { *this = CueTracker(leg_); }

private:
    /// A jolt that rises quickly and dies away.
    struct Pulse {
        float strength = 0;
        float age = 0;

        float advance(float peak_time, float dt);
    };

    void follow_motion(float dt);

    float leg_;
    Cue cue_;
    bool fresh_ = true;
    Pulse landing_;
    Pulse air_jump_;
};

} // namespace gambol::animation
