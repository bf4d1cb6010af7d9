#include <gambol/moves/context.hpp>

#include <numbers>

namespace gambol::built_in::glide {
namespace {

using namespace kit;

constexpr Toggle switched_on{"glide.enabled", false, "Whether aiming in the air glides."};
constexpr Number gravity_share{"glide.gravity_share", 0.2F, "", {0, 1}, "The share of gravity that acts in a glide."};
constexpr Number duration{"glide.duration", 3, "s", {0, 600}, "How long it can glide between landings."};
constexpr Number fall_speed{"glide.fall_speed", 4.6F, "m/s", {0, 1000}, "The fastest that it falls in a glide."};
constexpr Number brake_time{
    "glide.brake_time", 0.15F, "s", {0, 60}, "How long the start of a glide brakes vertical speed."};
constexpr Number half_life{
    "glide.brake_half_life", 1.0F / 60, "s", {0.001F, 10}, "The time in which that brake halves vertical speed."};

constexpr Variable<float> used{"used"};       ///< Seconds since the last refill.
constexpr Variable<float> glide_time{"time"}; ///< Seconds in this glide; 0 when not gliding.
constexpr Variable<bool> jump_rising{
    "jump_rising"}; ///< A jump has not reached its top, so aim that was already held waits.

/// A tick has up to three parts: braking, gliding, and falling once the glide has run out.
Fall glide_through_tick(const MoveContext& context, float time) {
    const State& state = context.state;
    const Tuning& tuning = context.tuning;
    const float gravity = context.gravity * tuning[gravity_share];
    const float cap = std::min(tuning[fall_speed], context.max_fall_speed);
    const float rising = std::max(glm::dot(state.velocity, state.up), -cap);

    const float braking = std::clamp(tuning[brake_time] - context.recall(glide_time), 0.0F, time);
    const float rate = std::numbers::ln2_v<float> / tuning[half_life];
    const float steady = -std::min(gravity / rate, cap);
    const float lost = (rising - steady) * smoothing(rate, braking);

    const Fall gliding = fall(rising - lost, gravity, cap, time - braking);
    const Fall falling = fall(gliding.rising, context.gravity, context.max_fall_speed, context.dt - time);
    return {falling.rising, steady * braking + lost / rate + gliding.rise + falling.rise};
}

bool may_glide(const MoveContext& context, float time_left) {
    const State& state = context.state;
    if (!context.held(Button::aim)) {
        return context.refuse("aim is not held");
    }
    if (state.grounded()) {
        return context.refuse(reasons::on_the_ground);
    }
    if (state.gripping() || context.has(Trait::owns_gravity)) {
        return context.refuse("another move has the body");
    }
    if (context.recall(jump_rising)) {
        return context.refuse("it waits for the top of the jump");
    }
    return time_left > time_tolerance || context.refuse("its {} s are used up", context.tuning[duration]);
}

class Glide final : public Layer {
public:
    Glide()
        : Layer({.name = moves::glide,
                 .enabled = &switched_on,
                 .parameters = {&gravity_share, &duration, &fall_speed, &brake_time, &half_life},
                 .variables = {used, glide_time, jump_rising},
                 .traits = Trait::soft_landing,
                 .pose = PoseKind::glide,
                 .hint = {"Aim, glide", {Button::aim}}}) {}

    [[nodiscard]] std::string_view hindrance(const Tuning& tuning, Trait /*others*/) const override {
        return tuning[duration] > 0 ? "" : "glide.duration is 0";
    }

    void upkeep(MoveContext& context) const override {
        const State& state = context.state;

        if (is_refilled(context) || context.has(Trait::refills_air_moves)) {
            context.remember(used, 0);
        }
        if (!context.allows(moves::glide)) {
            context.remember(glide_time, 0);
        }
        if (context.pressed(Button::aim) || state.grounded() || glm::dot(state.velocity, state.up) <= 0) {
            context.remember(jump_rising, false);
        }
    }

    bool apply(MoveContext& context) const override {
        if (context.has(Trait::refills_air_moves)) {
            context.remember(used, 0);
            context.remember(jump_rising, false);
        }
        // With aim held, the brake would swallow a jump, and the low gravity would make a double jump five times as
        // high.
        if (context.output.has(events::jump) || context.output.has(events::double_jump) ||
            context.output.has(events::wall_jump)) {
            context.remember(jump_rising, true);
        }
        const float left = context.tuning[duration] - context.recall(used);
        if (!may_glide(context, left)) {
            context.remember(glide_time, 0);
            return false;
        }
        if (context.recall(glide_time) == 0) {
            context.emit(events::glide, left);
        }
        const float time = std::min(left, context.dt);
        const Fall exact = glide_through_tick(context, time);
        context.remember(glide_time, context.recall(glide_time) + time);
        context.remember(used, context.recall(used) + time);
        impose(context, exact);
        return true;
    }
};

} // namespace

std::shared_ptr<const Ability> make() {
    return std::make_shared<Glide>();
}

} // namespace gambol::built_in::glide
