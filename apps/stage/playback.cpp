#include "stage/playback.hpp"

namespace gambol::app {

struct Playback::Saved {
    Stage::Snapshot stage;
    Camera camera; ///< A follow camera steers the script.
    Frame frame;
    Input scripted;
    Tick ticks = 0;
    std::size_t next_change = 0;
    std::size_t next_action = 0;
};

struct Playback::Parts {
    Parts(Scenario played, Backend backend)
        : scenario(std::move(played)), stage(scenario, backend), camera(scenario.profile) {}

    void start() {
        const Spawn place = scenario.spawn.value_or(Spawn{});
        ticks = 0;
        next_change = 0;
        next_action = 0;
        if (scenario.resume && place.position == scenario.resume->state.position) {
            resume(*scenario.resume, place.look);
            return;
        }
        scripted = {.look = place.look};
        frame = {.state = spawn(scenario.profile, stage.world(), place), .input = scripted};
        film(place.look, 0);
        if (camera.kind() == CameraKind::follow) {
            frame.state.look = scripted.look;
        }
    }

    void resume(const Resume& moment, const Look& look) {
        stage.set_dynamic_bodies(moment.bodies);
        if (moment.state.tick > 0) {
            stage.seek(moment.state.tick, 1 / scenario.tick_rate);
        }
        scripted = {.look = look, .held = moment.state.held};
        frame = {.state = moment.state, .input = scripted};
        film(look, 0);
    }

    void film(const Look& look, float dt) {
        frame.view = camera.update(stage.world(), frame.state, look, dt);
        if (camera.kind() == CameraKind::follow) {
            scripted.look = camera.look();
        }
    }

    void apply(const InputChange& change) {
        scripted.move = change.move.value_or(scripted.move);
        scripted.look.pitch = change.pitch.value_or(scripted.look.pitch);
        if (change.yaw) {
            scripted.look.yaw = *change.yaw - frame.state.turn;
        }
        scripted.look.yaw = change.raw_yaw.value_or(scripted.look.yaw);
        if (change.yaw || change.raw_yaw || change.pitch) {
            camera.hold_look();
        }
        if (change.hold) {
            // A press still counts if another entry lets go within the same tick.
            scripted.pressed = scripted.pressed | (*change.hold - scripted.held);
            scripted.held = *change.hold;
        }
    }

    Scenario scenario;
    Stage stage;
    Camera camera;
    Cache cache;
    Frame frame;
    State step_start;
    Input scripted;
    Tick ticks = 0;
    std::size_t next_change = 0;
    std::size_t next_action = 0;
};

Playback::Playback(Scenario scenario, Backend backend) : parts_(std::make_unique<Parts>(std::move(scenario), backend)) {
    parts_->start();
}

Playback::~Playback() = default;

bool Playback::done() const {
    return parts_->ticks >= scenario().tick_at(scenario().duration);
}

void Playback::advance() {
    Parts& parts = *parts_;
    const std::vector<InputChange>& changes = parts.scenario.inputs;
    parts.scripted.pressed = {};
    while (parts.next_change < changes.size() && scenario().tick_at(changes[parts.next_change].at) <= parts.ticks) {
        parts.apply(changes[parts.next_change++]);
    }
    const std::vector<Action>& actions = parts.scenario.actions;
    std::vector<Action> performed;
    while (parts.next_action < actions.size() && scenario().tick_at(actions[parts.next_action].at) <= parts.ticks) {
        performed.push_back(actions[parts.next_action++]);
        performed.back().perform(parts.frame.state);
    }
    advance(parts.scripted);
    parts.frame.actions = std::move(performed);
}

void Playback::advance(const Input& input) {
    Parts& parts = *parts_;
    Frame& frame = parts.frame;
    const double dt = 1 / parts.scenario.tick_rate;
    parts.stage.advance(dt);
    parts.step_start = frame.state;
    frame.actions.clear();
    frame.input = input;
    frame.output =
        step(parts.scenario.profile, parts.stage.world(), frame.state, input, static_cast<float>(dt), parts.cache);
    parts.stage.world().apply(frame.output.impulses);
    parts.film(frame.input.look, static_cast<float>(dt));
    frame.time = static_cast<double>(++parts.ticks) / parts.scenario.tick_rate;
}

void Playback::adopt(const State& state, const Output& output) {
    Parts& parts = *parts_;
    parts.stage.seek(state.tick, 1 / parts.scenario.tick_rate);
    parts.step_start = parts.frame.state;
    parts.frame.actions.clear();
    parts.frame.state = state;
    parts.frame.output = output;
    parts.frame.time = static_cast<double>(++parts.ticks) / parts.scenario.tick_rate;
}

void Playback::restart(const Spawn& spawn, std::vector<InputChange> inputs, double duration) {
    Parts& parts = *parts_;
    parts.scenario.spawn = spawn;
    parts.scenario.inputs = std::move(inputs);
    parts.scenario.duration = duration;
    parts.stage.restart();
    parts.camera = Camera(parts.scenario.profile);
    parts.start();
}

Playback::Snapshot Playback::snapshot() const {
    const Parts& parts = *parts_;
    return std::make_shared<Saved>(Saved{parts.stage.snapshot(), parts.camera, parts.frame, parts.scripted, parts.ticks,
                                         parts.next_change, parts.next_action});
}

void Playback::restore(const Snapshot& snapshot) {
    Parts& parts = *parts_;
    parts.stage.restore(snapshot->stage);
    parts.camera = Camera(snapshot->camera);
    parts.frame = snapshot->frame;
    parts.scripted = snapshot->scripted;
    parts.ticks = snapshot->ticks;
    parts.next_change = snapshot->next_change;
    parts.next_action = snapshot->next_action;
}

const Frame& Playback::frame() const {
    return parts_->frame;
}

const State& Playback::step_start() const {
    return parts_->step_start;
}

State& Playback::state() {
    return parts_->frame.state;
}

Profile& Playback::profile() {
    return parts_->scenario.profile;
}

const Scenario& Playback::scenario() const {
    return parts_->scenario;
}

Stage& Playback::stage() {
    return parts_->stage;
}

} // namespace gambol::app
