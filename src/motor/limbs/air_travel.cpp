#include "motor/contact/barriers.hpp"
#include "motor/contact/footing.hpp"
#include "motor/contact/pushing.hpp"
#include "motor/limbs/legs.hpp"
#include "motor/limbs/spring.hpp"
#include "motor/limbs/travel.hpp"

namespace gambol::detail {
namespace {

/// The velocities that a slide leaves.
struct Slid {
    DVec3 flying;  ///< After all that it met.
    DVec3 landing; ///< After walls and roofs alone, since a landing deals with floors itself.
};

Slid slide_hull(LimbBody& body, const DVec3& whole_path, const Motion& motion) {
    constexpr int max_slides = 16;
    Mover& mover = body.mover;
    Slider slider(whole_path, DVec3(body.state.velocity));
    Planes floors;
    bool arrived = false;
    for (int i = 0; i < max_slides && !(arrived && mover.touches.empty()); ++i) {
        Barriers barriers;
        Barriers velocity_barriers;
        bool may_gain_height = motion.ride_slopes;
        mover.report_touches();
        for (const Touch& touch : mover.touches) {
            const bool is_floor = mover.is_walkable(touch.normal);
            may_gain_height = may_gain_height || is_floor;
            barriers.add(touch.normal, touch.gap);
            if (!is_floor || body.leg_use == LegUse::tucked) {
                velocity_barriers.add(touch.normal, touch.gap, collide(mover, touch, touch.normal, slider.velocity));
            } else {
                floors.push_back({touch.normal, glm::dot(mover.body_of(touch).velocity_at(touch.point), touch.normal)});
            }
        }
        const auto ceiling_for = [&](const DVec3& vector) {
            return may_gain_height ? std::nullopt
                                   : std::optional(Plane{-mover.up, -std::max(mover.height_of(vector), 0.0)});
        };
        slider.meet(barriers);
        slider.path = barriers.clip_path(slider.path, ceiling_for(slider.path));
        slider.velocity = velocity_barriers.clip_velocity(slider.velocity, ceiling_for(slider.velocity));
        const double fraction = mover.advance(slider.path + barriers.correction(whole_path));
        if (arrived) {
            break;
        }
        arrived = fraction >= 1;
        slider.advance(fraction);
    }
    return {nearest_allowed(slider.velocity, floors).value_or(slider.velocity), slider.velocity};
}

/// `late` is the seconds since the feet touched, in which the torso has fallen freely instead of on its springs.
void land(LimbBody& body, const Footing& ground, const Feet& feet, const DVec3& velocity, double late) {
    Mover& mover = body.mover;
    State& state = body.state;
    const DVec3 impact_velocity = velocity + mover.up * (mover.settings.gravity * late);
    stand_on(body, ground, feet);
    collide(mover, ground.touch, ground.normal, impact_velocity);
    const DVec3 ground_velocity(state.ground.velocity);
    const DVec3 own = impact_velocity - ground_velocity;
    const double impact = std::max(-glm::dot(own, ground.normal), 0.0);
    mover.output.events.push_back({events::land, static_cast<float>(impact), state.ground.body});
    // The level speed goes on along the ground, so that landing neither slides downhill nor gains speed uphill.
    const DVec3 level = mover.level(own);
    const DVec3 along = direction_or(onto_plane(level, ground.normal, mover.up), DVec3(0)) * glm::length(level);
    state.velocity = Vec3(along + ground_velocity);

    const double sinking = mover.height_of(own - along);
    const LimbSpring spring = LimbSpring{0, sinking}.after(late, body.leg_rate());
    const double fallen = (sinking - mover.settings.gravity * late / 2) * late;
    mover.advance(mover.up * (spring.offset - fallen));
    state.memory.limbs.rise_speed =
        feet.best() != nullptr ? static_cast<float>(spring.speed + mover.height_of(along)) : 0;
}

} // namespace

void travel_in_air(LimbBody& body, const DVec3& path, const Motion& motion) {
    // Legs that are tucked or stretched come back to their length at this speed (m/s).
    constexpr double dangling_speed = 4;
    Mover& mover = body.mover;
    State& state = body.state;
    const double first_height = body.center_height();
    const double first_length = first_height - body.sole;
    const Slid slid = slide_hull(body, path, motion);
    const DVec3& velocity = slid.landing;
    state.velocity = Vec3(slid.flying);
    state.memory.limbs.rise_speed = 0;

    const double rise = body.center_height() - first_height;
    const double reach = dangling_speed * mover.settings.dt;
    const double length = std::clamp(body.hang(), first_length - reach, first_length + reach + std::max(rise, 0.0));
    const double dangling = body.center_height() - length;
    const double carried = body.sole + rise;
    const Feet feet = find_feet(body, dangling - stance_radius(body), false);
    body.sole = dangling;
    for (const std::optional<Footing>& foot : {feet.each[0], feet.each[1], feet.between}) {
        body.sole = foot ? std::max(body.sole, foot->height) : body.sole;
    }
    state.stepped += std::abs(body.sole - carried) > seam_height ? body.sole - carried : 0;
    if (body.leg_use == LegUse::tucked) {
        return;
    }
    const auto approach_speed = [&](const Footing& footing) {
        const DVec3 relative = velocity - mover.body_of(footing.touch).velocity_at(footing.touch.point);
        return -glm::dot(relative, footing.normal) / mover.height_of(footing.normal);
    };
    constexpr double least_leaving_speed = 1e-3; // m/s
    const Footing* best = feet.best();
    if (best != nullptr && best->height >= dangling - touch_distance &&
        (approach_speed(*best) > -least_leaving_speed || body.leg_use == LegUse::reaching)) {
        // Feet that came in from the side have only just touched.
        const double depth = std::max(best->height - dangling, 0.0);
        const bool from_above = approach_speed(*best) * mover.settings.dt > depth;
        body.sole = best->height;
        land(body, *best, feet, velocity, from_above ? depth / approach_speed(*best) : 0);
    } else if (const std::optional<Footing> held = hull_footing(body);
               held && approach_speed(*held) > -least_leaving_speed) {
        land(body, *held, {}, velocity, 0);
    }
}

} // namespace gambol::detail
