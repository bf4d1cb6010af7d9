#pragma once

#include "sandbox/feature.hpp"
#include "stage/feed.hpp"

#include <gambol/input/mapper.hpp>
#include <gambol/input/tick_clock.hpp>
#include <gambol/io/replay.hpp>

namespace gambol::app {

enum class Driver : std::uint8_t { player, script };

using MakeFeed = std::function<std::unique_ptr<Feed>(Playback&)>;

/// The game that the sandbox shows: one character in one level, with no window.
class Session {
public:
    Session(Scenario scenario, Driver driver, Bindings bindings, const MakeFeed& make_feed = {});

    /// Runs the ticks that are due in a frame of this length.
    void advance(double frame_dt);
    /// Runs the script up to the tick nearest to this time, and shows exactly that tick.
    void skip_to(double seconds);
    void set_aspect(float aspect);
    /// Tells `feature` of every cut, tick and frame from now on, starting with a cut.
    void follow_with(Feature& feature);

    /// Goes back to the last checkpoint, or starts the script again.
    void respawn();
    /// Also puts back every body that has moved.
    void restart();
    // A script is only good for its own profile and place, so these two leave it alone.
    void choose_checkpoint(std::size_t index);
    void choose_profile(std::size_t index);
    void choose_camera(CameraKind kind);

    [[nodiscard]] InputMapper& input() { return mapper_; }
    [[nodiscard]] const Bindings& bindings() const { return mapper_.bindings(); }
    [[nodiscard]] Driver driver() const { return driver_; }
    /// Null unless the character is run by one.
    [[nodiscard]] const Feed* feed() const { return feed_.get(); }
    /// On a server, time never stops, and the profile and the level are not the player's to change.
    [[nodiscard]] bool online() const { return feed_ && driver_ == Driver::player; }
    /// Of all since the level last started. There is none with a feed, or unless the scenario kept its files.
    [[nodiscard]] const std::optional<ReplayWriter>& recording() const { return recording_; }
    [[nodiscard]] double time() const { return playback_->frame().time; }
    [[nodiscard]] double tick_rate() const { return playback_->scenario().tick_rate; }
    [[nodiscard]] double duration() const { return playback_->scenario().duration; }
    [[nodiscard]] const Level& level() const { return playback_->scenario().level; }
    [[nodiscard]] const World& world() const { return playback_->stage().world(); }
    [[nodiscard]] const Profile& profile() const { return playback_->scenario().profile; }
    /// The scene's own, then the other built-in ones.
    [[nodiscard]] std::span<const Profile> profiles() const { return profiles_; }
    [[nodiscard]] std::size_t profile_index() const { return profile_index_; }
    [[nodiscard]] CameraKind camera_kind() const { return camera_.kind(); }
    /// The index in `Level::checkpoints` of the last one claimed.
    [[nodiscard]] std::optional<std::size_t> checkpoint() const { return checkpoint_; }
    /// After the last tick.
    [[nodiscard]] const State& state() const { return playback_->frame().state; }
    [[nodiscard]] const Output& output() const { return playback_->frame().output; }

    // These lie between the last two ticks.
    [[nodiscard]] const State& drawn_state() const { return drawn_; }
    [[nodiscard]] BodyPose drawn_pose(std::size_t body) const;
    [[nodiscard]] const View& view() const { return view_; }
    /// How far the drawn state is from the tick before the last to the last, from 0 to 1.
    [[nodiscard]] float alpha() const { return alpha_; }

private:
    void tick();
    void remember_poses();
    void present(float alpha, float frame_dt);
    void place(Spawn where);
    void cut();
    void start_recording();
    void claim_checkpoint();
    [[nodiscard]] bool has_fallen_out() const;

    Driver driver_;
    InputMapper mapper_;
    TickClock clock_;
    std::vector<Profile> profiles_;
    std::size_t profile_index_ = 0;
    std::unique_ptr<Playback> playback_;
    std::shared_ptr<const io::Origin> own_origin_;
    std::unique_ptr<Feed> feed_;
    std::optional<ReplayWriter> recording_;
    Camera camera_;
    Spawn start_;
    Bounds extent_;
    std::optional<std::size_t> checkpoint_;

    State previous_;
    std::vector<BodyPose> previous_poses_;
    float alpha_ = 1;
    State drawn_;
    View view_;
    std::vector<Feature*> features_;
};

/// Whether it is kinematic.
bool moves_by_itself(const LevelBody& body);

} // namespace gambol::app
