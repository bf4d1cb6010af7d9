#include "moves/on_foot.hpp"
#include "moves/refusals.hpp"
#include "moves/sand/built_in.hpp"
#include "moves/sand/carving.hpp"
#include "moves/sand/landing.hpp"

namespace gambol::detail {
namespace {

/// Takes the place of the walk.
class Cruise final : public Move {
public:
    [[nodiscard]] Name name() const override { return moves::cruise; }
    [[nodiscard]] ParameterList parameters() const override { return parameters::cruise::all; }
    [[nodiscard]] const Toggle* enabled() const override { return &parameters::cruise::enabled; }

    [[nodiscard]] bool can_start(const MoveContext& context) const override {
        constexpr float rest_speed = 0.001F; // m/s
        const bool moving = context.wish != Vec3(0) || glm::length(context.own_velocity()) > rest_speed;
        if (!context.state.grounded()) {
            return context.refuse(reasons::in_the_air);
        }
        // A landing passes through it even at rest, to be graded in the tick in which it happens.
        return moving || has_landing_to_grade(context.state) ? may_stand(context) : context.refuse("at rest");
    }

    void start(MoveContext& context) const override { grade_landing(context); }

    void update(MoveContext& context) const override {
        set_crouched(context, false);
        carve_over_ground(context);
    }

    [[nodiscard]] bool finished(const MoveContext& context) const override { return !can_start(context); }
};

} // namespace

std::shared_ptr<const Move> make_cruise() {
    return std::make_shared<Cruise>();
}

} // namespace gambol::detail
