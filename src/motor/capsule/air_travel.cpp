#include "motor/capsule/travel.hpp"
#include "motor/contact/barriers.hpp"
#include "motor/contact/footing.hpp"
#include "motor/contact/pushing.hpp"

#include <algorithm>

namespace gambol::detail {
namespace {

/// Each surface met takes one. Running out stops the body for the rest of the tick.
constexpr int max_air_slides = 16;

/// The speed at which the body rises past an edge that is under its foot; 0 for any other touch.
double passing_speed(Mover& mover, const Touch& touch, const DVec3& velocity) {
    if (touch.on_face || mover.height_of(touch.normal) <= 0) {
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

std::optional<Support> find_landing(Mover& mover, const DVec3& velocity) {
    std::optional<Support> support = find_support(mover, {.base = mover.height_of(mover.feet)});
    if (!support) {
        return std::nullopt;
    }
    const Touch& touch = support->touch;
    const DVec3 relative = velocity - mover.body_of(touch).velocity_at(touch.point);
    const bool leaving = glm::dot(relative, support->wedged ? support->normal : touch.normal) > graze_tolerance;
    return leaving || passing_speed(mover, touch, velocity) > 0 ? std::nullopt : support;
}

void land(Mover& mover, const Support& support, const DVec3& impact_velocity) {
    State& state = mover.state;
    rest_on(mover, support);
    mover.feel();
    record_ground(mover, support);
    collide(mover, support.touch, support.normal, impact_velocity);
    const DVec3 ground_velocity(state.ground.velocity);
    const double impact = std::max(glm::dot(ground_velocity - impact_velocity, support.normal), 0.0);
    mover.output.events.push_back({events::land, static_cast<float>(impact), state.ground.body});
    // The level speed goes on along the ground, so that landing neither slides downhill nor gains speed uphill.
    const DVec3 level = mover.level(DVec3(state.velocity) - ground_velocity);
    const DVec3 along = direction_or(onto_plane(level, support.normal, mover.up), DVec3(0));
    state.velocity = Vec3(along * glm::length(level) + ground_velocity);
}

/// The rest of a landing tick is coasted, not walked, so going up a slope in it costs speed.
void pay_for_rise(Mover& mover, double rise) {
    State& state = mover.state;
    if (rise > slop) {
        const DVec3 own(state.velocity - state.ground.velocity);
        const double speed = std::sqrt(std::max(length_squared(own) - 2 * mover.settings.gravity * rise, 0.0));
        state.velocity = Vec3(direction_or(own, DVec3(0)) * speed) + state.ground.velocity;
    }
}

} // namespace

void travel_in_air(Mover& mover, const DVec3& whole_path, const Motion& motion) {
    Slider slider(whole_path, DVec3(mover.state.velocity));
    DVec3& path = slider.path;
    DVec3& velocity = slider.velocity;
    // The velocity is that at the end of the tick. This is how much it differs from the tick's mean.
    DVec3 half_change = velocity - DVec3(motion.travel) / mover.settings.dt;
    double time_left = 1;
    bool arrived = false;
    for (int i = 0; i < max_air_slides; ++i) {
        Barriers barriers;
        if (!mover.touches.empty()) {
            mover.report_touches();
            if (const std::optional<Support> support =
                    find_landing(mover, arrived ? velocity : velocity - half_change * time_left)) {
                mover.state.velocity = Vec3(velocity);
                land(mover, *support, velocity - half_change * (2 * time_left));
                const auto sloped_height = [&] { return mover.height_of(mover.feet) - mover.state.stepped; };
                const double landed_at = sloped_height();
                walk(mover, path, motion);
                pay_for_rise(mover, sloped_height() - landed_at);
                return;
            }
            skim_over_steps(mover, velocity);
            Barriers velocity_barriers;
            bool may_gain_height = motion.ride_slopes;
            for (const Touch& touch : mover.touches) {
                barriers.add(touch.normal, touch.gap);
                if (is_clearing(mover, touch, velocity)) {

                    may_gain_height = may_gain_height || mover.is_walkable(touch.normal);
                } else {
                    velocity_barriers.add(touch.normal, touch.gap, collide(mover, touch, touch.normal, velocity));
                }
            }
            const auto ceiling_for = [&](const DVec3& vector) {
                return may_gain_height ? std::nullopt
                                       : std::optional(Plane{-mover.up, -std::max(mover.height_of(vector), 0.0)});
            };
            slider.meet(barriers);
            path = barriers.clip_path(path, ceiling_for(path));
            const DVec3 clipped = velocity_barriers.clip_velocity(velocity, ceiling_for(velocity));
            if (clipped != velocity) {
                velocity = clipped;
                half_change = DVec3(0);
            }
        }
        const DVec3 correction = barriers.correction(whole_path);
        if (arrived) {
            mover.advance(correction);
            break;
        }
        const double fraction = mover.advance(path + correction);
        arrived = fraction >= 1;
        slider.advance(fraction);
        time_left *= 1 - fraction;
    }
    mover.state.velocity = Vec3(velocity);
}

} // namespace gambol::detail
