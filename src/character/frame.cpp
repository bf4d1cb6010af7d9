#include "character/frame.hpp"

#include <gambol/moves/context.hpp>

namespace gambol::detail {

namespace {

/// In free flight the frame comes round to what is below, or a glide off a lift would rise and a flight drift for ever.
void come_round(MoveContext& context) {
    // Across the ground it waits for longer than a jump, which may be over the gap between two cars of a train.
    constexpr float longest_jump = 1;    // s
    constexpr float level_rate = 2;      // 1/s
    constexpr float rising_rate = 12;    // 1/s
    constexpr float least_speed = 0.01F; // m/s
    State& state = context.state;
    const bool is_long = state.air_time > longest_jump;
    if (!is_long && std::abs(glm::dot(context.frame_velocity, state.up)) < context.scaled(least_speed)) {
        return;
    }
    const Vec3 gap = velocity_below(context).value_or(Vec3(0)) - state.ground.velocity;
    const Vec3 level = flatten(gap, state.up);
    state.ground.velocity += glm::length(gap) < context.scaled(least_speed)
                                 ? gap
                                 : (gap - level) * smoothing(rising_rate, context.dt) +
                                       level * (is_long ? smoothing(level_rate, context.dt) : 0);
}

/// A hold turns the character as its ground does.
void turn_with_hold(MoveContext& context) {
    State& state = context.state;
    const std::optional<Body> body =
        kit::find_body(context, state.grip.body, state.position + DVec3(state.grip.point), kit::search_reach(context));
    const float degrees =
        body && kit::grip_firmness(context) == 1 ? glm::degrees(glm::dot(body->spin, state.up)) * context.dt : 0;
    if (degrees != 0) {
        const Quat turn = turn_about(state.up, degrees);
        state.turn = wrap_degrees(state.turn + degrees);
        state.grip.normal = turn * state.grip.normal;
        state.velocity = state.ground.velocity + turn * (state.velocity - state.ground.velocity);
    }
}

} // namespace

std::optional<Vec3> velocity_below(const MoveContext& context) {
    constexpr float farthest = 100; // m
    const State& state = context.state;
    const std::optional<Hit> hit = context.motor.cast_ray(state.position + DVec3(kit::middle_of(state)),
                                                          state.up * (-farthest * context.tuning.scale()));
    return hit ? std::optional(kit::velocity_at(context, *hit)) : std::nullopt;
}

void follow_hold(MoveContext& context) {
    const bool moves = context.frame_velocity != Vec3(0);
    if (!context.hold_velocity) {
        if (moves) {
            come_round(context);
        }
        return;
    }
    State& state = context.state;
    const Vec3 held = *context.hold_velocity;
    if (context.grip_has(Trait::on_rope)) {
        // It lets the body lag far behind its anchor.
        state.ground.velocity = suits(held, state.velocity) ? held : state.ground.velocity;
        return;
    }
    state.ground.velocity = held;
    const bool holds_a_body = state.grip.move != 0 && !context.grip_has(Trait::on_line);
    if (holds_a_body && state.move_time > context.dt && (moves || held != Vec3(0))) {
        kit::pull_on_grip(context, held * -context.tuning[parameters::mass]);
        turn_with_hold(context);
    }
}

} // namespace gambol::detail
