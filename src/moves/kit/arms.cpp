#include <gambol/moves/context.hpp>

namespace gambol::kit {

float hand_radius(const MoveContext& context) {
    return 0.05F * context.motor.measures().scale;
}

float reach_up(const MoveContext& context) {
    const auto [left, right] = context.motor.measures().arms;
    return std::max(left.shoulder.y + left.length, right.shoulder.y + right.length);
}

float hanging_height(const MoveContext& context) {
    constexpr float slack = 0.35F; // Of an arm, for its bend and for the hand.
    return reach_up(context) - slack * reach_out(context);
}

float reach_out(const MoveContext& context) {
    const auto [left, right] = context.motor.measures().arms;
    return std::max(left.length, right.length);
}

float sinking_speed(const MoveContext& context) {
    const State& state = context.state;
    const float with_the_ground = glm::dot(state.velocity, state.up);
    return state.grounded() ? std::max(with_the_ground - context.motor.measures().rise_speed, 0.0F) : 0;
}

bool is_absorbing_a_landing(const MoveContext& context) {
    const float gentle_speed = context.scaled(2.5F); // m/s
    return context.state.grounded() && -context.motor.measures().rise_speed > gentle_speed &&
           sinking_speed(context) > gentle_speed;
}

void recover_arms(MoveContext& context) {
    const State& state = context.state;
    if (state.grounded() || state.move_time > context.tuning[parameters::arm_time]) {
        context.remember(letting_go, false);
    }
}

bool arms_are_free(const MoveContext& context) {
    if (context.recall(letting_go) || context.recall(context.state.grip.move, letting_go)) {
        return context.refuse(reasons::just_failed);
    }
    return context.state.crushed_by == no_body || context.refuse(reasons::crushed);
}

void place_hands(MoveContext& context) {
    const State& state = context.state;
    const float radius = hand_radius(context);
    const Vec3 right = glm::cross(state.up, state.grip.normal);
    for (const Limb limb : {Limb::left_hand, Limb::right_hand}) {
        const Arm arm = context.motor.measures().arms[limb == Limb::left_hand ? 0 : 1];
        // The shoulders lean over the edge, and the hands follow the body along it.
        const Vec3 place = flatten(state.grip.point, right) + right * arm.shoulder.x;
        if (glm::length(flatten(place, state.up)) > arm.length + context.motor.measures().girth) {
            continue;
        }
        if (const auto top = sweep_ball(context, place + state.up * (3 * radius), radius, state.up * (-5 * radius))) {
            context.output.limbs.push_back({limb, {top->body, top->surface, top->point, top->normal}});
        }
    }
}

Stroke pull(float gap, float speed, double rate, float top_speed, float dt) {
    // Stretched no further than this, a damped spring settles at the top speed.
    const double longest = 2 * top_speed / rate;
    const double offset = -std::clamp<double>(gap, -longest, longest);
    // Any faster, and it would overshoot.
    const double safe_speed =
        gap * speed > 0 ? std::clamp<double>(speed, -rate * std::abs(gap), rate * std::abs(gap)) : speed;
    if (std::abs(gap) > longest + top_speed * dt) {
        const double steady = std::copysign(top_speed, gap);
        const double share = 1 - portable::exp(-2 * rate * dt);
        return {static_cast<float>(safe_speed + (steady - safe_speed) * share),
                static_cast<float>(steady * dt - (steady - safe_speed) * share / (2 * rate))};
    }
    const DampedSpring after = DampedSpring{offset, safe_speed}.after(dt, rate);
    return {static_cast<float>(after.speed), static_cast<float>(after.offset - offset)};
}

Stroke steer(float speed, float target, float rate, float dt) {
    const float way = target < speed ? -1 : 1;
    const Ramp change = ramp(std::abs(target - speed), rate, dt);
    return {speed + way * change.change, speed * dt + way * change.distance};
}

} // namespace gambol::kit
