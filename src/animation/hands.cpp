#include "animation/hands.hpp"

#include "animation/ik.hpp"

#include <gambol/math/easing.hpp>

namespace gambol::animation {
namespace {

/// Seconds.
constexpr float grab_time = 0.07F;
constexpr float release_time = 0.14F;

} // namespace

void Hands::update(const Build& build, const std::array<std::optional<Hold>, 2>& holds, float dt,
                   std::span<Transform> local, std::span<const Transform> model) {
    for (const int index : {0, 1}) {
        const LimbBones& limb = arm_bones[index];
        const Vec3& shoulder = model[build.joints[limb.upper]].position;
        Hand& hand = hands_[index];
        bool holds_on = false;
        if (const std::optional<Hold>& hold = holds[index]) {
            const Vec3 line = hold->point - shoulder;
            // It stretches for what is still above it, and lets go of what it has left behind.
            holds_on = hold->is_rope || line.y > 0 || glm::length(line) < 1.15F * build.arm;
            hand.reach = holds_on ? limit_length(line, (hold->is_rope ? 0.97F : 0.995F) * build.arm) : hand.reach;
        }
        const float change = fresh_ ? 1 : dt / (holds_on ? grab_time : release_time);
        hand.weight = approach(hand.weight, holds_on ? 1 : 0, change);
        if (hand.weight > 0) {
            const int wrist = build.joints[limb.end];
            const Quat posed = local[wrist].rotation;
            const Vec3 target = glm::mix(model[wrist].position, shoulder + hand.reach, ease(0, 1, hand.weight));
            reach(build, limb, target, no_rotation, local, model);
            // The hand keeps its angle to the forearm.
            local[wrist].rotation = posed;
        }
    }
    fresh_ = false;
}

} // namespace gambol::animation
