#include "reach/proof.hpp"

#include "stage/course_timer.hpp"
#include "stage/playback.hpp"
#include "stage/walkable.hpp"

namespace gambol::app {

Spawn start_of(const Course& course, const Scenario& scenario, Stage& stage) {
    Spawn start = start_of(scenario, stage);
    for (const Checkpoint& checkpoint : scenario.level.checkpoints) {
        if (glm::distance(checkpoint.position, course.gates.front()) <
            glm::distance(start.position, course.gates.front())) {
            start = {.position = checkpoint.position, .look = {checkpoint.yaw, 0}};
        }
    }
    return start;
}

std::vector<InputChange> script_of(const Route& route, const Scenario& scenario) {
    const bool camera_steers = camera_kind(scenario.profile) == CameraKind::follow;
    std::vector<InputChange> changes;
    Input last;
    for (std::size_t tick = 0; tick < route.inputs.size(); ++tick) {
        const Input& input = route.inputs[tick];
        InputChange change{.at = std::round(static_cast<double>(tick) / scenario.tick_rate * 1e4) / 1e4};
        // Only a button that is up can be pressed.
        if (const Buttons again = input.pressed & last.held; again != Buttons{}) {
            last.held = last.held - again;
            changes.emplace_back(change).hold = last.held;
        }
        const bool looks = tick == 0 || camera_steers;
        change.move = input.move != last.move ? std::optional(input.move) : std::nullopt;
        (route.path[tick].turn == 0 ? change.yaw : change.raw_yaw) =
            looks || input.look.yaw != last.look.yaw ? std::optional(input.look.yaw) : std::nullopt;
        change.pitch = looks || input.look.pitch != last.look.pitch ? std::optional(input.look.pitch) : std::nullopt;
        change.hold = input.held != last.held ? std::optional(input.held) : std::nullopt;
        if (change.move || change.yaw || change.raw_yaw || change.pitch || change.hold) {
            changes.push_back(change);
        }
        last = input;
    }
    return changes;
}

std::vector<State> play_back(const Route& route, Scenario scenario, const Spawn& start) {
    scenario.spawn = start;
    scenario.resume.reset();
    scenario.actions.clear();
    scenario.inputs = script_of(route, scenario);
    Playback playback(std::move(scenario));
    std::vector<State> run{playback.state()};
    while (run.size() <= route.inputs.size()) {
        playback.advance();
        run.push_back(playback.state());
    }
    return run;
}

std::vector<State> timed_part(std::span<const State> run, const Course& course, double tick_rate) {
    const Level level{.courses = {course}};
    CourseTimer timer(level);
    std::vector<State> part;
    for (const State& state : run) {
        const bool finishes = timer.observe(state, 1 / tick_rate);
        if (!timer.run() || timer.run()->seconds == 0) {
            part.clear();
        }
        part.push_back(state);
        if (finishes) {
            return part;
        }
    }
    return {};
}

} // namespace gambol::app
