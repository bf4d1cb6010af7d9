#include "animation/weight/creature_lean.hpp"

#include "animation/poses/holds.hpp"

namespace gambol::animation {

Quat creature_lean(const Cue& cue) {
    const auto nose_up = [](float degrees) { return about(x_axis, degrees); };
    // Its feet go toward the wall.
    const auto off_wall = [&](float degrees) { return about(glm::cross(y_axis, out_of_wall(cue)), degrees); };
    const float climb = std::atan2(cue.rising, glm::length(flatten(cue.velocity, y_axis)) + 2) / degree;
    switch (cue.pose_kind) {
    case PoseKind::slide:
        return cue.slope * nose_up(22) * about(z_axis, 14);
    case PoseKind::wall_run:
        return off_wall(48);
    case PoseKind::wall_climb:
    case PoseKind::wall_slide:
    case PoseKind::ladder:
    case PoseKind::hang:
        return off_wall(55);
    case PoseKind::vault:
    case PoseKind::mantle:
        return nose_up(35 * ease(0, 1, cue.grip.y));
    case PoseKind::roll:
    case PoseKind::ground_pound:
        return nose_up(-360 * ease(0, 1, cue.progress));
    case PoseKind::corkscrew:
        return nose_up(climb) * about(z_axis, 360 * ease(0, 1, cue.progress));
    case PoseKind::dash:
    case PoseKind::side_spring:
        return about(glm::cross(y_axis, direction_or(flatten(cue.velocity, y_axis), -z_axis)), 20);
    case PoseKind::hook_pull:
    case PoseKind::swing:
    case PoseKind::zip_line:
        return nlerp(no_rotation, arc(y_axis, direction_or(cue.grip - y_axis, y_axis)), 0.5F);
    case PoseKind::air:
    case PoseKind::glide:
    case PoseKind::leap:
    case PoseKind::fly:
    case PoseKind::swim:
        return nose_up(0.35F * climb);
    default:
        return no_rotation;
    }
}

} // namespace gambol::animation
