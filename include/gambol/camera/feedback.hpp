#pragma once

#include <gambol/camera/camera.hpp>
#include <gambol/motor/output.hpp>

#include <vector>

namespace gambol {

/// The profile's table whose rows are named after events: `[feedback.land]` in a file.
inline constexpr Name feedback_table = "feedback";
/// Those of each row. `load_profile` adds the table; a profile without it gives no feedback.
ParameterList feedback_parameters();

struct SoundCue {
    std::string_view sound; ///< It lasts until the profile changes.
    float volume = 1;
};

/// Turns one character's events into camera shakes, rumble and sound cues. It is no part of rewinding.
class Feedback {
public:
    /// Call once for each new tick. Returns the sounds to start.
    FixedList<SoundCue, 12> play(const Profile& profile, const Output& output);
    /// Call once a frame, after that frame's ticks.
    void update(const Profile& profile, const State& state, float frame_dt);

    /// The strongest that is running, from 0 to 1.
    [[nodiscard]] float rumble() const { return rumble_; }
    /// Shakes only turn the view, so they cannot take it into a wall.
    [[nodiscard]] View shaken(View view) const;

private:
    struct Effect {
        NameId event = 0;
        float strength = 1;
        float age = 0;      ///< Seconds.
        bool shown = false; ///< It ages only from its first frame, so that none is too short to show.
    };

    std::vector<Effect> effects_;
    float rumble_ = 0;
    Vec3 shake_{0}; ///< Degrees of yaw, pitch and roll.
};

} // namespace gambol
