#include <gambol/moves/context.hpp>

namespace gambol::built_in::hook_pull {
namespace {

using namespace kit;

constexpr Toggle switched_on{"hook_pull.enabled", false, "Whether `grapple` pulls it to hook points."};
constexpr Number top_speed{"hook_pull.speed", 30, "m/s", {1, 1000}, "The fastest that it is pulled."};
constexpr Number exit_speed{
    "hook_pull.exit_speed", 11, "m/s", {1, 1000}, "Its speed as it passes the hook, however far it came."};
constexpr Number start_time{"hook_pull.start_time", 0.2F, "s", {0.001F, 10}, "The time from rest to the full speed."};
constexpr Number braking_distance{"hook_pull.braking_distance",
                                  7,
                                  "m",
                                  {0.01F, 1000},
                                  "The distance in which it slows from the full speed to the exit speed."};

/// It lets go when its axis is this near (m), before it can hit what the hook is mounted on.
constexpr float release_distance = 0.45F;
/// Held to less than this share of the exit speed, it has met something.
constexpr float stalled_share = 0.2F;

float exit_speed_of(const MoveContext& context) {
    return std::min(context.tuning[exit_speed], context.tuning[top_speed]);
}

/// The fastest that it may go with `distance` left to the release.
float speed_limit(const MoveContext& context, float distance) {
    const float low = exit_speed_of(context);
    const float high = context.tuning[top_speed];
    return std::sqrt(low * low +
                     (high * high - low * low) * std::min(distance / context.tuning[braking_distance], 1.0F));
}

/// The eye has a clear line, but the feet may not. This is the least climb from `direct` that takes them over.
Vec3 way_over(const MoveContext& context, const Vec3& direct, float length) {
    constexpr float farthest = 6; // Metres.
    constexpr float step = 6;     // Degrees.
    constexpr int steps = 13;
    const State& state = context.state;
    const Vec3 upward = direction_or(flatten(state.up, direct), Vec3(0));
    for (int i = 0; i < steps && length > 0 && upward != Vec3(0); ++i) {
        const Vec3 way = turn_about(glm::cross(direct, upward), step * static_cast<float>(i)) * direct;
        if (!sweep_foot(context, 1, way * std::min(length, farthest))) {
            return way;
        }
    }
    return direct;
}

std::optional<Hook> pressed_hook(const MoveContext& context) {
    return context.pressed(Button::grapple) ? choose_hook(context.tuning, context.world, context.state) : std::nullopt;
}

class HookPull final : public Move {
public:
    HookPull()
        : Move({.name = moves::hook_pull,
                .enabled = &switched_on,
                .parameters = {&parameters::hook_range, &parameters::hook_angle, &top_speed, &exit_speed, &start_time,
                               &braking_distance},
                .traits = Trait::on_rope | Trait::keeps_momentum,
                .entries = {{Trait::free | Trait::sliding | Trait::launched | Trait::on_wall, 70}},
                .pose = PoseKind::hook_pull,
                .hint = {"Pull to a hook", {Button::grapple}}}) {}

    void upkeep(MoveContext& context) const override {
        if (context.is_active()) {
            hold_jump_back(context);
        }
    }

    [[nodiscard]] bool can_start(const MoveContext& context) const override {
        if (!context.pressed(Button::grapple)) {
            return context.refuse("grapple is not pressed");
        }
        return pressed_hook(context).has_value() ||
               context.refuse("no hook in sight within {} m and {} degrees", context.tuning[parameters::hook_range],
                              context.tuning[parameters::hook_angle]);
    }

    void start(MoveContext& context) const override {
        State& state = context.state;
        const Hook hook = *pressed_hook(context);
        state.grip = {hook.id, state.move, Vec3(hook.position - state.position)};
        state.memory.air_jumps_used = 0;
        context.spend(Button::grapple);
        use_jump_press(context);
        hold_jump_back(context);
        context.emit(events::hook_pull, glm::length(state.grip.point - middle_of(state)), hook.id);
    }

    void update(MoveContext& context) const override {
        State& state = context.state;
        const Tuning& tuning = context.tuning;
        set_crouched(context, false);
        const std::optional<DVec3> hook = locate_hook(context.world, state, state.grip.body,
                                                      state.position + DVec3(state.grip.point), search_reach(context));
        state.grip.point = hook ? Vec3(*hook - state.position) : state.grip.point;
        const Vec3 line = state.grip.point - middle_of(state);
        const float level = std::clamp(glm::dot(state.grip.point, state.up), state.radius,
                                       std::max(state.height - state.radius, state.radius));
        const float length = glm::distance(state.grip.point, state.up * level) - release_distance;
        const Vec3 direction = way_over(context, direction_or(line, Vec3(0)), length);
        // The bend over an edge costs no speed.
        constexpr float bend_cosine = 0.8F;
        float speed = std::max(glm::dot(state.velocity, direction), 0.0F);
        speed = state.move_time > 0 && speed > glm::length(state.velocity) * bend_cosine ? glm::length(state.velocity)
                                                                                         : speed;
        const float longest = tuning[start_time] + tuning[parameters::hook_range] / exit_speed_of(context);
        if (!hook || state.move_time > longest ||
            (state.move_time > tuning[start_time] && speed < exit_speed_of(context) * stalled_share)) {
            state.velocity = limit_length(state.velocity, exit_speed_of(context));
            end_move(context, context.dt);
            return;
        }
        float travel = 0;
        const float left = in_pieces(context.dt, [&](float dt) {
            const float next = std::min(speed + tuning[top_speed] / tuning[start_time] * dt,
                                        speed_limit(context, std::max(length - travel - speed * dt, 0.0F)));
            travel += (std::exchange(speed, next) + next) / 2 * dt;
            return travel < length;
        });
        if (state.grounded() && glm::dot(direction, state.ground.normal) > 0) {
            context.leave_ground();
        }
        context.drive(direction * speed - state.ground.velocity,
                      direction * travel - state.ground.velocity * (context.dt - left));
        face(context, flatten(direction, state.up));
        if (travel >= length) {
            end_move(context, left);
        }
    }

    /// A press at another hook goes straight on to it.
    [[nodiscard]] bool finished(const MoveContext& context) const override {
        const std::optional<Hook> next = pressed_hook(context);
        return next && next->id != context.state.grip.body;
    }
};

} // namespace

std::shared_ptr<const Ability> make() {
    return std::make_shared<HookPull>();
}

} // namespace gambol::built_in::hook_pull
