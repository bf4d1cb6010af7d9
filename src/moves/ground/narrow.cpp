#include <gambol/moves/context.hpp>

namespace gambol::built_in::narrow {
namespace {

using namespace kit;

constexpr Toggle switched_on{"narrow.enabled", false, "Whether a body on limbs balances along pipes and beams."};
constexpr Number speed{"narrow.speed", 2, "m/s", {0, 100}, "The speed along a beam, unless the stance has its own."};
constexpr Number leave_angle{
    "narrow.leave_angle", 60, "degrees", {0, 90}, "Input further than this from a beam's line steps off it."};

/// How quickly (1/s) the feet find the middle of a beam.
constexpr float centring_rate = 12;

std::optional<Beam> beam_underfoot(const MoveContext& context) {
    const bool may_be = context.state.grounded() && (context.is_active() || context.motor.measures().is_foot_missing);
    return may_be ? context.motor.beam() : std::nullopt;
}

/// Whether the input keeps to the beam's line, or there is none.
bool follows(const MoveContext& context, const Beam& beam) {
    return std::abs(glm::dot(context.wish, beam.along)) >=
           glm::length(context.wish) * portable::cos(context.tuning[leave_angle]);
}

class Narrow final : public Move {
public:
    Narrow()
        : Move({.name = moves::narrow,
                .enabled = &switched_on,
                .parameters = {&speed, &leave_angle},
                .traits = Trait::balancing | Trait::needs_limbs,
                .entries = {{Trait::on_foot, 80}},
                .pose = PoseKind::balance}) {}

    [[nodiscard]] bool can_start(const MoveContext& context) const override {
        const std::optional<Beam> beam = beam_underfoot(context);
        if (!beam) {
            return context.refuse("no beam underfoot");
        }
        return follows(context, *beam) ||
               context.refuse("steering more than {} degrees off the beam", context.tuning[leave_angle]);
    }

    void update(MoveContext& context) const override {
        set_crouched(context, must_crouch(context));
        const Vec3 wish = context.wish;
        const std::optional<Beam> beam = beam_underfoot(context);
        const bool stays_on = beam && follows(context, *beam);
        if (stays_on) {
            context.wish = beam->along * std::copysign(glm::length(wish), glm::dot(wish, beam->along));
            // It keeps none of the speed across the beam that it came with.
            const Vec3 across = glm::cross(beam->along, context.state.up);
            context.drive(flatten(context.own_velocity(), across), Vec3(0));
        }
        walk_toward_wish(context, full_speed(context, speed, speed));
        if (stays_on) {
            context.motion.travel += beam->to_middle * smoothing(centring_rate, context.dt);
        }
        context.wish = wish;
    }

    [[nodiscard]] bool finished(const MoveContext& context) const override { return !beam_underfoot(context); }
};

} // namespace

std::shared_ptr<const Ability> make() {
    return std::make_shared<Narrow>();
}

} // namespace gambol::built_in::narrow
