#include "motor/limbs/parameters.hpp"
#include "motor/limbs/spring.hpp"
#include "motor/limbs/travel.hpp"

namespace gambol::detail {

// The outer `hull.give` of the hull is a spring and damper. Its impulse only ever takes speed away, and the way back
// out is a change of position, so nothing bounces, and a body that presses on a wall is exactly still.
DVec3 cushion(LimbBody& body, DVec3 path) {
    // Floors and roofs are left to the legs.
    constexpr double least_lean = 0.3;
    Mover& mover = body.mover;
    State& state = body.state;
    const double give = body.torso.rounding - body.core.radius;
    Touches touches;
    mover.around.touching(body.core.moved(mover.feet), give, mover.up, touches, {});
    if (touches.empty()) {
        return path;
    }
    const double dt = mover.settings.dt;
    const double rate = LimbSpring::rate_for(body.tuning[parameters::hull_time]);
    const double eased_share = 1 - portable::exp(-rate * dt);
    const DVec3 asked = path;
    DVec3 easing{0};
    for (const Touch& touch : touches) {
        const double depth = give - touch.gap;
        const double lean = glm::length(mover.level(touch.normal));
        if (lean < least_lean || depth < touch_distance) {
            continue;
        }
        const DVec3 normal = mover.level(touch.normal) / lean;
        const PlacedBody& placed = mover.body_of(touch);
        if (touch.gap > touch_distance) {
            mover.output.contacts.push_back(
                {touch.id, placed.body.surface, mover.origin + touch.point, Vec3(touch.normal)});
        }
        if (glm::dot(asked, normal) > -graze_tolerance) {
            easing += normal * (depth * lean * eased_share);
            continue;
        }
        // What moves trades momentum with the core instead.
        const double closing = -glm::dot(DVec3(state.velocity - state.ground.velocity), normal);
        if (closing > 0 && !touch.moving) {
            const double damping = 2 * rate * dt * depth / give;
            const double impulse = std::min((rate * rate * depth * dt + damping * closing) / (1 + damping), closing);
            state.velocity += Vec3(normal * impulse);
            path -= normal * (std::min(glm::dot(path, normal), 0.0) * impulse / closing);
        }
    }
    return path + easing;
}

} // namespace gambol::detail
