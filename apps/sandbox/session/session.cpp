#include "sandbox/session/session.hpp"

#include "io/scene/scenario_file.hpp"
#include "stage/walkable.hpp"

#include <gambol/io/profile_file.hpp>
#include <gambol/math/rotation.hpp>

#include <glm/gtc/quaternion.hpp>

namespace gambol::app {
namespace {

/// Metres below the lowest point of the level.
constexpr double fall_out_depth = 12;

std::vector<Profile> profiles_beside(const Profile& own) {
    std::vector<Profile> profiles{own};
    for (const std::string& name : built_in_profiles()) {
        if (name != own.name) {
            profiles.push_back(load_profile(name));
        }
    }
    return profiles;
}

Spawn start_of(Playback& playback, Driver driver) {
    const Scenario& scene = playback.scenario();
    // A script without a spawn starts at the origin, as it does under `gambol run`.
    const bool is_scripted = driver == Driver::script && scene.duration > 0;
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

void drop_presses(InputMapper& mapper) {
    for (const Binding& binding : mapper.bindings().actions) {
        while (mapper.take_press(binding.action)) {
        }
    }
}

/// Of those that are bound. A mapper does not list them, but only a control that is up can be pressed.
std::vector<Control> controls_down(InputMapper mapper) {
    std::vector<Control> down;
    for (const Binding& binding : mapper.bindings().actions) {
        for (const Control control : binding.controls) {
            drop_presses(mapper);
            mapper.set_control(control, true);
            if (mapper.take_press(binding.action)) {
                mapper.set_control(control, false);
            } else {
                down.push_back(control);
            }
        }
    }
    return down;
}

} // namespace

bool moves_by_itself(const LevelBody& body) {
    return body.velocity != Vec3{0} || body.spin != Vec3{0} || body.swing.offset != Vec3{0};
}

Session::Session(Scenario scenario, Driver driver, Bindings bindings, const MakeStateSource& make_source)
    : driver_(driver), mapper_(std::move(bindings)), clock_({.tick_rate = scenario.tick_rate}),
      profiles_(profiles_beside(scenario.profile)), playback_(std::make_unique<Playback>(std::move(scenario))),
      own_origin_(playback_->scenario().origin), camera_(profile()) {
    shared_profile_ = std::make_shared<const Profile>(profile());
    start_ = start_of(*playback_, driver);
    survey();
    restart();
    if (make_source) {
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
        if (driver_ == Driver::script) {
            show_next_moment();
            return;
        }
        recording_.reset();
    }
    previous_ = state();
    remember_poses();
    const Input input = driver_ == Driver::player ? mapper_.take_input() : Input{};
    if (source_) {
        source_->tick(input);
    } else if (driver_ == Driver::script) {
        playback_->advance();
    } else {
        playback_->advance(input);
    }
    if (recording_) {
        recording_->add(previous_, playback_->frame().input, state());
    }
    claim_checkpoint();
    Moment next = moment((std::round(time() * tick_rate()) + 1) / tick_rate());
    next.input = playback_->frame().input;
    next.output = playback_->frame().output;
    next.stepped = state().tick == previous_.tick + 1 && state().teleports == previous_.teleports;
    history_->add(std::move(next));
    if (online()) {
        history_->forget_the_past();
    }
    if (state().teleports != previous_.teleports) {
        cut();
    }
    if (driver_ == Driver::player && has_fallen_out()) {
        respawn();
    }
    after_tick();
}

void Session::after_tick() {
    for (Feature* feature : features_) {
        feature->after_tick();
    }
}

void Session::remember_poses() {
    previous_poses_.resize(level().bodies.size());
    for (std::size_t body = 0; body < previous_poses_.size(); ++body) {
        if (level().bodies[body].mass > 0 || moves_by_itself(level().bodies[body])) {
            previous_poses_[body] = playback_->stage().pose(body);
        }
    }
}

BodyPose Session::drawn_pose(std::size_t body) const {
    const LevelBody& described = level().bodies[body];
    if (described.mass <= 0 && !moves_by_itself(described)) {
        return {described.position, described.rotation};
    }
    const BodyPose& before = previous_poses_[body];
    const BodyPose now = playback_->stage().pose(body);
    return {glm::mix(before.position, now.position, double{alpha_}),
            mix_rotations(before.rotation, now.rotation, alpha_)};
}

void Session::present(float alpha, float frame_dt) {
    alpha_ = alpha;
    drawn_ = blend(previous_, state(), alpha);
    if (source_) {
        drawn_ = source_->drawn(drawn_, alpha, frame_dt);
    }
    const bool is_recorded = driver_ == Driver::script || !history_->at_end();
    view_ = camera_.update(world(), drawn_, is_recorded ? drawn_.look : mapper_.look(), frame_dt);
    if (camera_.kind() == CameraKind::follow) {
        mapper_.set_look(camera_.look());
    }
    for (Feature* feature : features_) {
        feature->after_frame(frame_dt);
    }
}

void Session::claim_checkpoint() {
    for (std::size_t index = 0; index < level().checkpoints.size(); ++index) {
        const Checkpoint& near = level().checkpoints[index];
        const bool already_there =
            checkpoint_ && glm::distance(level().checkpoints[*checkpoint_].position, state().position) <=
                               glm::distance(near.position, state().position);
        if (!already_there && glm::distance(near.position, state().position) <= near.radius) {
            checkpoint_ = index;
        }
    }
}

bool Session::has_fallen_out() const {
    if (level().gravity_center || state().grounded()) {
        return false;
    }
    const DVec3 down = glm::normalize(DVec3(level().gravity_direction));
    const DVec3 lowest_corner = glm::mix(extent_.min, extent_.max, glm::greaterThan(down, DVec3{0}));
    return glm::dot(state().position - lowest_corner, down) > fall_out_depth;
}

void Session::place(Spawn where) {
    mapper_.set_look(where.look);
    if (source_) {
        source_->respawn(checkpoint_);
        return;
    }
    where.tick = state().tick;
    const std::uint32_t teleports = state().teleports;
    playback_->state() = spawn(profile(), world(), where);
    // So that a replay cuts here too. A change of profile on the spot is none.
    playback_->state().teleports = teleports + (where.position != previous_.position ? 1 : 0);
    if (!history_->at_end()) {
        recording_.reset();
    }
    history_->add(moment(time()));
    cut();
}

void Session::cut() {
    previous_ = state();
    remember_poses();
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
        if (const auto tuned = tuned_texts_.find(profile_index_); tuned != tuned_texts_.end()) {
            scene.origin =
                std::make_shared<const io::Origin>(io::with_profile_text(*own_origin_, profile().name, tuned->second));
        } else if (profile_index_ > 0) {
            io::swap_profile(scene, profile().name);
        }
    } catch (const FileError&) {
        // Its body's file is broken now, which is shown elsewhere, and the game goes on without a recording.
        return;
    }
    recording_.emplace(scene).place(state());
}

void Session::restart() {
    checkpoint_.reset();
    if (online()) {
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
    if (driver_ == Driver::script) {
        restart();
    } else if (checkpoint_) {
        const Checkpoint& last = level().checkpoints[*checkpoint_];
        place({.position = last.position, .look = {.yaw = last.yaw, .pitch = start_.look.pitch}});
    } else {
        place(start_);
    }
}

void Session::choose_checkpoint(std::size_t index) {
    if (driver_ == Driver::player && index < level().checkpoints.size()) {
        checkpoint_ = index;
        respawn();
    }
}

void Session::choose_profile(std::size_t index) {
    if (driver_ == Driver::script || source_ || index == profile_index_ || index >= profiles_.size()) {
        return;
    }
    const State before = state();
    const Look look = mapper_.look();
    profile_index_ = index;
    Scenario scene = playback_->scenario();
    scene.profile = profiles_[index];
    scene.resume.reset();
    playback_ = std::make_unique<Playback>(std::move(scene));
    camera_.set_profile(profile());
    shared_profile_ = std::make_shared<const Profile>(profile());
    start_history(0);
    playback_->state().teleports = before.teleports;
    previous_ = before;
    place({.position = before.position, .velocity = before.velocity, .look = {look.yaw + before.turn, look.pitch}});
    start_history(0);
    start_recording();
}

void Session::set_profile(std::size_t index, const Profile& profile, std::string text) {
    profiles_.at(index) = profile;
    tuned_texts_[index] = std::move(text);
    if (index != profile_index_) {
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
    start_ = start_of(*playback, driver_);
    playback_.swap(playback);
    own_origin_ = playback_->scenario().origin;
    camera_.set_profile(profile());
    previous_poses_.clear();
    survey();
    if (driver_ == Driver::script || tick_rate() != old_rate) {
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
    InputMapper mapper(std::move(bindings));
    mapper.set_look(mapper_.look());
    for (const Control control : controls_down(mapper_)) {
        mapper.set_control(control, true);
    }
    // They are held, not pressed again.
    drop_presses(mapper);
    mapper_ = std::move(mapper);
}

void Session::choose_camera(CameraKind kind) {
    camera_.set_kind(kind);
    present(alpha_, 0);
}

} // namespace gambol::app
