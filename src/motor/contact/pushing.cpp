#include "motor/contact/pushing.hpp"

#include <algorithm>

namespace gambol::detail {
namespace {

bool yields(const PlacedBody& placed) {
    const Body& body = placed.body;
    return body.kind == BodyKind::dynamic &&
           (body.inverse_mass > 0 || body.inverse_inertia != std::array{Vec3(0), Vec3(0), Vec3(0)});
}

DVec3 spin_from(const PlacedBody& placed, const DVec3& point, const DVec3& impulse) {
    const DVec3 torque = glm::cross(point - placed.center_of_mass(), impulse);
    const auto& columns = placed.body.inverse_inertia;
    return DVec3(columns[0]) * torque.x + DVec3(columns[1]) * torque.y + DVec3(columns[2]) * torque.z;
}

/// The mass that the body seems to have when pushed at `point` along `direction`. Finite even against a lock.
double mass_at(const PlacedBody& placed, const DVec3& point, const DVec3& direction) {
    constexpr double least_response = 1e-12; // 1/kg
    const DVec3 from_turning = glm::cross(spin_from(placed, point, direction), point - placed.center_of_mass());
    const double freedom = 1 - glm::dot(DVec3(placed.body.locks), direction * direction);
    return 1 / std::max(placed.body.inverse_mass * freedom + glm::dot(from_turning, direction), least_response);
}

/// No more of that mass than the body or the character has. The rest is a lock's, and to force it flings the body
/// aside.
double movable_mass_at(const Mover& mover, const PlacedBody& placed, const DVec3& point, const DVec3& direction) {
    const double own = placed.body.inverse_mass > 0 ? 1.0 / placed.body.inverse_mass : 0;
    return std::min(mass_at(placed, point, direction), std::max(own, mover.settings.mass));
}

/// The gathered copy of the body changes too, so that a second touch in this tick does not push it again.
void give(Mover& mover, PlacedBody& placed, const DVec3& point, const DVec3& impulse) {
    if (impulse == DVec3(0) ||
        !mover.output.impulses.push_back({placed.body.id, placed.body.handle, mover.origin + point, Vec3(impulse)})) {
        return;
    }
    Body& body = placed.body;
    const Vec3 spin(spin_from(placed, point, impulse));
    body.velocity += Vec3(impulse) * body.inverse_mass * (1.0F - body.locks) - glm::cross(spin, body.center_of_mass);
    body.spin += spin;
}

} // namespace

double collide(Mover& mover, const Touch& touch, const DVec3& normal, const DVec3& velocity) {
    if (!touch.moving) {
        return 0;
    }
    PlacedBody& placed = mover.body_of(touch);
    // A level push acts at the height of the centre of mass, so that a crate slides instead of toppling.
    const bool is_level = std::abs(mover.height_of(normal)) < 0.5;
    const DVec3 point = yields(placed) && is_level
                            ? touch.point + mover.up * mover.height_of(placed.center_of_mass() - touch.point)
                            : touch.point;
    const double surface_speed = glm::dot(placed.velocity_at(point), normal);
    const double closing = surface_speed - glm::dot(velocity, normal);
    constexpr double least_closing = 1e-4;
    if (!yields(placed) || closing < least_closing) {
        return surface_speed;
    }
    const double body_mass = mass_at(placed, point, normal);
    const double shared_mass = body_mass * mover.settings.mass / (body_mass + mover.settings.mass);
    // What the body brings is a collision. What the character brings sideways is a push, with a limit of force.
    const double collision = (is_level ? std::clamp(surface_speed, 0.0, closing) : closing) * shared_mass;
    const double push = std::min(closing * shared_mass - collision, mover.push_left);
    mover.push_left -= push;
    give(mover, placed, point, normal * -(collision + push));
    return surface_speed - (collision + push) / body_mass;
}

void hold_off(Mover& mover, const Touch& touch) {
    constexpr double fastest_release = 2; // m/s
    PlacedBody& placed = mover.body_of(touch);
    if (!yields(placed)) {
        return;
    }
    const double release = std::min(-touch.gap / mover.settings.dt, fastest_release);
    const double change = glm::dot(placed.velocity_at(touch.point), touch.normal) + release;
    give(mover, placed, touch.point,
         touch.normal * -(std::max(change, 0.0) * movable_mass_at(mover, placed, touch.point, touch.normal)));
}

void weigh_on(Mover& mover, const Touch& touch) {
    // Rigid-body solvers fling a light body that carries far more than its own weight.
    constexpr double max_load_ratio = 4;
    if (!touch.moving) {
        return;
    }
    PlacedBody& placed = mover.body_of(touch);
    if (yields(placed)) {
        const double load = std::min(mover.settings.mass, max_load_ratio * mass_at(placed, touch.point, mover.up));
        give(mover, placed, touch.point, mover.up * -(load * mover.settings.gravity * mover.settings.dt));
    }
}

} // namespace gambol::detail
