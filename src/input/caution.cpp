#include "input/caution.hpp"
#include "route/tracking.hpp"
#include "route/trial.hpp"

namespace gambol::detail {
namespace {

constexpr float long_step = 0.1F; // Seconds.
constexpr float longest_look = 8; // Seconds.

bool has_stopped(const State& state) {
    return glm::length(flatten(state.velocity - state.ground.velocity, state.up)) < state.radius;
}

/// Whether there is ground close under `feet`.
bool is_over_ground(const World& world, const State& state, const DVec3& feet) {
    return world.cast_ray({state.tick, state.controls.filter}, feet + DVec3(state.up * (state.height / 3)), state.up * -state.height).has_value();
}

} // namespace

Foresight::Glance Foresight::glance(const Vec3& wish, float seconds, Buttons more) const {
    constexpr int most_probes = 16; // In a step.
    State trial = state;
    Glance result;
    for (float time = 0; time < longest_look; time += long_step) {
        const bool goes = time < seconds - long_step / 2;
        const DVec3 before = trial.position;
        const Input input{goes ? stick_for(trial, look, wish) : Vec2(0), look, goes ? held | more : held};
        result.is_plain = !is_fatal(step(profile, world, trial, input, long_step, cache)) && trial.grounded() && result.is_plain;
        result.gain = goes ? glm::dot(Vec3(trial.position - state.position), direction_or(wish, Vec3(0))) : result.gain;
        // So long a step may have crossed a gap that ticks would fall into.
        const double probes = std::min<double>(std::ceil(glm::distance(before, trial.position) / state.radius), most_probes);
        for (int probe = 1; probe <= probes && result.is_plain; ++probe) {
            result.is_plain = is_over_ground(world, trial, glm::mix(before, trial.position, probe / probes));
        }
        if (!goes && (!result.is_plain || has_stopped(trial))) {
            break;
        }
    }
    return result;
}

bool Foresight::survives(const Vec3& wish, Flight flight) const {
    constexpr float shortest_step = 0.008F; // Seconds.
    const float tick = std::max(dt, shortest_step);
    // Over the very edge it is as good as off it, unless it is there already. That leaves a margin.
    const bool keeps_back = !state.grounded() || is_over_ground(world, state, state.position);
    State trial = state;
    float going = 2 * tick;
    for (float time = 0; time < longest_look;) {
        const bool has_fallen = !trial.grounded() && glm::dot(Vec3(trial.position - state.position), state.up) < -2 * state.height;
        const bool goes = going > tick / 2 || (flight != Flight::lets_go && !trial.grounded());
        const Buttons buttons = goes && flight == Flight::jumps ? held | Buttons{Button::jump} : held;
        const float length = has_fallen ? long_step : tick;
        if (is_fatal(step(profile, world, trial, {goes ? stick_for(trial, look, wish) : Vec2(0), look, buttons}, length, cache)) ||
            (has_fallen && !trial.grounded() && !has_floor(world, trial, cache))) {
            return false;
        }
        time += length;
        going -= length;
        if (!goes && is_supported(profile, trial) && (has_stopped(trial) || !trial.grounded())) {
            if (!trial.grounded() || !keeps_back || wish == Vec3(0) || is_over_ground(world, trial, trial.position)) {
                return true;
            }
            going = long_step;
        }
    }
    return true;
}

} // namespace gambol::detail
