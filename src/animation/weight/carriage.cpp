#include "animation/weight/carriage.hpp"

#include "animation/algebra.hpp"
#include "animation/ik/ik.hpp"

namespace gambol::animation {
namespace {

/// Where the ankle goes. One that is out of reach in the air is lifted, or the leg would swing stiffly.
Vec3 warped_ankle(const Proportions& proportions, const Carriage& carriage, int side, const Transform& foot,
                  const Vec3& hip) {
    // No leg opens wider than this, unless its clip does. The rest of a long stride is spent in the air.
    const float along = glm::dot(foot.position - proportions.pelvis, carriage.stride_way);
    const float widest = std::max(0.66F * proportions.leg, std::abs(along));
    Vec3 ankle = foot.position + carriage.stride_way * (std::clamp(along * carriage.stride, -widest, widest) - along);
    if (carriage.stride > 1) {
        const float span = 0.95F * proportions.leg;
        const Vec3 aside = flatten(ankle - hip, y_axis);
        const float lowest = hip.y - std::sqrt(std::max(span * span - glm::dot(aside, aside), 0.25F * span * span));
        ankle.y += std::max(lowest - ankle.y, 0.0F) * ease(0.02F, 0.12F, proportions.clearance(side, foot)) *
                   ease(0, 0.1F, widest - std::abs(along)) * ease(1, 1.2F, carriage.stride);
    }
    return ankle;
}

} // namespace

void carry(const Proportions& proportions, const Carriage& carriage, std::span<Transform> local,
           std::span<Transform> model, std::span<Transform> scratch) {
    const Humanoid& joints = proportions.joints;
    const Skeleton& skeleton = proportions.skeleton;
    const float lean = glm::length(carriage.lean);
    const Vec3 way = direction_or(carriage.lean, -z_axis);
    const Vec3 axis = glm::cross(y_axis, way);
    const std::array feet{model[joints[Bone::left_foot]], model[joints[Bone::right_foot]]};
    if (!proportions.loose.empty()) {
        std::ranges::copy(model, scratch.begin());
    }
    const auto turn = [&](Bone bone, const Quat& rotation) {
        const Quat& posed = model[proportions.joint_for(bone)].rotation;
        local[proportions.joint_for(bone)].rotation *= glm::conjugate(posed) * rotation * posed;
    };

    // It tips about its feet, and its knees give.
    const int hips = joints[Bone::hips];
    const Vec3 shift = way * (0.45F * std::sin(lean * degree)) - y_axis * (carriage.sink + 0.006F * lean);
    local[hips].position = relative(skeleton.parent_in(model, hips), model[hips].position + shift * proportions.leg);
    turn(Bone::hips, about(axis, 0.7F * lean));
    // The chest follows a head that has turned as far as it likes to.
    constexpr float easy_gaze = 45;
    constexpr float widest_gaze = 75;
    const float beyond =
        carriage.gaze.x - carriage.twist - std::clamp(carriage.gaze.x - carriage.twist, -easy_gaze, easy_gaze);
    const float twist = joints[Bone::spine] != no_joint ? carriage.twist + std::clamp(beyond / 2, -20.0F, 20.0F) : 0;
    const Quat back = about(axis, 0.15F * lean) * about(y_axis, twist / 2);
    if (joints[Bone::spine] != no_joint) {
        turn(Bone::spine, back);
        turn(Bone::chest, back);
    }
    const Quat head =
        about(axis, -0.3F * lean) * about(y_axis, std::clamp(carriage.gaze.x - twist, -widest_gaze, widest_gaze) / 2);
    turn(joints[Bone::neck] != no_joint ? Bone::neck : Bone::head, head);
    turn(Bone::head, head * about(x_axis, carriage.gaze.y));
    skeleton.to_model(local, model);
    carry_loose_bones(proportions, scratch, true, local, model);

    if (shift != Vec3{0} || carriage.stride != 1) {
        for (const int side : {0, 1}) {
            const Vec3 ankle =
                warped_ankle(proportions, carriage, side, feet[side], model[joints[leg_bones[side].upper]].position);
            reach(proportions, leg_bones[side], ankle, feet[side].rotation, local, model);
        }
        skeleton.to_model(local, model);
    }
}

} // namespace gambol::animation
