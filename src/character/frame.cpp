#include "character/frame.hpp"

#include <gambol/moves/context.hpp>

namespace gambol::detail {

std::optional<Vec3> velocity_below(const MoveContext& context) {
    constexpr float farthest = 100; // m
    const State& state = context.state;
    const std::optional<Hit> hit = context.motor.cast_ray(state.position + DVec3(kit::middle_of(state)),
                                                          state.up * (-farthest * context.tuning.scale()));
    return hit ? std::optional(kit::velocity_at(context, *hit)) : std::nullopt;
}

void follow_hold(MoveContext& context) {
    // After longer than a jump, the frame comes round to what is below, or a flight off a lift would drift for ever.
    constexpr float longest_jump = 1;    // s
    constexpr float rate = 2;            // 1/s
    constexpr float least_speed = 0.01F; // m/s
    State& state = context.state;
    if (const std::optional<Vec3>& held = context.hold_velocity) {
        // A rope lets the body lag far behind its anchor.
        if (!context.grip_has(Trait::on_rope) || suits(*held, state.velocity)) {
            state.ground.velocity = *held;
        }
        if (!context.grip_has(Trait::on_rope) && state.move_time > context.dt && *held != Vec3(0)) {
            kit::pull_on_grip(context, *held * -context.tuning[parameters::mass]);
        }
    } else if (context.frame_velocity != Vec3(0) && state.air_time > longest_jump) {
        const Vec3 below = velocity_below(context).value_or(Vec3(0));
        const bool arrives = glm::length(below) < least_speed * context.tuning.scale();
        state.ground.velocity += (below - state.ground.velocity) * (arrives ? 1 : smoothing(rate, context.dt));
    }
}

} // namespace gambol::detail
