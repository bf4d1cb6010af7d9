#include "motor/limbs/limb_motor.hpp"
#include "moves/limbs/limb_moves.hpp"
#include "moves/on_foot.hpp"
#include "moves/refusals.hpp"
#include "moves/stance_speed.hpp"

#include <gambol/math/easing.hpp>

namespace gambol::detail {
namespace {

constexpr Toggle switched_on{"narrow.enabled", false, "Whether a body on limbs balances along pipes and beams."};
constexpr Number speed{"narrow.speed", 2, "m/s", {0, 100}, "The speed along a beam, unless the stance has its own."};
constexpr Number leave_angle{
    "narrow.leave_angle", 60, "degrees", {0, 90}, "Input further than this from a beam's line steps off it."};
constexpr std::array<const Parameter*, 3> declared{&switched_on, &speed, &leave_angle};

/// How quickly (1/s) the feet find the middle of a beam.
constexpr float centring_rate = 12;

std::optional<Beam> beam_underfoot(const MoveContext& context) {
    const bool may_be = context.limbs != nullptr && context.state.grounded() &&
                        (context.state.move == moves::narrow || context.limbs->is_foot_missing());
    return may_be ? context.limbs->beam() : std::nullopt;
}

/// Whether the input keeps to the beam's line, or there is none.
bool follows(const MoveContext& context, const Beam& beam) {
    return std::abs(glm::dot(context.wish, beam.along)) >=
           glm::length(context.wish) * portable::cos(context.tuning[leave_angle]);
}

class Narrow final : public Move {
public:
    [[nodiscard]] Name name() const override { return moves::narrow; }
    [[nodiscard]] ParameterList parameters() const override { return declared; }
    [[nodiscard]] const Toggle* enabled() const override { return &switched_on; }

    [[nodiscard]] bool can_start(const MoveContext& context) const override {
        const std::optional<Beam> beam = beam_underfoot(context);
        if (!beam) {
            return context.refuse(context.limbs == nullptr ? reasons::no_limbs : "no beam underfoot");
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

std::shared_ptr<const Move> make_narrow() {
    return std::make_shared<Narrow>();
}

} // namespace gambol::detail
