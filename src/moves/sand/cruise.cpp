#include <gambol/moves/context.hpp>

namespace gambol::built_in::cruise {
namespace {

using namespace kit;

namespace tuned = parameters::cruise;

/// Takes the place of the walk.
class Cruise final : public Move {
public:
    Cruise()
        : Move({.name = moves::cruise,
                .enabled = &tuned::enabled,
                .parameters = {&tuned::build, &tuned::fade, &tuned::brake, &tuned::turn_rate, &tuned::diagonal_rate,
                               &tuned::diagonal_curve, &tuned::turn_curve, &tuned::view_rate, &tuned::slow_turn,
                               &tuned::spot_speed, &tuned::spot_rate},
                .traits = Trait::carving,
                .entries = {{Trait::standing | Trait::walking, 120}}}) {}

    [[nodiscard]] bool can_start(const MoveContext& context) const override {
        const float rest_speed = context.scaled(0.001F); // m/s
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

std::shared_ptr<const Ability> make() {
    return std::make_shared<Cruise>();
}

} // namespace gambol::built_in::cruise
