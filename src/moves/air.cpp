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
        const State& state = context.state;
        set_stance(context, wants_crouch(context));
        const float effort = glm::length(context.wish) * state.controls.speed_scale;
        const Vec3 direction = direction_or(context.wish, Vec3(0));
        const Ramp steering = ramp(context.tuning[control_speed] * effort - glm::dot(state.velocity, direction),
                                   context.tuning[acceleration] * effort, context.dt);
        const float rising = glm::dot(state.velocity, state.up);
        const float capped = std::max(rising, -context.max_fall_speed);
        const Ramp falling = ramp(capped + context.max_fall_speed, context.gravity, context.dt);
        const Vec3 velocity = state.velocity + state.up * (capped - rising);
        context.drive(velocity + direction * steering.change - state.up * falling.change,
                      velocity * context.dt + direction * steering.distance - state.up * falling.distance);
        context.motion.ride_slopes = context.tuning[surf];
        face(context, context.wish);
    }

    [[nodiscard]] bool finished(const MoveContext& context) const override { return context.state.grounded(); }
};

} // namespace

std::shared_ptr<const Move> make_air() {
    return std::make_shared<Air>();
}

} // namespace gambol::detail
