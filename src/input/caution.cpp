#include "input/caution.hpp"
#include "route/tracking.hpp"
#include "route/trial.hpp"

namespace gambol::detail {

Foresight::Outcome Foresight::after(const Vec3& wish, float seconds, Buttons more) const {
    constexpr float longest_step = 0.1F; // Seconds.
    constexpr float longest_look = 8;
    // Braking and jumping differ a little with the length of a step, which matters for a short look at an edge.
    const float ground_step = std::clamp(seconds / 2, 0.008F, longest_step);
    const bool jumps = more.has(Button::jump);
    State trial = state;
    Outcome outcome;
    bool has_let_go = false;
    for (float time = 0; time < longest_look;) {
        const bool presses_on = seconds > ground_step / 2;
        const bool goes = presses_on || (jumps && !trial.grounded());
        const float dt = trial.grounded() || !outcome.fell ? ground_step : longest_step;
        time += dt;
        const Input input{goes ? stick_for(trial, look, wish) : Vec2(0), look, goes ? held | more : held};
        if (is_fatal(step(profile, world, trial, input, dt, cache))) {
            return {false};
        }
        const Vec3 gone(trial.position - state.position);
        outcome.gain = presses_on && !has_let_go ? glm::dot(gone, direction_or(wish, Vec3(0))) : outcome.gain;
        outcome.fell = glm::dot(gone, state.up) < -state.height;
        seconds -= dt;
        const bool rests = glm::length(flatten(trial.velocity - trial.ground.velocity, trial.up)) < state.radius;
        if (!goes && is_supported(profile, trial) && (rests || !trial.grounded())) {
            // Over the very edge it is as good as off it. That leaves a margin for steps of another length.
            if (!trial.grounded() ||
                world.cast_ray({trial.tick, trial.controls.filter}, trial.position + DVec3(trial.up * trial.radius),
                               trial.up * -state.height)) {
                return outcome;
            }
            seconds = longest_step;
            has_let_go = true;
        }
        if (outcome.fell && !trial.grounded() && !has_floor(world, trial, cache)) {
            return {false};
        }
    }
    return outcome;
}

} // namespace gambol::detail
