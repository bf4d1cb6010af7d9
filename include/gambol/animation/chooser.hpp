#pragma once

#include <gambol/animation/table.hpp>

namespace gambol::animation {

struct PlayingClip {
    std::string_view name; ///< In the table.
    float weight = 0;
    float time = 0; ///< Seconds into the clip.
    std::size_t row = 0;
    std::size_t index = 0; ///< In `Row::clips`.
};

/// What to play. The weights and `procedural` add up to 1.
struct ClipMix {
    FixedList<PlayingClip, 8> clips;
    float procedural = 1; ///< The share for which the table has no clip.
    float stride = 1;     ///< How many times as far as in its clips a gait's feet must go.

    // For inertialisation in place of cross-fades.
    FixedList<PlayingClip, 2> newest; ///< The row that is taking over, as if it had. Empty for the procedural pose.
    std::uint32_t changes = 0;        ///< Counts each time that one begins.
    float fade = 0;                   ///< Its seconds.
};

/// Follows one character through a table. It needs no skeleton, so it can drive a game's own animation system.
class ClipChooser {
public:
    /// `table` must pass its `check`, and outlive the chooser unchanged. Away from the speed of its clips, a gait
    /// takes strides up to `longest_stride` times as long or short, and only the rest changes how fast they play.
    explicit ClipChooser(const ClipTable& table, float longest_stride = 1);

    /// Call after each step.
    void notice(const Output& output);
    void notice(const Event& event) { events_.push_back(event); }
    /// Call once a frame, with the blended state.
    const ClipMix& update(const Profile& profile, const State& state, float frame_dt);
    /// Makes the next `update` start afresh, as a teleport does.
    void cut();
    [[nodiscard]] const ClipMix& mix() const { return mix_; }

private:
    /// A row that is fading in or out.
    struct Voice {
        const Row* row = nullptr; ///< Null for the procedural pose.
        float weight = 0;
        float progress = 0; ///< Lengths of its clips since it began.
        float speed = 0;    ///< m/s that its clips are blended for.
    };
    struct Situation;

    [[nodiscard]] Situation read(const Profile& profile, const State& state);
    [[nodiscard]] const Row* find(const Situation& now, const Event* event) const;
    void choose(const Situation& now);
    void begin(const Row* row, bool again, const Situation& now);
    void advance(Voice& voice, const Situation& now, float dt);
    void publish();

    const ClipTable* table_;
    float longest_stride_;
    FixedList<Event, 16> events_;
    FixedList<Voice, 4> voices_; ///< The last one is fading in.
    const Row* base_ = nullptr;
    NameId move_ = 0;
    float move_time_ = 0;
    Direction direction_ = Direction::forward;
    float stride_ = 0; ///< All gaits share it, so a change of row keeps the feet in step.
    std::optional<double> stepped_;
    float on_stairs_ = 0;
    std::uint32_t teleports_ = 0;
    ClipMix mix_;
};

} // namespace gambol::animation
