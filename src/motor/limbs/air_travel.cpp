#include "motor/contact/air_slide.hpp"
#include "motor/contact/footing.hpp"

#include "motor/limbs/legs.hpp"
#include "motor/limbs/travel.hpp"
#include <gambol/math/spring.hpp>

namespace gambol::detail {
namespace {

/// The velocities that a slide leaves.
struct Slid {
    DVec3 flying;  ///< After all that it met.
    DVec3 landing; ///< After walls and roofs alone, since a landing deals with floors itself.
};

Slid slide_in_air(LimbBody& body, const DVec3& whole_path, const Motion& motion) {
    Mover& mover = body.mover;
    AirSlide slide(mover, whole_path, motion.ride_slopes);
    Planes floors;
    const auto is_floor = [&](const Touch& touch) { return mover.is_walkable(touch.normal); };
    const auto takes_speed = [&](const Touch& touch) {
        if (!is_floor(touch) || body.leg_use == LegUse::tucked) {
            return true;
        }
        floors.push_back({touch.normal, glm::dot(mover.body_of(touch).velocity_at(touch.point), touch.normal)});
        return false;
    };
    do {
        mover.report_touches();
        slide.meet(takes_speed, std::ranges::any_of(mover.touches, is_floor));
    } while (slide.advance());
    return {nearest_allowed(slide.velocity(), floors).value_or(slide.velocity()), slide.velocity()};
}

/// `late` is the seconds since the feet touched, in which the torso has fallen freely instead of on its springs.
void land(LimbBody& body, const Footing& ground, const Feet& feet, const DVec3& velocity, double late) {
    Mover& mover = body.mover;
    State& state = body.state;
    const DVec3 impact_velocity = velocity + mover.up * (mover.settings.gravity * late);
    stand_on(body, ground, feet);
    const DVec3 along = touch_down(mover, ground.touch, ground.normal, impact_velocity, impact_velocity);
    const DVec3 own = impact_velocity - DVec3(state.ground.velocity);

    const double sinking = mover.height_of(own - along);
    const DampedSpring spring = DampedSpring{0, sinking}.after(late, body.leg_rate());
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
    const Slid slid = slide_in_air(body, path, motion);
    const DVec3& velocity = slid.landing;
    state.velocity = Vec3(slid.flying);
    state.memory.limbs.rise_speed = 0;

    const double rise = body.center_height() - first_height;
    const double reach = dangling_speed * mover.settings.scale * mover.settings.dt;
    const double length = std::clamp(body.hang(), first_length - reach, first_length + reach + std::max(rise, 0.0));
    const double dangling = body.center_height() - length;
    const double carried = body.sole + rise;
    const Feet feet = find_feet(body, dangling - stance_radius(body), false);
    body.sole = dangling;
    for (const std::optional<Footing>& foot : {feet.each[0], feet.each[1], feet.between}) {
        body.sole = foot ? std::max(body.sole, foot->height) : body.sole;
    }
    state.stepped += std::abs(body.sole - carried) > mover.tolerance.seam ? body.sole - carried : 0;
    if (body.leg_use == LegUse::tucked) {
        return;
    }
    const auto approach_speed = [&](const Footing& footing) {
        const DVec3 relative = velocity - mover.body_of(footing.touch).velocity_at(footing.touch.point);
        return -glm::dot(relative, footing.normal) / mover.height_of(footing.normal);
    };
    const double least_leaving_speed = 1e-3 * mover.settings.scale; // m/s
    const auto stairs_rise_faster = [&](const Footing& footing) {
        const double look = 0.7 * body.scale;
        const DVec3 relative = velocity - mover.body_of(footing.touch).velocity_at(footing.touch.point);
        const DVec3 level = mover.level(relative);
        return rise_ahead(body, footing.normal, direction_or(level, DVec3(0)) * look) * glm::length(level) >
               mover.height_of(relative) * look;
    };
    const Footing* best = feet.best();
    if (best != nullptr && best->height >= dangling - mover.tolerance.touch &&
        (approach_speed(*best) > -least_leaving_speed || body.leg_use == LegUse::reaching ||
         stairs_rise_faster(*best))) {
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
