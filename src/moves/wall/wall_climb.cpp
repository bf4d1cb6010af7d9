#include <gambol/moves/context.hpp>

namespace gambol::built_in::wall_climb {
namespace {

using namespace kit;

constexpr Toggle switched_on{"wall_climb.enabled", false, "Whether jumping at a wall runs up it."};
constexpr Number least_speed{
    "wall_climb.least_speed", 3, "m/s", {0.01F, 1000}, "Slower than this toward the wall, it is a plain jump."};
constexpr CurveParameter height{"wall_climb.height",
                                Curve{{3, 0.6F}, {7, 1.4F}, {12, 2}},
                                "m by m/s",
                                {0, 1000},
                                "How much higher than its jump it goes, by its speed toward the wall."};
constexpr Number steering{
    "wall_climb.steering", 14, "m/s²", {0, 10'000}, "How quickly input adds speed along the wall, up to a walk."};

/// A jump that comes just after hitting the wall still has the speed that was lost, less this much each second.
constexpr float forgetting = 30;
/// A vault that follows gets the speed of the run-up, less this much for each second on the wall.
constexpr float spending = 12;

/// The speed that the run-up has to spend.
float speed_toward(const MoveContext& context, const Wall& wall) {
    const State& state = context.state;
    const float lost = std::max(context.recall(run_up) - glm::length(flatten(state.velocity, state.up)), 0.0F);
    return lost - glm::dot(state.velocity - velocity_at(context, wall.hit), wall.hit.normal);
}

std::optional<Wall> wall_to_climb(const MoveContext& context) {
    constexpr float facing_cosine = 0.76F; // 40 degrees.
    const State& state = context.state;
    const Vec3 ahead = ahead_of(state);
    const std::optional<Wall> wall =
        find_wall(context, ahead, glm::length(flatten(state.velocity, state.up)) * context.dt);
    if (!wall) {
        return nothing(context, reasons::no_wall, context.tuning[parameters::wall_reach]);
    }
    if (glm::dot(ahead, wall->hit.normal) > -facing_cosine) {
        return nothing(context, "not facing the wall");
    }
    const float speed = speed_toward(context, *wall);
    if (speed < context.tuning[least_speed]) {
        return nothing(context, "speed toward the wall {} m/s, least_speed {} m/s", speed, context.tuning[least_speed]);
    }
    return wall;
}

class WallClimb final : public Move {
public:
    WallClimb()
        : Move({.name = moves::wall_climb,
                .enabled = &switched_on,
                .parameters = {&least_speed, &height, &steering, &parameters::wall_reach, &parameters::wall_lean},
                .variables = {run_up},
                .traits = Trait::on_wall | Trait::up_wall,
                .entries = {{Trait::falling, 20}},
                .pose = PoseKind::wall_climb}) {}

    void upkeep(MoveContext& context) const override {
        const State& state = context.state;
        if (context.has(Trait::walking | Trait::sliding | Trait::falling)) {
            const float speed = glm::length(flatten(context.own_velocity(), state.up));
            context.remember(run_up, std::max(speed, context.recall(run_up) - context.scaled(forgetting) * context.dt));
        } else if (context.has(Trait::standing | Trait::crouching) || (state.gripping() && !context.is_active())) {
            context.remember(run_up, 0);
        }
    }

    /// Only in a jump from the ground, up to just past its top: nothing else has been held or used since.
    [[nodiscard]] bool can_start(const MoveContext& context) const override {
        const float top_speed = context.scaled(3); // m/s
        // Running off a ledge falls faster than that by this time (s).
        constexpr float top_time = 0.25F;
        const State& state = context.state;
        const bool in_jump = glm::dot(state.velocity, state.up) > (state.air_time > top_time ? -top_speed : 0);
        if (context.dt <= 0 || state.grounded() || !in_jump || state.grip.move != 0 ||
            state.memory.air_jumps_used != 0) {
            return context.refuse("only early in a jump from the ground");
        }
        return holds_forward(context) ? wall_to_climb(context).has_value() : context.refuse(reasons::not_forward);
    }

    void start(MoveContext& context) const override {
        State& state = context.state;
        const Wall wall = *wall_to_climb(context);
        const float speed = speed_toward(context, wall);
        const float gained = speed_to_rise(context, context.tuning[height](speed) * state.controls.jump_scale);
        const Vec3 wall_velocity = hold_wall(context, wall);
        const Vec3 own = flatten(state.velocity - wall_velocity, wall.hit.normal);
        const float rising = glm::length(Vec2(std::max(glm::dot(own, state.up), 0.0F), gained));
        state.velocity = wall_velocity + flatten(own, state.up) + state.up * rising;
        context.remember(run_up, speed);
        state.memory.coyote_time = 0;
        context.emit(events::wall_climb, rising, wall.hit.body);
    }

    void update(MoveContext& context) const override {
        State& state = context.state;
        // It was caught from as far off as the run-up would have gone in a tick, and may not be drawn in yet.
        const float gap = -glm::dot(state.grip.point, state.grip.normal) - state.radius;
        const std::optional<Wall> wall =
            follow_wall(context, std::max(gap - context.tuning[parameters::wall_reach], 0.0F));
        if (!wall) {
            return;
        }
        const Vec3 wall_velocity = hold_wall(context, *wall);
        const Vec3 own = flatten(state.velocity - wall_velocity, wall->hit.normal);
        const Vec3 level = flatten(own, state.up);
        const Vec3 wish = flatten(context.wish, wall->hit.normal) * state.controls.speed_scale;
        const Vec3 sideways = direction_or(wish, Vec3(0));
        const Ramp steered =
            ramp(context.tuning[parameters::walk_speed] * glm::length(wish) - glm::dot(level, sideways),
                 context.tuning[steering] * glm::length(wish), context.dt);
        const Fall vertical = fall(glm::dot(own, state.up), context.gravity, context.max_fall_speed, context.dt);
        drive_on_wall(context, *wall, wall_velocity, level + sideways * steered.change + state.up * vertical.rising,
                      level * context.dt + sideways * steered.distance + state.up * vertical.rise);
        face(context, -wall->hit.normal);
        context.remember(run_up, std::max(context.recall(run_up) - context.scaled(spending) * context.dt, 0.0F));
        if (vertical.rising <= 0) {
            end_move(context);
        }
    }

    [[nodiscard]] bool finished(const MoveContext& context) const override {
        const State& state = context.state;
        return state.grounded() || state.memory.on_wall == 0;
    }
};

} // namespace

std::shared_ptr<const Ability> make() {
    return std::make_shared<WallClimb>();
}

} // namespace gambol::built_in::wall_climb
