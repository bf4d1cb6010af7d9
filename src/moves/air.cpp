#include "moves/air.hpp"
#include "moves/built_in.hpp"
#include "moves/on_foot.hpp"

namespace gambol::detail {
namespace {

constexpr Number acceleration{"air.acceleration", 12, "m/s²", {0, 10'000}, "How quickly input adds speed in the air."};
constexpr Number control_speed{
    "air.control_speed",
    5,
    "m/s",
    {0, 1000},
    "Input adds speed in its own direction only up to this; it never brakes what is already faster."};
constexpr Toggle surf{"air.surf", false, "Whether slopes too steep to stand on can turn level speed into height."};
constexpr std::array<const Parameter*, 3> declared{&acceleration, &control_speed, &surf};

class Air final : public Move {
public:
    [[nodiscard]] Name name() const override { return moves::air; }
    [[nodiscard]] ParameterList parameters() const override { return declared; }

    [[nodiscard]] bool can_start(const MoveContext& context) const override { return !context.state.grounded(); }

    void update(MoveContext& context) const override {
        set_stance(context, wants_crouch(context));
        steer_and_fall(context);
    }

    [[nodiscard]] bool finished(const MoveContext& context) const override { return context.state.grounded(); }
};

} // namespace

Fall fall(float rising, float gravity, float max_fall_speed, float dt) {
    const float capped = std::max(rising, -max_fall_speed);
    // A layer that brakes a fall turns gravity round.
    const Ramp gain =
        gravity < 0 ? Ramp{gravity * dt, gravity * dt * dt / 2} : ramp(capped + max_fall_speed, gravity, dt);
    return {capped - gain.change, capped * dt - gain.distance};
}

void coast(MoveContext& context) {
    const State& state = context.state;
    const float rising = glm::dot(state.velocity, state.up);
    const Fall vertical = fall(rising, context.gravity, context.max_fall_speed, context.dt);
    const Vec3 level = state.velocity - state.up * rising;
    context.drive(level + state.up * vertical.rising, level * context.dt + state.up * vertical.rise);
    context.motion.ride_slopes = context.tuning[surf];
}

void steer_and_fall(MoveContext& context) {
    State& state = context.state;
    const float effort = glm::length(context.wish) * state.controls.speed_scale;
    const Vec3 direction = direction_or(context.wish, Vec3(0));
    const Ramp steering = ramp(context.tuning[control_speed] * effort - glm::dot(state.velocity, direction),
                               context.tuning[acceleration] * effort, context.dt);
    coast(context);
    state.velocity += direction * steering.change;
    context.motion.travel += direction * steering.distance;
    face(context, context.wish);
}

std::shared_ptr<const Move> make_air() {
    return std::make_shared<Air>();
}

} // namespace gambol::detail
