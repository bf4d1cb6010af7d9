#include "motor/contact/pushing.hpp"
#include "motor/geometry/plane_solver.hpp"
#include "motor/limbs/travel.hpp"
#include <gambol/math/spring.hpp>
#include <gambol/motor/parameters.hpp>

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
    mover.keep_in_plane(touches);
    const double dt = mover.settings.dt;
    const double rate = DampedSpring::rate_for(body.tuning[parameters::hull_time]);
    const double eased_share = 1 - portable::exp(-rate * dt);
    Planes eased;
    DVec3 easing{0};
    Planes pressed;
    double deepest = 0;
    for (const Touch& touch : touches) {
        const double depth = give - touch.gap;
        const double lean = glm::length(mover.level(touch.normal));
        if (lean < least_lean || mover.is_walkable(touch.normal) || depth < mover.tolerance.touch) {
            continue;
        }
        const DVec3 normal = mover.level(touch.normal) / lean;
        // What it has just come through does not hurry it on.
        if ((touch.surface.flags & Surface::one_way) != 0 && glm::dot(path, normal) > mover.tolerance.seam) {
            continue;
        }
        if (touch.gap > mover.tolerance.touch) {
            mover.output.contacts.push_back({touch.id, touch.surface, mover.origin + touch.point, Vec3(touch.normal)});
        }
        if (glm::dot(path, normal) > -rest_tolerance * mover.settings.scale) {
            eased.push_back({normal, depth * lean * eased_share});
            easing += normal * (depth * lean * eased_share);
        } else if (const PlacedBody& placed = mover.body_of(touch);
                   !yields(placed) && glm::dot(placed.velocity_at(touch.point), normal) < mover.tolerance.seam / dt) {
            // What is loose or coming on trades momentum with the core instead.
            pressed.push_back({normal, 0});
            deepest = std::max(deepest, depth);
        }
    }
    // The walls of a corner act as one, or they would pass the body back and forth.
    const auto inward_part = [&](const DVec3& vector) {
        return vector - nearest_allowed(vector, pressed).value_or(vector);
    };
    const DVec3 closing = inward_part(DVec3(state.velocity));
    if (const double speed = glm::length(closing); speed > 0) {
        const double damping = 2 * rate * dt * deepest / give;
        const double share = std::min((rate * rate * deepest * dt / speed + damping) / (1 + damping), 1.0);
        state.velocity -= Vec3(closing * share);
        path -= inward_part(path) * share;
    }
    // Facets of one surface must not each push in full. Surfaces that face each other cancel instead.
    const DVec3 least = nearest_allowed(DVec3(0), eased).value_or(easing);
    return path + (length_squared(least) < length_squared(easing) ? least : easing);
}

} // namespace gambol::detail
