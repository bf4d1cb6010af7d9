#include <gambol/moves/context.hpp>

namespace gambol::built_in::fly {
namespace {

using namespace kit;

constexpr Toggle switched_on{"fly.enabled", false, "Whether a body on limbs can fly."};
constexpr Choice button = button_choice("fly.button", Button::grapple, "The button that starts and ends a flight.");
constexpr Number speed{"fly.speed", 7, "m/s", {0.1F, 1000}, "The speed of flight, unless the stance has its own."};
constexpr Number response{"fly.response", 4, "1/s", {0.1F, 1000}, "How quickly the velocity follows the input."};
constexpr Number bank{"fly.bank", 25, "degrees", {0, 90}, "How far it leans into sideways flight."};

/// Upright while it hovers, and head first along the view at speed.
void take_attitude(MoveContext& context, const Vec3& forward, const Vec3& right) {
    constexpr float turning_rate = 8; // 1/s
    State& state = context.state;
    const auto share_along = [&](const Vec3& axis) {
        return std::clamp(glm::dot(state.velocity, axis) / context.tuning[speed], -1.0F, 1.0F);
    };
    const Quat target = turn_about({0, 0, 1}, -context.tuning[bank] * share_along(right)) *
                        look_rotation(0, (state.look.pitch - 90) * std::max(share_along(forward), 0.0F));
    state.attitude = mix_rotations(context.motor.measures().attitude, target, smoothing(turning_rate, context.dt));
}

class Fly final : public Move {
public:
    Fly()
        : Move({.name = moves::fly,
                .enabled = &switched_on,
                .parameters = {&button, &speed, &response, &bank},
                .traits = Trait::flying | Trait::owns_gravity | Trait::needs_limbs,
                .entries = {{Trait::any, 160}},
                .pose = PoseKind::fly,
                .hint = {.label = "Fly, on and off", .choice = &button}}) {}

    void upkeep(MoveContext& context) const override {
        if (context.is_active() && !context.pressed(chosen_button(context, button))) {
            use_jump_press(context);
        }
    }

    [[nodiscard]] bool can_start(const MoveContext& context) const override {

        if (!context.pressed(chosen_button(context, button))) {
            return context.refuse("its button is not pressed");
        }
        if (!can_surface(context)) {
            return context.refuse("burrowing under an obstacle");
        }
        return context.state.crushed_by == no_body || context.refuse(reasons::crushed);
    }

    void start(MoveContext& context) const override {
        const float take_off_speed = context.scaled(2); // m/s
        State& state = context.state;
        state.velocity += state.up * (state.grounded() ? take_off_speed : 0);
        context.use(chosen_button(context, button));
        use_jump_press(context);
        context.leave_ground();
        context.emit(events::fly);
    }

    void update(MoveContext& context) const override {
        State& state = context.state;
        const Vec3 ahead = ahead_of(state);
        const Vec3 forward = view_rotation(state, state.look) * Vec3(0, 0, -1);
        const Vec3 right = glm::cross(ahead, state.up);
        const float climb = (context.held(Button::jump) ? 1.0F : 0.0F) - (context.held(Button::crouch) ? 1.0F : 0.0F);
        const Vec3 wish =
            forward * glm::dot(context.wish, ahead) + right * glm::dot(context.wish, right) + state.up * climb;
        const Vec3 target = limit_length(wish, 1.0F) * (full_speed(context, speed, speed) * state.controls.speed_scale);
        const float rate = context.tuning[response];
        const Vec3 change = (target - state.velocity) * smoothing(rate, context.dt);
        context.drive(state.velocity + change, target * context.dt - change / rate);
        context.motor.use_legs(LegUse::tucked);
        face(context, ahead);
        take_attitude(context, forward, right);
    }

    [[nodiscard]] bool finished(const MoveContext& context) const override {
        return context.state.grounded() || context.pressed(chosen_button(context, button));
    }

    void stop(MoveContext& context) const override {
        context.use(chosen_button(context, button));
        // It rights itself in step with the change of stance, which has yet to start.
        context.state.attitude = context.motor.measures().attitude;
    }
};

} // namespace

std::shared_ptr<const Ability> make() {
    return std::make_shared<Fly>();
}

} // namespace gambol::built_in::fly
