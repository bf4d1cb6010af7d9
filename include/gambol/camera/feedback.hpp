#pragma once

#include <gambol/camera/camera.hpp>
#include <gambol/motor/output.hpp>

#include <optional>
#include <span>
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

/// Something for the game to draw, such as dust. Its name lasts until the profile changes.
struct EffectCue {
    std::string_view effect;
    float strength = 1;
};

/// Turns one character's events into camera shakes, rumble, sound cues and effects. It is no part of rewinding.
class Feedback {
public:
    /// Call once for each new tick. Returns the sounds to start.
    FixedList<SoundCue, 12> play(const Profile& profile, const Output& output);
    /// With prediction, call this in its place, with the client's `take_events`.
    FixedList<SoundCue, 12> play(const Profile& profile, std::span<const TimedEvent> events);
    /// For one event, such as a footstep.
    std::optional<SoundCue> play(const Profile& profile, const Event& event);
    /// What to draw for an event, if anything.
    [[nodiscard]] static std::optional<EffectCue> effect_of(const Profile& profile, const Event& event);
    /// Call once a frame, after that frame's ticks.
    void update(const Profile& profile, const State& state, float frame_dt);

    /// The strongest that is running, from 0 to 1.
    [[nodiscard]] float rumble() const { return rumble_; }
    /// What to keep drawing in this frame, such as a wake: that of the active move's row, and that of the row `any`.
    [[nodiscard]] std::span<const EffectCue> trails() const { return trails_; }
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
    FixedList<EffectCue, 2> trails_;
    float rumble_ = 0;
    Vec3 shake_{0}; ///< Degrees of yaw, pitch and roll.
};

} // namespace gambol
