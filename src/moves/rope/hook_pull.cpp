#include <array>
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

/// From the hook, where the feet are to go on their way round something. Zero past the last.
constexpr std::array<Variable<Vec3>, 3> corners{Variable<Vec3>{"corner"}, Variable<Vec3>{"second_corner"},
                                                Variable<Vec3>{"third_corner"}};
constexpr Variable<float> last_speed{"speed"}; ///< At the end of the last tick, before anything brushed it.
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

/// What is left of the way: `first` to the next corner, if there is one, and `last` from there.
struct Legs {
    Vec3 first;
    Vec3 last;

    [[nodiscard]] float length() const { return glm::length(first) + glm::length(last); }
    [[nodiscard]] Vec3 direction_at(float travel) const {
        return direction_or(travel < glm::length(first) ? first : last, Vec3(0));
    }
    [[nodiscard]] Vec3 place_at(float travel) const {
        return limit_length(first, travel) + direction_or(last, Vec3(0)) * std::max(travel - glm::length(first), 0.0F);
    }
};

Legs legs_to(MoveContext& context, const Vec3& hook) {
    const PulledPath path(context);
    // Something may have come into a way that was straight.
    if (context.recall(corners[0]) == Vec3(0)) {
        const HookPath::Corners planned = path.plan(hook).value_or(HookPath::Corners());
        for (std::size_t index = 0; index < planned.size(); ++index) {
            context.remember(corners[index], planned[index] - hook);
        }
    }
    const Vec3 first = context.recall(corners[0]) != Vec3(0) ? hook + context.recall(corners[0]) : Vec3(0);
    return {first, path.last_leg(first, hook)};
}

void pass_corner(MoveContext& context) {
    for (std::size_t index = 0; index < corners.size(); ++index) {
        context.remember(corners[index], index + 1 < corners.size() ? context.recall(corners[index + 1]) : Vec3(0));
    }
}

/// Brings the grip to where the hook is now, and returns the hook's velocity; nothing if it is gone.
std::optional<Vec3> follow_hook(MoveContext& context) {
    // Less than this (m/s) is rounding.
    constexpr float least_speed = 0.05F;
    State& state = context.state;
    const std::optional<DVec3> hook = locate_hook(context.world, state, state.grip.body,
                                                  state.position + DVec3(state.grip.point), search_reach(context));
    if (!hook) {
        return std::nullopt;
    }
    const Vec3 last = std::exchange(state.grip.point, Vec3(*hook - state.position));
    const Vec3 velocity = (state.grip.point - last) / context.dt;
    const auto is_slight = [&](const Vec3& one) { return glm::length(one) < context.scaled(least_speed); };
    context.hold_velocity = is_slight(velocity + context.frame_velocity) ? -context.frame_velocity
                            : is_slight(velocity)                        ? Vec3(0)
                                                                         : velocity;
    return context.hold_velocity;
}

std::optional<Hook> pressed_hook(const MoveContext& context) {
    return context.pressed(Button::grapple)
               ? choose_hook(context.tuning, context.world, context.state, PulledPath(context))
               : std::nullopt;
}

class HookPull final : public Move {
public:
    HookPull()
        : Move({.name = moves::hook_pull,
                .enabled = &switched_on,
                .parameters = {&parameters::hook_range, &parameters::hook_angle, &top_speed, &exit_speed, &start_time,
                               &braking_distance},
                .variables = {corners[0], corners[1], corners[2], last_speed},
                .traits = Trait::on_rope | Trait::keeps_momentum,
                .entries = {{Trait::free | Trait::sliding | Trait::launched | Trait::on_wall | Trait::on_ladder |
                                 Trait::on_line | Trait::swimming,
                             70}},
                .pose = PoseKind::hook_pull,
                .hint = {.label = "Pull to a hook", .buttons = {Button::grapple}, .use = ControlHint::Use::at_hook}}) {}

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
        const std::optional<Vec3> hook_velocity = follow_hook(context);
        const Vec3 carried = hook_velocity.value_or(Vec3(0));
        // The hook has made this tick's move already.
        const Legs legs = legs_to(context, state.grip.point - carried * context.dt);
        const float length = legs.length();
        // Brushing past something costs no speed.
        const Vec3 velocity = state.velocity - carried;
        float speed = std::max(glm::dot(velocity, legs.direction_at(0)), 0.0F);
        speed =
            speed > context.recall(last_speed) * stalled_share ? std::max(speed, context.recall(last_speed)) : speed;
        const float longest = tuning[start_time] + tuning[parameters::hook_range] / exit_speed_of(context);
        if (!hook_velocity || state.move_time > longest ||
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
        const bool turns = legs.first != Vec3(0) && travel >= glm::length(legs.first);
        const Vec3 after = context.recall(corners[1]);
        const Vec3 direction = turns && after != Vec3(0) ? direction_or(after - context.recall(corners[0]), Vec3(0))
                                                         : legs.direction_at(travel);
        if (state.grounded() && glm::dot(direction, state.ground.normal) > 0) {
            context.leave_ground();
        }
        if (turns) {
            pass_corner(context);
        }
        context.remember(last_speed, speed);
        // The tick's travel is straight, so it stops at a corner that it cannot cut, or that another follows.
        const bool cuts = !turns || (after == Vec3(0) && is_free(context, Vec3(0), legs.place_at(travel)));
        context.drive(carried + direction * speed,
                      carried * (context.dt - left) + (cuts ? legs.place_at(travel) : legs.first));
        face(context, flatten(direction, state.up));
        if (cuts && travel >= length) {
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
