#include <gambol/moves/context.hpp>

namespace gambol::built_in::air {
namespace {

using namespace kit;

class Air final : public Move {
public:
    Air()
        : Move({.name = moves::air,
                .parameters = {&parameters::air_acceleration, &parameters::air_control_speed, &parameters::bend_rate,
                               &parameters::air_braking, &parameters::fall_gravity, &parameters::apex_gravity,
                               &parameters::apex_speed, &parameters::max_fall_speed, &parameters::crouch_tucks,
                               &parameters::surf, &parameters::surf_control},
                .traits = Trait::falling,
                .entries = {{Trait::any, 4, Transition::When::finished}}}) {}

    [[nodiscard]] bool can_start(const MoveContext& context) const override {
        return !context.state.grounded() || context.refuse(reasons::on_the_ground);
    }

    void update(MoveContext& context) const override {
        if (context.tuning[parameters::crouch_tucks]) {
            context.motor.tuck(height_for(context, wants_crouch(context)));
        } else {
            set_crouched(context, wants_crouch(context));
        }
        steer_and_fall(context);
    }

    [[nodiscard]] bool finished(const MoveContext& context) const override { return context.state.grounded(); }
};

} // namespace

std::shared_ptr<const Ability> make() {
    return std::make_shared<Air>();
}

} // namespace gambol::built_in::air
