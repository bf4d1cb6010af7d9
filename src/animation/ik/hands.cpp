#include "animation/ik/hands.hpp"

#include "animation/ik/ik.hpp"

namespace gambol::animation {
namespace {

/// Seconds.
constexpr float grab_time = 0.09F;
constexpr float release_time = 0.2F;

/// It stretches for what is still above or ahead of it, and lets go of what it has left behind.
bool can_hold(const Proportions& proportions, const Hold& hold, const Vec3& shoulder) {
    return hold.is_rope || hold.point.y > shoulder.y || hold.point.z < shoulder.z ||
           glm::distance(hold.point, shoulder) < 1.15F * proportions.arm;
}

} // namespace

void Hands::update(const Proportions& proportions, PoseKind pose_kind, const std::array<std::optional<Hold>, 2>& holds,
                   float dt, std::span<Transform> local, std::span<const Transform> model) {
    for (const int index : {0, 1}) {
        const LimbBones& limb = arm_bones[index];
        const Vec3& shoulder = model[proportions.joints[limb.upper]].position;
        const std::optional<Hold>& hold = holds[index];
        const bool holds_on = hold && can_hold(proportions, *hold, shoulder);
        if (holds_on) {
            // The hand keeps its angle to the forearm.
            Quat& wrist = local[proportions.joints[limb.end]].rotation;
            const Quat posed = wrist;
            const float longest = (hold->is_rope ? 0.97F : 0.995F) * proportions.arm;
            reach(proportions, limb, shoulder + limit_length(hold->point - shoulder, longest), no_rotation, local,
                  model);
            wrist = posed;
        }

        Hand& hand = hands_[index];
        const std::optional<PoseKind> holding = holds_on ? std::optional(pose_kind) : std::nullopt;
        if (holding != hand.holding && !fresh_) {
            hand.seconds_left = holds_on ? grab_time : release_time;
        }
        hand.holding = holding;
        const float kept = hand.seconds_left > dt ? 1 - dt / hand.seconds_left : 0;
        hand.weight = glm::mix(holds_on ? 1.0F : 0.0F, hand.weight, kept * kept);
        if (holds_on) {
            hand.hold = *hold;
        }
        hand.seconds_left = std::max(hand.seconds_left - dt, 0.0F);
        for (const int bone : {0, 1}) {
            Quat& rotation = local[proportions.joints[bone == 0 ? limb.upper : limb.lower]].rotation;
            hand.last[bone] = rotation = kept > 0 ? nlerp(rotation, hand.last[bone], kept * kept) : rotation;
        }
    }
    fresh_ = false;
}

} // namespace gambol::animation
