#pragma once

#include "sandbox/session/feature.hpp"
#include "sandbox/session/history.hpp"
#include "sandbox/session/last_tick.hpp"
#include "sandbox/session/profile_choice.hpp"
#include "stage/state_source.hpp"

#include <gambol/input/mapper.hpp>
#include <gambol/input/tick_clock.hpp>
#include <gambol/io/replay.hpp>

namespace gambol::app {

/// Who drives the character, and who simulates it.
enum class Mode : std::uint8_t {
    play,   ///< The player, here.
    script, ///< The scenario's input, here.
    replay, ///< A recording, through a `StateSource`.
    online, ///< The player, on a server, through a `StateSource`.
};

using MakeStateSource = std::function<std::unique_ptr<StateSource>(Playback&)>;

/// The game that the sandbox shows: one character in one level, with no window.
class Session {
public:
    /// `make_source` is for the modes that have one.
    Session(Scenario scenario, Mode mode, Bindings bindings, const MakeStateSource& make_source = {});

    /// Runs the ticks that are due in a frame of this length, at `speed` times the usual. A player who was back in the
    /// history plays on from there, and what came after is forgotten.
    void advance(double frame_dt, double speed = 1);
    /// Runs the script up to the tick nearest to this time, and shows exactly that tick.
    void skip_to(double seconds);
    void set_aspect(float aspect);
    [[nodiscard]] float aspect() const { return aspect_; }
    /// Tells `feature` of every cut, tick and frame from now on, starting with a cut.
    void follow_with(Feature& feature);
    void stop_following(const Feature& feature);

    // The review of the history, in session_review.cpp.

    /// As `advance`, but it only shows what the history holds.
    void review(double frame_dt, double speed = 1);
    /// One tick of `review`, or at the history's end one of `advance`.
    void step_forward();
    /// Shows this one of the history's moments.
    void seek(std::size_t moment);
    void mark_stretch(std::size_t moment) { history_->mark(moment); }
    /// Plays the inputs of the history's stretch again, with the present profile and level.
    void simulate_again();
    /// This one of the history's moments, for a scenario to start from.
    [[nodiscard]] Resume resume_at(std::size_t moment);

    /// Goes back to the last checkpoint, or starts the script again.
    void respawn();
    /// Also puts back every body that has moved.
    void restart();
    // A script is only good for its own profile and place, so these two leave it alone.
    void choose_checkpoint(std::size_t index);
    void choose_profile(std::size_t index);
    void choose_camera(CameraKind kind);

    /// Gives one of `profiles` other values. `text` is a profile file that holds them, for replays.
    void set_profile(std::size_t index, const Profile& profile, std::string text);
    /// The character stays where it is, and the profiles as they are. Features that know the level must be made anew.
    /// With `keeps_stretch`, the history's stretch is played again there. If it throws, nothing has changed.
    void set_level(Scenario scenario, bool keeps_stretch);
    void set_bindings(Bindings bindings);

    [[nodiscard]] InputMapper& input() { return mapper_; }
    [[nodiscard]] const Bindings& bindings() const { return mapper_.bindings(); }
    [[nodiscard]] Mode mode() const { return mode_; }
    /// The player only looks on.
    [[nodiscard]] bool is_watched() const { return mode_ == Mode::script || mode_ == Mode::replay; }
    /// Null unless the character is run by one.
    [[nodiscard]] const StateSource* source() const { return source_.get(); }
    /// On a server, time never stops, and the profile and the level are not the player's to change.
    [[nodiscard]] bool online() const { return mode_ == Mode::online; }
    /// Null unless the scenario kept its files.
    [[nodiscard]] const std::shared_ptr<const io::Origin>& origin() const { return own_origin_; }
    /// Of all since the level last started. There is none with a source, without an `origin`, or once the game was
    /// changed in a way that a replay cannot hold.
    [[nodiscard]] const std::optional<ReplayWriter>& recording() const { return recording_; }
    /// Online, it is only the present.
    [[nodiscard]] const History& history() const { return *history_; }
    [[nodiscard]] double time() const { return history_->now().time; }
    [[nodiscard]] double tick_rate() const { return playback_->scenario().tick_rate; }
    [[nodiscard]] double duration() const { return playback_->scenario().duration; }
    [[nodiscard]] const Scenario& scenario() const { return playback_->scenario(); }
    [[nodiscard]] const Level& level() const { return playback_->scenario().level; }
    [[nodiscard]] const std::vector<std::string>& notes() const { return playback_->scenario().notes; }
    [[nodiscard]] const Stage& stage() const { return playback_->stage(); }
    [[nodiscard]] const World& world() const { return playback_->stage().world(); }
    [[nodiscard]] const Profile& profile() const { return playback_->scenario().profile; }
    /// The scene's own, then the other built-in ones.
    [[nodiscard]] std::span<const Profile> profiles() const { return profiles_.all(); }
    [[nodiscard]] std::size_t profile_index() const { return profiles_.index(); }
    [[nodiscard]] CameraKind camera_kind() const { return camera_.kind(); }
    [[nodiscard]] const Camera& camera() const { return camera_; }
    /// The index in `Level::checkpoints` of the last one claimed.
    [[nodiscard]] std::optional<std::size_t> checkpoint() const { return checkpoint_; }
    /// After the last tick.
    [[nodiscard]] const State& state() const { return playback_->frame().state; }
    [[nodiscard]] const Output& output() const { return history_->now().output; }

    // These lie between the last two ticks.
    [[nodiscard]] const State& drawn_state() const { return drawn_; }
    [[nodiscard]] BodyPose drawn_pose(std::size_t body) const {
        const bool is_dynamic = playback_->scenario().level.bodies[body].mass > 0;
        const std::optional<BodyPose> own = source_ && is_dynamic ? source_->drawn_pose(body, alpha_) : std::nullopt;
        return own ? *own : last_tick_.blended_pose(*playback_, body, alpha_);
    }
    [[nodiscard]] const View& view() const { return view_; }
    /// How far the drawn state is from the tick before the last to the last, from 0 to 1.
    [[nodiscard]] float alpha() const { return alpha_; }

private:
    void tick();
    void after_tick();
    void show_next_moment();
    /// Puts the character as the history's cursor has it.
    void recall();
    [[nodiscard]] Moment moment(double time) const;
    void start_history(double time);
    void survey();

    void present(float alpha, float frame_dt);
    void place(Spawn where, bool cuts = true);
    void cut();
    void start_recording();

    Mode mode_;
    InputMapper mapper_;
    TickClock clock_;
    ProfileChoice profiles_;
    std::unique_ptr<Playback> playback_;
    std::shared_ptr<const io::Origin> own_origin_;
    std::unique_ptr<StateSource> source_;
    std::optional<ReplayWriter> recording_;
    std::shared_ptr<const Profile> shared_profile_; ///< A copy of `profile()`, for the history.
    std::optional<History> history_;
    Camera camera_;
    Spawn start_;
    Bounds extent_;
    std::optional<std::size_t> checkpoint_;

    LastTick last_tick_;
    float alpha_ = 1;
    float aspect_ = 16.0F / 9;
    State drawn_;
    View view_;
    std::vector<Feature*> features_;
};

} // namespace gambol::app
