#include <gambol/moves/context.hpp>

namespace gambol::built_in::burrow {
namespace {

using namespace kit;

constexpr Toggle switched_on{"burrow.enabled", false, "Whether it can go under the ground."};
constexpr Number least_time{
    "burrow.least_time", 0.5F, "s", {0, 60}, "How long it stays under after a dive, or a tap of the button."};
constexpr Number speed{"burrow.speed", 1, "", {0, 10}, "Scales the speed under the ground."};

bool on_soft_ground(const State& state) {
    return state.grounded() && (state.ground.surface.flags & Surface::no_burrow) == 0;
}

/// Ground that is itself an obstacle to burrow under must go on holding the body up.
void pass_obstacles(const MoveContext& context) {
    const bool on_obstacle = (context.state.ground.surface.flags & Surface::burrow) != 0;
    context.motor.pass_through(on_obstacle ? 0 : Surface::burrow);
}

class Burrow final : public Move {
public:
    Burrow()
        : Move({.name = moves::burrow,
                .enabled = &switched_on,
                .parameters = {&least_time, &speed},
                .traits = Trait::underground,
                .entries = {{Trait::on_foot, 130}, {Trait::diving, 130, Transition::When::finished}},
                .pose = PoseKind::prone,
                .hint = {"Burrow, held", {Button::dive}}}) {}

    [[nodiscard]] bool can_start(const MoveContext& context) const override {
        if (!on_soft_ground(context.state)) {
            return context.refuse(context.state.grounded() ? "this ground is no_burrow" : reasons::in_the_air);
        }
        return context.held(Button::dive) || context.has(Trait::diving) || context.refuse("dive is not held");
    }

    void start(MoveContext& context) const override {
        grade_landing(context);
        pass_obstacles(context);
        context.emit(events::burrow, glm::length(context.own_velocity()), context.state.ground.body);
    }

    void update(MoveContext& context) const override {
        pass_obstacles(context);
        if (!context.state.grounded()) {
            steer_and_fall(context);
        } else if (context.allows(moves::cruise)) {
            carve_over_ground(context, {.speed = context.tuning[speed]});
        } else {
            walk_toward_wish(context, ordinary_speed(context) * context.tuning[speed]);
        }
    }

    [[nodiscard]] bool finished(const MoveContext& context) const override {
        const bool let_go =
            !context.held(Button::dive) && time_left(context, context.tuning[least_time]) <= time_tolerance;
        return (let_go || !on_soft_ground(context.state)) && can_surface(context);
    }

    void stop(MoveContext& context) const override {
        context.emit(events::surface, glm::length(context.own_velocity()), context.state.ground.body);
    }
};

} // namespace

std::shared_ptr<const Ability> make() {
    return std::make_shared<Burrow>();
}

} // namespace gambol::built_in::burrow
