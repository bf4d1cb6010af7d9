#include "sandbox/session/session.hpp"

#include "sandbox/session/rebinding.hpp"
#include "sandbox/session/respawning.hpp"
#include "stage/walkable.hpp"

namespace gambol::app {
namespace {

Spawn start_of(Playback& playback, bool is_watched) {
    const Scenario& scene = playback.scenario();
    // A script without a spawn starts at the origin, as it does under `gambol run`.
    const bool is_scripted = is_watched && scene.duration > 0;
    return scene.spawn || is_scripted ? scene.spawn.value_or(Spawn{}) : find_walkable_spot(playback.stage(), scene);
}

/// A state names the bodies that it stands on and holds, and in another level those are others.
State moved_to(const World& world, const Profile& profile, const State& state) {
    if (!state.grounded() && !state.gripping()) {
        return state;
    }
    State fresh = spawn(profile, world, {state.position, state.velocity, state.look, state.id, state.tick});
    fresh.turn = state.turn;
    fresh.facing = state.facing;
    fresh.held = state.held;
    fresh.teleports = state.teleports;
    return fresh;
}

} // namespace

Session::Session(Scenario scenario, Mode mode, Bindings bindings, const MakeStateSource& make_source)
    : mode_(mode), mapper_(std::move(bindings)), clock_({.tick_rate = scenario.tick_rate}), profiles_(scenario.profile),
      playback_(std::make_unique<Playback>(std::move(scenario))), own_origin_(playback_->scenario().origin),
      camera_(profile()) {
    shared_profile_ = std::make_shared<const Profile>(profile());
    start_ = start_of(*playback_, is_watched());
    survey();
    restart();
    if (mode == Mode::replay || mode == Mode::online) {
        source_ = make_source(*playback_);
        // A server does not slow down for a slow frame.
        clock_ = TickClock({.tick_rate = tick_rate(), .longest_frame = 1});
        recording_.reset();
        start_history(0);
        cut();
    }
}

void Session::survey() {
    const Bounds bodies = playback_->stage().bounds();
    extent_ = {glm::min(bodies.min, start_.position), glm::max(bodies.max, start_.position)};
}

void Session::advance(double frame_dt, double speed) {
    mapper_.update(static_cast<float>(frame_dt));
    for (int due = clock_.advance(frame_dt * speed * (source_ ? source_->pace() : 1)); due > 0; --due) {
        tick();
    }
    present(clock_.alpha(), static_cast<float>(frame_dt * speed));
}

Moment Session::moment(double time) const {
    return {.state = state(), .time = time, .checkpoint = checkpoint_, .profile = shared_profile_};
}

void Session::start_history(double time) {
    history_.emplace(playback_->stage(), level(), tick_rate(), moment(time));
}

void Session::skip_to(double seconds) {
    const Scenario& scene = playback_->scenario();
    while (scene.tick_at(time()) < scene.tick_at(seconds)) {
        tick();
        present(1, clock_.dt());
    }
}

void Session::set_aspect(float aspect) {
    aspect_ = aspect;
    camera_.set_aspect(aspect);
}

void Session::follow_with(Feature& feature) {
    features_.push_back(&feature);
    feature.cut();
    feature.after_frame(0);
}

void Session::stop_following(const Feature& feature) {
    std::erase(features_, &feature);
}

void Session::tick() {
    if (!history_->at_end()) {
        // A script has played that part already, and would do the same again.
        if (is_watched()) {
            show_next_moment();
            return;
        }
        recording_.reset();
    }
    last_tick_.remember(*playback_);
    const Input input = !is_watched() ? mapper_.take_input() : Input{};
    switch (mode_) {
    case Mode::play:
        playback_->advance(input);
        break;
    case Mode::script:
        playback_->advance();
        break;
    case Mode::replay:
    case Mode::online:
        source_->tick(input);
        break;
    }
    if (recording_) {
        recording_->add(playback_->step_start(), playback_->frame().input, state());
    }
    checkpoint_ = claimed_checkpoint(level(), state().position, checkpoint_);
    Moment next = moment((std::round(time() * tick_rate()) + 1) / tick_rate());
    next.input = playback_->frame().input;
    next.output = playback_->frame().output;
    next.actions = playback_->frame().actions;
    // A replay holds only the state that an action left, so nothing here could play that action again.
    const bool is_explained = mode_ != Mode::replay || hash(playback_->step_start()) == hash(last_tick_.state());
    next.stepped = state().tick == last_tick_.state().tick + 1 && state().teleports == last_tick_.state().teleports &&
                   is_explained;
    history_->add(std::move(next));
    if (online()) {
        history_->forget_the_past();
    }
    if (state().teleports != last_tick_.state().teleports) {
        cut();
    }
    if (!is_watched() && (output().has(events::killed) || has_fallen_out(level(), extent_, state()))) {
        respawn();
    }
    after_tick();
}

void Session::after_tick() {
    for (Feature* feature : features_) {
        feature->after_tick();
    }
}

void Session::present(float alpha, float frame_dt) {
    alpha_ = alpha;
    drawn_ = blend(last_tick_.state(), state(), alpha);
    if (source_) {
        drawn_ = source_->drawn(drawn_, alpha, frame_dt);
    }
    const bool is_recorded = is_watched() || !history_->at_end();
    view_ = camera_.update(world(), drawn_, is_recorded ? drawn_.look : mapper_.look(), frame_dt);
    if (camera_.kind() == CameraKind::follow) {
        mapper_.set_look(camera_.look());
    }
    for (Feature* feature : features_) {
        feature->after_frame(frame_dt);
    }
}

void Session::place(Spawn where, bool cuts) {
    mapper_.set_look(where.look);
    if (source_) {
        source_->respawn(checkpoint_);
        return;
    }
    where.tick = state().tick;
    const std::uint32_t teleports = state().teleports;
    playback_->state() = spawn(profile(), world(), where);
    // So that a replay cuts here too. A change of profile on the spot is none.
    playback_->state().teleports = teleports + (cuts && where.position != last_tick_.state().position ? 1 : 0);
    if (!history_->at_end()) {
        recording_.reset();
    }
    history_->add(moment(time()));
    cut();
}

void Session::cut() {
    last_tick_.remember(*playback_);
    for (Feature* feature : features_) {
        feature->cut();
    }
    present(1, 0);
}

void Session::start_recording() {
    recording_.reset();
    if (!own_origin_ || source_) {
        return;
    }
    Scenario scene = playback_->scenario();
    scene.origin = own_origin_;
    try {
        profiles_.write_into(scene);
    } catch (const FileError&) {
        // Its body's file is broken now, which is shown elsewhere, and the game goes on without a recording.
        return;
    }
    recording_.emplace(scene).place(state());
}

void Session::restart() {
    checkpoint_.reset();
    if (online() && source_) {
        place(start_);
        return;
    }
    const Scenario& scene = playback_->scenario();
    playback_->restart(start_, scene.inputs, scene.duration);
    if (source_) {
        source_->restart();
    }
    start_history(0);
    start_recording();
    mapper_.set_look(start_.look);
    camera_.cut();
    cut();
}

void Session::respawn() {
    camera_.cut();
    if (is_watched()) {
        restart();
    } else if (checkpoint_) {
        const Checkpoint& last = level().checkpoints[*checkpoint_];
        place({.position = last.position, .look = {.yaw = last.yaw, .pitch = start_.look.pitch}});
    } else {
        place(start_);
    }
}

void Session::choose_checkpoint(std::size_t index) {
    if (!is_watched() && index < level().checkpoints.size()) {
        checkpoint_ = index;
        respawn();
    }
}

void Session::choose_profile(std::size_t index) {
    if (mode_ != Mode::play || index == profiles_.index() || index >= profiles().size()) {
        return;
    }
    const State before = state();
    const Look look = mapper_.look();
    profiles_.choose(index);
    Scenario scene = playback_->scenario();
    scene.profile = profiles()[index];
    scene.resume.reset();
    playback_ = std::make_unique<Playback>(std::move(scene));
    camera_.set_profile(profile());
    shared_profile_ = std::make_shared<const Profile>(profile());
    start_history(0);
    playback_->state().teleports = before.teleports;

    place({.position = before.position, .velocity = before.velocity, .look = {look.yaw + before.turn, look.pitch}},
          false);
    start_history(0);
    start_recording();
}

void Session::set_profile(std::size_t index, const Profile& profile, std::string text) {
    profiles_.retune(index, profile, std::move(text));
    if (index != profiles_.index()) {
        return;
    }
    playback_->profile() = profile;
    playback_->stage().set_gravity(tuned(profile, "air.gravity"));
    shared_profile_ = std::make_shared<const Profile>(profile);
    recording_.reset();
    for (Feature* feature : features_) {
        feature->retune();
    }
    present(alpha_, 0);
}

void Session::set_level(Scenario scenario, bool keeps_stretch) {
    const double old_rate = tick_rate();
    scenario.profile = profile();
    auto playback = std::make_unique<Playback>(std::move(scenario));
    start_ = start_of(*playback, is_watched());
    playback_.swap(playback);
    own_origin_ = playback_->scenario().origin;
    camera_.set_profile(profile());

    survey();
    if (is_watched() || tick_rate() != old_rate) {
        clock_ = TickClock({.tick_rate = tick_rate()});
        restart();
        return;
    }
    const Moment first = history_->moments()[keeps_stretch ? history_->stretch().first : history_->cursor()];
    playback_->restart(start_, {}, 0);
    playback_->stage().seek(first.state.tick, 1 / tick_rate());
    playback_->state() = moved_to(world(), profile(), first.state);
    recording_.reset();
    if (keeps_stretch) {
        history_->move_stretch(playback_->stage(), level(), state(), shared_profile_);
    } else {
        start_history(first.time);
    }
    seek(history_->cursor());
}

void Session::set_bindings(Bindings bindings) {
    mapper_ = rebound(mapper_, std::move(bindings));
}

void Session::choose_camera(CameraKind kind) {
    camera_.set_kind(kind);
    present(alpha_, 0);
}

} // namespace gambol::app
