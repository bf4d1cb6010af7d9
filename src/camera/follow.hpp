#pragma once

#include "camera/clearway.hpp"
#include "camera/filters.hpp"
#include "camera/framing.hpp"
#include "camera/own_cache.hpp"

#include <gambol/model/state.hpp>
#include <gambol/model/tuning.hpp>

namespace gambol::detail {

ParameterList follow_parameters();
/// The most that speed can add to `camera.distance`.
float most_extra_distance(const Tuning& tuning);

/// What the follow camera adds to the orbit camera. Each frame: `steer`, then `frame`.
class Follow {
public:
    struct Subject {
        const Tuning& tuning;
        const World& world;
        const State& state;
    };

    /// Makes the next frame start afresh. With `level_means_any`, a pitch of 0 then gives way to the camera's own.
    void restart(bool level_means_any);
    /// Counts as the player looking, even if the look does not change.
    void hold() { asked_to_hold_ = true; }

    void shift_origin(const DVec3& offset) { position_ += offset; }

    /// Turns `look` on. The player is looking if it is not what the last call returned.
    Look steer(const Subject& subject, const Look& look, float dt);
    /// `rotation` is the view's.
    Framing frame(const Subject& subject, Framing orbit, const Quat& rotation, float dt);

private:
    /// A height on a spring, which changes no faster than `camera.pull_speed`.
    struct Climb {
        Follower<float> spring;
        float height = 0;

        float update(float target, const Tuning& tuning, float dt);
    };

    [[nodiscard]] float slope_under_boom(const Subject& subject, float yaw) const;
    [[nodiscard]] float swing(const Subject& subject, float dt);
    void trail(const Subject& subject, float dt);
    [[nodiscard]] float lift_over_ground(const Subject& subject, const DVec3& pivot, const Vec3& arm);
    [[nodiscard]] float rise_over_obstacles(const Subject& subject, const DVec3& pivot, const Vec3& arm);

    bool fresh_ = true;
    bool level_means_any_ = true;
    bool asked_to_hold_ = false;
    bool returning_ = false; ///< The player turned the view, and it is not yet behind the character again.
    Look look_{};
    float hold_left_ = 0;    ///< Seconds.
    float pitch_offset_ = 0; ///< Degrees from the camera's own pitch to the player's.
    float slope_ = 0;        ///< Degrees, rising away from the camera.
    float approach_ = 0;     ///< From 0 to 1, as the character comes downhill toward the camera.
    float extra_distance_ = 0;
    float extra_fov_ = 0;
    float boom_length_ = 0;
    DVec3 position_{0}; ///< The character's.
    Vec3 lead_{0};      ///< From the point that the camera follows to the character.
    Climb lift_;
    Climb rise_;
    bool over_obstacle_ = false;
    OwnCache cache_;
};

} // namespace gambol::detail
