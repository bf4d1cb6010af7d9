#include <gambol/moves/context.hpp>

namespace gambol::built_in::dash {

namespace {

using namespace kit;

constexpr Toggle switched_on{"dash.enabled", false, "Whether it dashes."};
constexpr Choice button = button_choice("dash.button", Button::dodge, "The button that dashes.");
constexpr Number distance{"dash.distance", 5, "m", {0, 1000}, "How far a dash goes."};
constexpr Number duration{"dash.duration", 0.18F, "s", {0.01F, 60}, "How long a dash takes."};
constexpr Number exit_share{
    "dash.exit_share", 1, "", {0, 10}, "The most speed that it keeps afterwards, as a share of `ground.walk_speed`."};
constexpr Number cooldown{"dash.cooldown", 0.25F, "s", {0, 60}, "The time from the end of one dash to the next."};
constexpr Count air_dashes{"dash.air_dashes", 1, {0, 100}, "How many dashes it has in the air between landings."};

constexpr Variable<float> wait{"wait", Keep::always};
constexpr Variable<int> air_uses{"air_uses", Keep::always};

/// It sets the velocity once and then keeps it, so walls and shoves act on a dash as on anything else.
class Dash final : public Move {
public:
    Dash()
        : Move({.name = moves::dash,
                .enabled = &switched_on,
                .parameters = {&button, &distance, &duration, &exit_share, &cooldown, &air_dashes},
                .variables = {wait, air_uses},
                .traits = Trait::owns_gravity,
                .entries = {{Trait::free | Trait::down_wall, 45}},
                .pose = PoseKind::dash,
                .hint = {.label = "Dash", .choice = &button}}) {}

    void upkeep(MoveContext& context) const override {
        if (is_refilled(context)) {
            context.remember(air_uses, 0);
        }
        context.remember(wait, std::max(context.recall(wait) - context.dt, 0.0F));
        if (context.is_active() && !finished(context)) {
            context.jump_waits = true;
        }
    }

    [[nodiscard]] bool can_start(const MoveContext& context) const override {
        if (!context.pressed(chosen_button(context, button))) {
            return context.refuse("its button is not pressed");
        }
        if (context.recall(wait) > time_tolerance) {
            return context.refuse("{} s until the next", context.recall(wait));
        }
        return context.state.grounded() || context.recall(air_uses) < context.tuning[air_dashes] ||
               context.refuse("none of {} air dashes left", static_cast<float>(context.tuning[air_dashes]));
    }

    void start(MoveContext& context) const override {
        const State& state = context.state;
        context.use(chosen_button(context, button));
        context.jump_waits = true;
        context.remember(wait, context.tuning[duration] + context.tuning[cooldown]);
        context.remember(air_uses, context.recall(air_uses) + (state.grounded() ? 0 : 1));
        const float speed = context.tuning[distance] / context.tuning[duration] * state.controls.speed_scale;
        const Vec3 direction = direction_or(context.wish, orientation(state) * Vec3(0, 0, -1));
        context.drive(along_ground(state, direction) * speed, Vec3(0));
        context.emit(events::dash, speed);
    }

    void update(MoveContext& context) const override {
        const State& state = context.state;
        const float left = time_left(context, context.tuning[duration]);
        // A ramp must not throw it.
        const Vec3 velocity = state.grounded() ? state.velocity : flatten(state.velocity, state.up);
        context.drive(velocity, velocity * std::min(left, context.dt));
        face(context, flatten(velocity, state.up));
        if (left <= context.dt + time_tolerance) {
            const float pace =
                context.tuning[parameters::walk_speed] * context.tuning[exit_share] * state.controls.speed_scale;
            slow_to(context, pace);
            carry_on(context, context.dt - left);
        }
    }

    [[nodiscard]] bool finished(const MoveContext& context) const override {
        return time_is_up(context, context.tuning[duration]);
    }
};

} // namespace

std::shared_ptr<const Ability> make() {
    return std::make_shared<Dash>();
}

} // namespace gambol::built_in::dash
