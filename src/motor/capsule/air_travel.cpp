#include "motor/capsule/travel.hpp"
#include "motor/contact/air_slide.hpp"
#include "motor/contact/footing.hpp"

#include <algorithm>

namespace gambol::detail {
namespace {

/// The speed at which the body rises past an edge that is under its foot; 0 for any other touch.
double passing_speed(Mover& mover, const Touch& touch, const DVec3& velocity) {
    // Rounding must not put an upright edge under the foot.
    constexpr double least_upward = 1e-4;
    if (touch.on_face || mover.height_of(touch.normal) <= least_upward) {
        return 0;
    }
    return std::max(mover.height_of(velocity - mover.body_of(touch).velocity_at(touch.point)), 0.0);
}

/// Whether an edge only delays a jump for a moment, so that the jump keeps its speed for when it is over.
bool is_clearing(Mover& mover, const Touch& touch, const DVec3& velocity) {
    constexpr double moment = 0.1; // s
    const double speed = passing_speed(mover, touch, velocity);
    return speed > 0 && (mover.is_walkable(touch.normal) || mover.height_of(touch.point - mover.feet) < speed * moment);
}

/// Lifts a body that skims the ground, rising too slowly to clear a step, over that step.
void skim_over_steps(Mover& mover, const DVec3& velocity) {
    const double feet = mover.height_of(mover.feet);
    for (const Touch& touch : mover.touches) {
        if (passing_speed(mover, touch, velocity) > 0 && !is_clearing(mover, touch, velocity) &&
            heads_into(mover, mover.level(velocity), touch) && is_step(mover, touch, feet) &&
            has_floor_beyond(mover, touch)) {
            mover.slide(mover.up * (mover.height_of(touch.point) - feet));
            mover.state.stepped += mover.height_of(mover.feet) - feet;
            return;
        }
    }
}

std::optional<Support> find_landing(Mover& mover, const DVec3& velocity, LegUse legs) {
    std::optional<Support> support = find_support(mover, {.base = mover.height_of(mover.feet)});
    if (!support || legs != LegUse::ordinary) {
        return legs == LegUse::tucked ? std::nullopt : support;
    }
    const Touch& touch = support->touch;
    const DVec3 relative = velocity - mover.body_of(touch).velocity_at(touch.point);
    const bool leaving = glm::dot(relative, support->wedged ? support->normal : touch.normal) > graze_tolerance;
    return leaving || passing_speed(mover, touch, velocity) > 0 ? std::nullopt : support;
}

/// The rest of a landing tick is coasted, not walked, so going up a slope in it costs speed. Going up a step costs only
/// what the fall has added to `level_speed`.
void pay_for_rise(Mover& mover, double rise, double stepped, double level_speed) {
    State& state = mover.state;
    const auto cost_of = [&](double height) {
        return height > mover.tolerance.slop ? 2 * mover.settings.gravity * height : 0;
    };
    const DVec3 own(state.velocity - state.ground.velocity);
    const double cost =
        cost_of(rise - stepped) + std::clamp(length_squared(own) - level_speed * level_speed, 0.0, cost_of(stepped));
    if (cost > 0) {
        const double speed = std::sqrt(std::max(length_squared(own) - cost, 0.0));
        state.velocity = Vec3(direction_or(own, DVec3(0)) * speed) + state.ground.velocity;
    }
}

} // namespace

void travel_in_air(Mover& mover, const DVec3& whole_path, const Motion& motion, LegUse legs) {
    AirSlide slide(mover, whole_path, motion.ride_slopes);
    const DVec3& velocity = slide.velocity();
    const DVec3 first_velocity = velocity;
    // The velocity is that at the end of the tick. This is how much it differs from the tick's mean.
    DVec3 half_change = velocity - DVec3(motion.travel) / mover.settings.dt;
    do {
        if (mover.touches.empty()) {
            continue;
        }
        mover.report_touches();
        const DVec3 lag = half_change * slide.time_left();
        const DVec3 passing = slide.arrived() ? velocity : velocity - lag;
        if (const std::optional<Support> support = find_landing(mover, passing, legs)) {
            mover.state.velocity = Vec3(velocity);
            rest_on(mover, *support);
            mover.feel();
            record_ground(mover, *support);
            touch_down(mover, support->touch, support->normal, velocity - lag * 2.0, DVec3(mover.state.velocity));
            const double landed_at = mover.height_of(mover.feet);
            const double stepped = mover.state.stepped;
            const double level_speed = glm::length(mover.level(velocity - DVec3(mover.state.ground.velocity)));
            walk(mover, slide.path(), motion);
            pay_for_rise(mover, mover.height_of(mover.feet) - landed_at, mover.state.stepped - stepped, level_speed);
            return;
        }
        // A rise that an edge has turned it into is no jump that clears that edge.
        const DVec3 own = mover.height_of(velocity) > mover.height_of(first_velocity) ? first_velocity : passing;
        skim_over_steps(mover, own);
        // Ground that it does not land on, it goes up.
        const auto lifts = [&](const Touch& touch) {
            return mover.is_walkable(touch.normal) && (legs == LegUse::tucked || is_clearing(mover, touch, own));
        };
        if (slide.meet([&](const Touch& touch) { return !is_clearing(mover, touch, own); },
                       std::ranges::any_of(mover.touches, lifts))) {
            half_change = DVec3(0);
        }
    } while (slide.advance());
    mover.state.velocity = Vec3(velocity);
}

} // namespace gambol::detail
