#include "motor/contact/pushing.hpp"

#include <algorithm>

namespace gambol::detail {
namespace {

bool yields(const PlacedBody& placed) {
    return placed.body.kind == BodyKind::dynamic && placed.body.inverse_mass > 0;
}

DVec3 spin_from(const PlacedBody& placed, const DVec3& point, const DVec3& impulse) {
    const DVec3 torque = glm::cross(point - placed.position, impulse);
    const auto& columns = placed.body.inverse_inertia;
    return DVec3(columns[0]) * torque.x + DVec3(columns[1]) * torque.y + DVec3(columns[2]) * torque.z;
}

/// The mass that the body seems to have when pushed at `point` along `direction`.
double mass_at(const PlacedBody& placed, const DVec3& point, const DVec3& direction) {
    const DVec3 from_turning = glm::cross(spin_from(placed, point, direction), point - placed.position);
    return 1 / (placed.body.inverse_mass + glm::dot(from_turning, direction));
}

/// The gathered copy of the body changes too, so that a second touch in this tick does not push it again.
void give(Mover& mover, PlacedBody& placed, const DVec3& point, const DVec3& impulse) {
    if (impulse == DVec3(0) ||
        !mover.output.impulses.push_back({placed.body.id, placed.body.handle, mover.origin + point, Vec3(impulse)})) {
        return;
    }
    placed.body.velocity += Vec3(impulse) * placed.body.inverse_mass;
    placed.body.spin += Vec3(spin_from(placed, point, impulse));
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
                            ? touch.point + mover.up * mover.height_of(placed.position - touch.point)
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
         touch.normal * -(std::max(change, 0.0) * mass_at(placed, touch.point, touch.normal)));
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
