#include "animation/poses/holds.hpp"

namespace gambol::animation {
namespace {

/// Metres from a surface to the wrist of a hand that lies on it.
constexpr float hand_depth = 0.04F;

} // namespace

Vec3 out_of_wall(const Cue& cue) {
    constexpr float least_lean = 0.3F;
    const Vec3 level = flatten(cue.grip_normal, y_axis);
    return glm::length(level) > least_lean ? glm::normalize(level) : z_axis;
}

Vec3 ladder_hold(const Cue& cue, float height, float aside, int turn) {
    // Each limb skips a rung. It passes to its next in a share of the time that shrinks to nothing at rest.
    const float step = 2 * cue.rung;
    const float offset = 0.5F * static_cast<float>(turn);
    const float steps = (cue.altitude + height) / step + offset;
    const float passing = 0.01F + 0.24F * ease(0, 0.6F, cue.pace);
    const float passed = ease(0.5F - passing, 0.5F + passing, glm::fract(steps));
    const Vec3 out = out_of_wall(cue);
    const float clear = 0.3F * passed * (1 - passed);
    return out * (glm::dot(cue.grip, out) + hand_depth + clear) + glm::cross(y_axis, out) * aside +
           y_axis * ((std::floor(steps) + passed - offset) * step - cue.altitude);
}

std::array<std::optional<Hold>, 2> hand_holds(const Proportions& proportions, const Cue& cue) {
    const auto on_ledge = [&](int index) {
        const Vec3 out = out_of_wall(cue);
        return Hold{cue.grip + glm::cross(y_axis, out) * (side_of(index) * 1.3F * proportions.shoulder_width) +
                    y_axis * hand_depth};
    };
    const auto on_ladder = [&](int index) {
        return Hold{ladder_hold(cue, proportions.shoulder_height + std::max(0.8F * proportions.arm - cue.rung, 0.0F),
                                side_of(index) * proportions.shoulder_width, index)};
    };
    switch (cue.pose_kind) {
    case PoseKind::zip_line:
        return {Hold{cue.grip - z_axis * hand_depth, true}, Hold{cue.grip + z_axis * hand_depth, true}};
    case PoseKind::wall_slide:
        return {std::nullopt, Hold{flatten(cue.grip, y_axis) + out_of_wall(cue) * hand_depth +
                                   y_axis * (proportions.shoulder_height + 0.5F * proportions.arm)}};
    case PoseKind::hang:
    case PoseKind::mantle:
        return {on_ledge(0), on_ledge(1)};
    case PoseKind::vault:
        return {on_ledge(0), std::nullopt};
    case PoseKind::ladder:
        return {on_ladder(0), on_ladder(1)};
    default:
        return {std::nullopt, cue.roped ? std::optional(Hold{cue.grip, true}) : std::nullopt};
    }
}

} // namespace gambol::animation
