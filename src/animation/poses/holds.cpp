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
    const Vec3 along = glm::cross(y_axis, out_of_wall(cue));
    const auto on_ledge = [&](int index) {
        return Hold{cue.grip + along * (side_of(index) * 1.3F * proportions.shoulder_width) + y_axis * hand_depth,
                    false, along};
    };
    const auto on_ladder = [&](int index) {
        return Hold{ladder_hold(cue, proportions.shoulder_height + std::max(0.8F * proportions.arm - cue.rung, 0.0F),
                                side_of(index) * proportions.shoulder_width, index),
                    false, along};
    };
    using Holds = std::array<std::optional<Hold>, 2>;
    // In shoulder widths to the right, and in arms above the shoulders.
    const auto on_wall = [&](float aside, float up) {
        const Vec3 out = out_of_wall(cue);
        return out * (glm::dot(cue.grip, out) + hand_depth) + along * (aside * proportions.shoulder_width) +
               y_axis * (proportions.shoulder_height + up * proportions.arm);
    };
    switch (cue.pose_kind) {
    case PoseKind::zip_line:
        return {Hold{cue.grip - z_axis * hand_depth, true}, Hold{cue.grip + z_axis * hand_depth, true}};
    case PoseKind::wall_slide:
        return {std::nullopt, Hold{on_wall(0.8F, 0.5F), false, along}};
    case PoseKind::hang:
    case PoseKind::mantle:
        return {on_ledge(0), on_ledge(1)};
    case PoseKind::vault:
        return {on_ledge(0), std::nullopt};
    case PoseKind::ladder:
        return {on_ladder(0), on_ladder(1)};
    case PoseKind::wall_run: {
        // The inner hand brushes the wall ahead.
        const Hold hold{on_wall(0, 0.3F) - flatten(z_axis, out_of_wall(cue)) * (0.72F * proportions.arm)};
        return out_of_wall(cue).x > 0 ? Holds{hold, std::nullopt} : Holds{std::nullopt, hold};
    }
    case PoseKind::wall_climb: {
        const auto pawing = [&](int index) {
            const float phase = cue.stride + 0.5F * static_cast<float>(index);
            return Hold{on_wall(side_of(index), 0.42F + 0.34F * wave(phase)) +
                            out_of_wall(cue) * (0.06F * std::max(wave(phase + 0.25F), 0.0F)),
                        false, along};
        };
        return {pawing(0), pawing(1)};
    }
    default:
        break;
    }
    // Any other grip, such as that of a game's own move: in both hands if it is near, or else along a line from one.
    const Vec3 chest = y_axis * std::min(proportions.shoulder_height, 0.8F * cue.height);
    if (cue.roped || glm::distance(cue.grip, chest) > 2 * proportions.arm) {
        return {std::nullopt, Hold{cue.grip, true}};
    }
    const Vec3 aside = along * (0.4F * proportions.shoulder_width);
    const Vec3 middle = cue.grip + cue.grip_normal * hand_depth;
    return {Hold{middle - aside}, Hold{middle + aside}};
}

} // namespace gambol::animation
