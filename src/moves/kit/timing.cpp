#include <gambol/moves/context.hpp>

namespace gambol::kit {

float ordinary_speed(const MoveContext& context) {
    if (must_crouch(context)) {
        return full_speed(context, parameters::crouch_speed, parameters::crouch_speed);
    }
    if (!context.allows(moves::walk)) {
        return 0;
    }
    return full_speed(context, parameters::walk_speed, parameters::sprint_speed);
}

void carry_on(MoveContext& context, float time) {
    run_part(context, time, [&] {
        if (context.state.grounded()) {
            walk_toward_wish(context, ordinary_speed(context));
        } else {
            steer_and_fall(context);
        }
    });
}

} // namespace gambol::kit
