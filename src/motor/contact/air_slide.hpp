#pragma once

#include "motor/contact/barriers.hpp"
#include "motor/contact/mover.hpp"
#include "motor/contact/pushing.hpp"

// What both motors do in the air: slide along what the body meets, and land.
namespace gambol::detail {

/// Follows a path through the air, one surface at a time: `meet` the mover's touches, then `advance`.
class AirSlide {
public:
    /// With `ride_slopes`, slopes too steep to stand on can turn level speed into height.
    AirSlide(Mover& mover, const DVec3& path, bool ride_slopes)
        : mover_(mover), whole_path_(path), ride_slopes_(ride_slopes), slider_(path, DVec3(mover.state.velocity)),
          barriers_(mover.tolerance) {}

    /// Clips what is left of the path by every touch, and the velocity by those that `takes_speed(touch)` accepts.
    /// Returns whether that changed the velocity.
    template <class TakesSpeed> bool meet(TakesSpeed takes_speed, bool may_rise) {
        Barriers stops(mover_.tolerance);
        const Touch* first = nullptr;
        DVec3 base{0};
        for (const Touch& touch : mover_.touches) {
            barriers_.add(touch.normal, touch.gap);
            if (!takes_speed(touch)) {
                continue;
            }
            if (stops.empty() && !yields(mover_.body_of(touch))) {
                first = &touch;
                base = mover_.body_of(touch).velocity_at(touch.point);
            }
            const double least_speed = collide(mover_, touch, touch.normal, slider_.velocity);
            stops.add(touch.normal, touch.gap, least_speed - glm::dot(base, touch.normal));
        }
        const bool changed = clip(stops, base, may_rise || ride_slopes_);
        if (changed && first != nullptr) {
            // Or steering would take a stop against a wall for speed away from it.
            Vec3& frame = mover_.state.ground.velocity;
            frame += Vec3(first->normal * glm::dot(base - DVec3(frame), first->normal));
        }
        return changed;
    }

    /// Goes on to the next surface. Returns false once the path is done, and the body has settled at its end.
    bool advance();

    [[nodiscard]] const DVec3& path() const { return slider_.path; }
    [[nodiscard]] const DVec3& velocity() const { return slider_.velocity; }
    /// The share of the tick that is left.
    [[nodiscard]] double time_left() const { return time_left_; }
    [[nodiscard]] bool arrived() const { return arrived_; }

private:
    /// `stops` are relative to the velocity `base`, so that it slides on what moves as on what does not.
    bool clip(const Barriers& stops, const DVec3& base, bool may_rise);

    Mover& mover_;
    DVec3 whole_path_;
    bool ride_slopes_;
    Slider slider_;
    Barriers barriers_;
    double time_left_ = 1;
    int slides_ = 0;
    bool arrived_ = false;
};

/// For a body that has just been given its ground, and hit it at `impact_velocity`: sends `land`, and turns the level
/// part of `velocity` along the ground, so that landing neither slides downhill nor gains energy. Returns that.
DVec3 touch_down(Mover& mover, const Touch& touch, const DVec3& normal, const DVec3& impact_velocity,
                 const DVec3& velocity);

} // namespace gambol::detail
