#include "motor/contact/pushing.hpp"

#include <gambol/world/response.hpp>

#include <algorithm>
#include <array>

namespace gambol::detail {
namespace {

double mass_at(const PlacedBody& placed, const DVec3& point, const DVec3& direction) {
    return seeming_mass(placed.body, point - placed.center_of_mass(), direction);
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
    const Vec3 spin(spin_from(body, point - placed.center_of_mass(), impulse));
    body.velocity += Vec3(impulse) * body.inverse_mass * (1.0F - body.locks) - glm::cross(spin, body.center_of_mass);
    body.spin += spin;
}

/// The share of a difference in speed along `direction` that the character makes up, when the two come to one speed.
double share_at(const Mover& mover, const PlacedBody& placed, const DVec3& point, const DVec3& direction) {
    return 1 / (1 + mover.settings.mass / mass_at(placed, point, direction));
}

/// kg m² about `axis`.
double inertia_about(const PlacedBody& placed, const DVec3& axis) {
    const auto& columns = placed.body.inverse_inertia;
    return 1 / glm::dot(DVec3(columns[0]) * axis.x + DVec3(columns[1]) * axis.y + DVec3(columns[2]) * axis.z, axis);
}

/// Sends it on ahead, if the character is moving toward it. Returns whether it is.
bool kick(Mover& mover, PlacedBody& placed) {
    constexpr double lead = 1.25; // Its speed, over the foot's.
    const DVec3 away = direction_or(mover.level(placed.center_of_mass() - mover.feet), DVec3(0));
    const double speed = glm::dot(DVec3(mover.state.velocity), away);
    const double gain = speed * lead - glm::dot(placed.velocity_at(placed.center_of_mass()), away);
    if (speed <= 0) {
        return false;
    }
    const double impulse = std::clamp(gain / placed.body.inverse_mass, 0.0, mover.push_left);
    mover.push_left -= impulse;
    give(mover, placed, placed.center_of_mass(), away * impulse);
    return true;
}

} // namespace

bool yields(const PlacedBody& placed) {
    const Body& body = placed.body;
    return body.kind == BodyKind::dynamic &&
           (body.inverse_mass > 0 || body.inverse_inertia != std::array{Vec3(0), Vec3(0), Vec3(0)});
}

bool is_debris(const Mover& mover, const PlacedBody& placed) {
    constexpr double heaviest = 0.125; // Of the character's mass.
    constexpr double widest = 0.5;     // Its radius of gyration, over the character's radius.
    if (!yields(placed) || placed.body.inverse_mass == 0 || placed.body.locks != Vec3(0)) {
        return false;
    }
    const double mass = 1.0 / placed.body.inverse_mass;
    const double most_inertia = mass * widest * widest * mover.radius() * mover.radius();
    const auto is_small = [&](const DVec3& axis) { return inertia_about(placed, axis) <= most_inertia; };
    return mass <= heaviest * mover.settings.mass &&
           std::ranges::all_of(std::array{placed.axes.x, placed.axes.y, placed.axes.z}, is_small);
}

bool slips_underfoot(Mover& mover, const Touch& touch) {
    const PlacedBody& placed = mover.body_of(touch);
    const auto rolls = [&](const Vec3& way) {
        return firmness(mover, placed, touch.point, DVec3(mover.state.frame * way)) < 1;
    };
    return yields(placed) && (is_debris(mover, placed) || (touch.curved && (rolls({1, 0, 0}) || rolls({0, 0, 1}))));
}

bool can_crush(const Mover& mover, const PlacedBody& placed) {
    return placed.body.inverse_mass * mover.settings.mass < 1;
}

double firmness(const Mover& mover, const PlacedBody& placed, const DVec3& point, const DVec3& direction) {
    return std::min(mass_at(placed, point, direction_or(direction, mover.up)) / mover.settings.mass, 1.0);
}

double turning_share(const Mover& mover, const PlacedBody& placed) {
    const double own = mover.settings.mass * mover.radius() * mover.radius();
    return yields(placed) ? std::min(inertia_about(placed, mover.up) / own, 1.0) : 1;
}

DVec3 ground_velocity_on(Mover& mover, const Touch& touch, const DVec3& point) {
    const PlacedBody& placed = mover.body_of(touch);
    const DVec3 velocity = placed.velocity_at(point);
    if (!yields(placed)) {
        return velocity;
    }
    // On the same body, `keep_up_with` has settled it for this tick.
    return placed.body.id == mover.state.ground.body || slips_underfoot(mover, touch)
               ? DVec3(0)
               : velocity * share_at(mover, placed, point, direction_or(velocity, mover.up));
}

DVec3 keep_up_with(Mover& mover, PlacedBody& placed, const DVec3& point) {
    constexpr double least_slip = 1e-3; // m/s
    const DVec3 slip = placed.velocity_at(point);
    if (glm::length(slip) < least_slip * mover.settings.scale) {
        return slip;
    }
    const DVec3 level = mover.level(slip);

    const DVec3 dragged = level * share_at(mover, placed, point, direction_or(level, mover.up));
    const double rising = mover.height_of(slip);
    const double lifted = rising * share_at(mover, placed, point, mover.up);
    give(mover, placed, point, (dragged + mover.up * std::max(lifted, 0.0)) * -mover.settings.mass);
    // It falls with what drops away under it.
    return dragged +
           mover.up *
               (rising > 0 ? lifted : std::min(lifted, std::max(rising, -mover.settings.gravity * mover.settings.dt)));
}

double collide(Mover& mover, const Touch& touch, const DVec3& normal, const DVec3& velocity) {
    PlacedBody& placed = mover.body_of(touch);
    // A level push acts at the height of the centre of mass, so that a crate slides instead of toppling.
    const bool is_level = std::abs(mover.height_of(normal)) < 0.5;
    const DVec3 point = yields(placed) && is_level
                            ? touch.point + mover.up * mover.height_of(placed.center_of_mass() - touch.point)
                            : touch.point;
    const double surface_speed = glm::dot(placed.velocity_at(point), normal);
    const double closing = surface_speed - glm::dot(velocity, normal);
    constexpr double least_closing = 1e-4;
    if (!yields(placed) || closing < least_closing * mover.settings.scale) {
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
    const double release = std::min(-touch.gap / mover.settings.dt, fastest_release * mover.settings.scale);
    const double change = glm::dot(placed.velocity_at(touch.point), touch.normal) + release;
    give(mover, placed, touch.point,
         touch.normal * -(std::max(change, 0.0) * movable_mass_at(mover, placed, touch.point, touch.normal)));
}

void tread_on(Mover& mover, const Touch& touch) {
    // Rigid-body solvers fling a light body that carries far more than its own weight.
    constexpr double max_load_ratio = 4;
    PlacedBody& placed = mover.body_of(touch);
    if (!touch.moving || !yields(placed) || (is_debris(mover, placed) && kick(mover, placed))) {
        return;
    }
    // Where the feet slip, the load is square to the surface. Straight down, it would roll a ball in under them for
    // ever.
    const DVec3 outward = slips_underfoot(mover, touch) ? touch.normal : mover.up;
    const double load = std::min(mover.settings.mass, max_load_ratio * mass_at(placed, touch.point, outward));
    give(mover, placed, touch.point, outward * -(load * mover.settings.gravity * mover.settings.dt));
}

} // namespace gambol::detail
