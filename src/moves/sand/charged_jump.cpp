#include <gambol/moves/context.hpp>

namespace gambol::built_in::charged_jump {
namespace {

using namespace kit;

constexpr Toggle switched_on{"charged_jump.enabled", false,
                             "Whether holding jump charges one, in place of the jump from the ground."};
constexpr Number charge_time{"charged_jump.charge_time", 2, "s", {0.01F, 60}, "How long a full charge takes."};
constexpr CurveParameter height{
    "charged_jump.height", {{0, 1.5F}, {1, 8}}, "m by charge", {0, 1000}, "How high the feet rise from rest."};
constexpr CurveParameter sprint_height{
    "charged_jump.sprint_height", {{0, 2}, {1, 12}}, "m by charge", {0, 1000}, "The same while sprint is held."};
constexpr CurveParameter speed_gain{
    "charged_jump.speed_gain", {{0, 1}, {22, 1.5F}}, "factor by m/s", {0, 100}, "Scales the height by the speed."};
constexpr Number least_lift{
    "charged_jump.least_lift", -10, "m/s", {-1000, 0}, "The most that a falling slope takes from the take-off speed."};
constexpr Number most_lift{
    "charged_jump.most_lift", 30, "m/s", {0, 1000}, "The most that a rising slope adds to the take-off speed."};
constexpr Number coyote_time{
    "charged_jump.coyote_time", 0.15F, "s", {0, 2}, "How long after running off a ledge a release still jumps."};
constexpr Number buffer_time{"charged_jump.buffer_time",
                             0.1F,
                             "s",
                             {0, 2},
                             "How long before landing a release still jumps, unless the plain jump is on too."};

void charge_up(MoveContext& context) {
    float& charge = context.state.memory.charge;
    if (charge >= 1) {
        return;
    }
    const float time = context.tuning[charge_time];
    charge += context.dt / time;
    if ((1 - charge) * time <= time_tolerance) {
        charge = 1;
        context.emit(events::full_charge);
    }
}

bool may_take_off(const MoveContext& context) {
    const State& state = context.state;
    return state.memory.coyote_time > 0 && state.crushed_by == no_body && !context.jump_waits &&
           !context.has(Trait::diving) && can_surface(context);
}

void take_off(MoveContext& context, float charge) {
    State& state = context.state;
    const Tuning& tuning = context.tuning;
    const Vec3 own = context.own_velocity();
    const float climb = state.grounded() ? glm::dot(own, state.up) : 0;
    const Vec3 level = flatten(own, state.up);
    const float rise = tuning[context.sprinting ? sprint_height : height](charge) *
                       tuning[speed_gain](glm::length(level + state.up * climb)) * state.controls.jump_scale;
    const float speed =
        std::sqrt(2 * tuning[parameters::gravity] * rise) + std::clamp(climb, tuning[least_lift], tuning[most_lift]);
    state.velocity = level + state.up * speed;
    use_jump_press(context);
    report_jump(context, speed, state.ground.body);
    if (charge >= 1) {
        context.emit(events::full_jump, speed, state.ground.body);
    }
    context.leave_ground();
}

class ChargedJump final : public Layer {
public:
    ChargedJump()
        : Layer({.name = moves::charged_jump,
                 .enabled = &switched_on,
                 .parameters = {&charge_time, &height, &sprint_height, &speed_gain, &least_lift, &most_lift,
                                &coyote_time, &buffer_time},
                 .hint = {"Charge; let go to leap", {Button::jump}}}) {}

    void upkeep(MoveContext& context) const override {
        SharedMemory& memory = context.state.memory;
        if (!context.allows(moves::charged_jump)) {
            memory.charge = 0;
            return;
        }
        if (context.allows(moves::jump) && context.state.grounded() &&
            !(context.held(Button::crouch) && context.allows(moves::bullet_jump))) {
            // The plain jump must not see the press, but a bullet jump may have it.
            use_jump_press(context);
        }
        if (context.state.grounded()) {
            memory.coyote_time = context.tuning[coyote_time] + time_tolerance;
        }
    }

    bool apply(MoveContext& context) const override {
        if (context.held(Button::jump)) {
            charge_up(context);
            return true;
        }
        SharedMemory& memory = context.state.memory;
        if (memory.charge == 0) {
            return context.refuse("jump is not held");
        }
        if (may_take_off(context)) {
            take_off(context, std::exchange(memory.charge, 0.0F));
            return true;
        }
        if (context.released(Button::jump) && !context.allows(moves::jump)) {
            memory.jump_buffer = context.tuning[buffer_time] + time_tolerance;
        }
        memory.charge = memory.jump_buffer > 0 ? memory.charge : 0;
        return context.refuse("let go where it cannot take off");
    }
};

} // namespace

std::shared_ptr<const Ability> make() {
    return std::make_shared<ChargedJump>();
}

} // namespace gambol::built_in::charged_jump
