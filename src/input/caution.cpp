#include "input/caution.hpp"
#include "route/tracking.hpp"
#include "route/trial.hpp"

#include <gambol/input/orders.hpp>
#include <gambol/moves/kit/on_foot.hpp>

namespace gambol::detail {
namespace {

constexpr float long_step = 0.1F; // Seconds.
constexpr float longest_look = 8; // Seconds.

bool has_stopped(const State& state) {
    return glm::length(flatten(state.velocity - state.ground.velocity, state.up)) < state.radius;
}

/// Whether there is ground close under `feet`.
bool is_over_ground(const World& world, const State& state, const DVec3& feet) {
    return world
        .cast_ray({state.tick, state.controls.filter}, feet + DVec3(state.up * (state.height / 3)),
                  state.up * -state.height)
        .has_value();
}

} // namespace

Foresight::Glance Foresight::glance(const Vec3& wish, float seconds, Buttons more) const {
    constexpr int most_probes = 16; // In a step.
    State trial = state;
    Glance result;
    for (int count = 0; count < static_cast<int>(longest_look / long_step); ++count) {
        const bool goes = static_cast<float>(count) * long_step < seconds - long_step / 2;
        const DVec3 before = trial.position;
        const Input input{goes ? stick_for(trial, look, wish) : Vec2(0), look, goes ? held | more : held};
        result.is_plain = !is_fatal(step(profile, world, trial, input, long_step, cache, {.user = user})) &&
                          trial.grounded() && result.is_plain;
        result.gain = goes ? glm::dot(Vec3(trial.position - state.position), direction_or(wish, Vec3(0))) : result.gain;
        // So long a step may have crossed a gap that ticks would fall into.
        const double probes =
            std::min<double>(std::ceil(glm::distance(before, trial.position) / state.radius), most_probes);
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
        const bool has_fallen =
            !trial.grounded() && glm::dot(Vec3(trial.position - state.position), state.up) < -2 * state.height;
        const bool goes = going > tick / 2 || (flight != Flight::lets_go && !trial.grounded());
        const Buttons buttons = goes && flight == Flight::jumps ? held | Buttons{Button::jump} : held;
        const float length = has_fallen ? long_step : tick;
        if (is_fatal(step(profile, world, trial, {goes ? stick_for(trial, look, wish) : Vec2(0), look, buttons}, length,
                          cache, {.user = user})) ||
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

void Caution::take_care_aloft(const Foresight& ahead, Vec3& wish, Buttons& held) {
    using Flight = Foresight::Flight;
    safe_time_ = 0;
    held.set(Button::jump, held.has(Button::jump) || leaps_);
    if (leaps_ || is_supported(ahead.profile, ahead.state) || ahead.survives(wish) ||
        ahead.survives(wish, Flight::goes_on)) {
        return;
    }
    wish = ahead.survives(Vec3(0)) ? Vec3(0) : ahead.survives(-wish, Flight::goes_on) ? -wish : wish;
}

void Caution::take_care(const Foresight& ahead, const OrderOptions& options, Vec3& wish, Buttons& held) {
    const State& state = ahead.state;
    const float dt = ahead.dt;
    using Flight = Foresight::Flight;
    constexpr float pause = 0.1F; // Seconds between glances, while all is well.
    const Takeover& takes = options.takes;
    leaps_ = leaps_ && !state.grounded();
    if (!state.grounded()) {
        take_care_aloft(ahead, wish, held);
        return;
    }
    if (wish == Vec3(0)) {
        return;
    }
    held.set(Button::jump, held.has(Button::jump) && ahead.survives(wish, Flight::jumps));
    safe_time_ = glm::distance(wish, safe_way_) < 0.25F ? safe_time_ - dt : 0;
    if (safe_time_ <= 0) {
        const float span = 2 * std::max(pause, dt);
        const Foresight::Glance walked = ahead.glance(wish, span);
        const float crawl = ahead.profile.tuning[parameters::crouch_speed] * glm::length(wish) * span;
        if (takes.buttons.has(Button::crouch) && duck_time_ <= 0 && walked.gain < crawl / 2 &&
            ahead.glance(wish, 3 * span, {Button::crouch}).gain > ahead.glance(wish, 3 * span).gain + crawl / 2) {
            // Long enough to get under the roof, which then keeps it down.
            duck_time_ = 4 * span;
        }
        const bool ducks = duck_time_ > 0;
        safe_way_ = wish;
        safe_time_ = walked.is_plain && !ducks ? pause : 0;
        Foresight close = ahead;
        close.held.set(Button::crouch, ducks || close.held.has(Button::crouch));
        if ((!walked.is_plain || ducks) && !close.survives(wish)) {
            const bool may_jump = options.jumps && takes.buttons.has(Button::jump) && !state.held.has(Button::jump);
            leaps_ = may_jump && close.survives(wish, Flight::jumps);
            held.set(Button::jump, leaps_);
            wish = leaps_ ? wish : Vec3(0);
        }
    }
    held.set(Button::crouch, duck_time_ > 0);
    duck_time_ = std::max(duck_time_ - dt, 0.0F);
}

} // namespace gambol::detail
