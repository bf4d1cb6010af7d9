#include "stage/camera_jump.hpp"

#include "camera/follow.hpp"
#include "camera/parameters.hpp"

#include <algorithm>

namespace gambol::app {
namespace {

/// What is left of `moved` after the nearest share of `travel`: a camera may lag, or stay behind altogether.
DVec3 beyond(const DVec3& moved, const DVec3& travel) {
    const double squared = glm::dot(travel, travel);
    return squared > 0 ? moved - travel * std::clamp(glm::dot(moved, travel) / squared, 0.0, 1.0) : moved;
}

/// The radius on which the view turns. A camera that trails circles a point off the body, so its distance cannot tell.
double orbit_radius(const Profile& profile, const Frame& frame) {
    const State& state = frame.state;
    const CameraKind kind = camera_kind(profile);
    double radius = kind == CameraKind::first_person ? 0 : parameters::camera::distance_for(profile, state.move);
    if (kind == CameraKind::shoulder) {
        radius = std::hypot(radius, profile.tuning[parameters::camera::shoulder_offset]);
    } else if (kind == CameraKind::follow) {
        radius += detail::most_extra_distance(profile.tuning);
    }
    return std::max(glm::distance(frame.view.position, state.position + DVec3(state.up * state.height)), radius);
}

} // namespace

double camera_jump(const Profile& profile, const Frame& before, const Frame& now) {
    if (before.state.teleports != now.state.teleports) {
        return 0;
    }
    const DVec3 up(now.state.up);
    const DVec3 moved = now.view.position - before.view.position;
    const auto beyond_travel = [&](const DVec3& travel) {
        const DVec3 level = flatten(moved, up);
        const DVec3 level_travel = flatten(travel, up);
        return glm::length(beyond(level, level_travel) + beyond(moved - level, travel - level_travel));
    };
    // As the feet land, a head on sprung legs carries on.
    const DVec3 momentum =
        DVec3(before.state.velocity) + up * static_cast<double>(before.state.memory.limbs.rise_speed);
    const double own = std::min(beyond_travel(now.state.position - before.state.position),
                                beyond_travel(momentum * (now.time - before.time)));
    const double cosine = std::min(std::abs(glm::dot(DQuat(before.view.rotation), DQuat(now.view.rotation))), 1.0);
    const double chord = before.view.rotation == now.view.rotation ? 0 : 2 * std::sqrt(1 - cosine * cosine);
    // A body that turns to a new gravity swings its head round too.
    const double tipped = glm::distance(before.state.up, now.state.up) * now.state.height;
    return std::max(own - chord * std::max(orbit_radius(profile, before), orbit_radius(profile, now)) - tipped, 0.0);
}

} // namespace gambol::app
