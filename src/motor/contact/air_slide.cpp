#include "motor/contact/air_slide.hpp"

#include "motor/contact/footing.hpp"

namespace gambol::detail {

bool AirSlide::clip(const Barriers& stops, const DVec3& base, bool may_rise) {
    const auto ceiling_for = [&](const DVec3& vector) {
        return may_rise ? std::nullopt : std::optional(Plane{-mover_.up, -std::max(mover_.height_of(vector), 0.0)});
    };
    slider_.meet(barriers_);
    slider_.path = barriers_.clip_path(slider_.path, ceiling_for(slider_.path));
    const DVec3 before = slider_.velocity - base;
    const DVec3 after = stops.clip_velocity(before, ceiling_for(before));
    slider_.velocity = after + base;
    return after != before;
}

bool AirSlide::advance() {
    // Each surface met takes one. Running out stops the body for the rest of the tick.
    constexpr int most_slides = 16;
    const DVec3 correction = barriers_.correction(whole_path_);
    barriers_ = Barriers(mover_.tolerance);
    const double fraction = mover_.advance(slider_.path + correction);
    if (arrived_) {
        return false;
    }
    arrived_ = fraction >= 1;
    slider_.advance(fraction);
    time_left_ *= 1 - fraction;
    return ++slides_ < most_slides && !(arrived_ && mover_.touches.empty());
}

DVec3 touch_down(Mover& mover, const Touch& touch, const DVec3& normal, const DVec3& impact_velocity,
                 const DVec3& velocity) {
    State& state = mover.state;
    collide(mover, touch, normal, impact_velocity);
    const DVec3 ground_velocity(state.ground.velocity);
    const double impact = std::max(glm::dot(ground_velocity - impact_velocity, normal), 0.0);
    // Put down on the ground, it has not fallen there.
    const double settling_speed = mover.settings.gravity * mover.settings.dt + 0.5 * mover.settings.scale; // m/s
    if (state.memory.arriving == 0 || impact > settling_speed) {
        mover.output.events.push_back({events::land, static_cast<float>(impact), state.ground.body});
    }
    const DVec3 level = mover.level(velocity - ground_velocity);
    const DVec3 along =
        limit_length(onto_plane(level, normal, mover.up),
                     std::max(glm::length(level), std::min(glm::length(impact_velocity - ground_velocity),
                                                           glm::length(velocity - ground_velocity))));
    state.velocity = Vec3(along + ground_velocity);
    return along;
}

} // namespace gambol::detail
