#include "animation/rig/proportions.hpp"

#include "animation/algebra.hpp"

namespace gambol::animation {

Bone parent_of(Bone bone) {
    switch (bone) {
    case Bone::hips:
    case Bone::left_thigh:
    case Bone::right_thigh:
        return Bone::hips;
    case Bone::left_upper_arm:
    case Bone::right_upper_arm:
    case Bone::glider:
        return Bone::chest;
    default:
        return all_bones[index_of(bone) - 1];
    }
}

Proportions::Proportions(const Skeleton& of, const Humanoid& humanoid) : skeleton(of), joints(humanoid) {
    const Pose model = skeleton.rest_in_model();
    ByBone<Transform> rest;
    for (const Bone bone : all_bones) {
        rest[bone] = joints[bone] != no_joint ? model[joints[bone]] : rest[parent_of(bone)];
        if (joints[bone] != no_joint) {
            in_joint_order.push_back(bone);
        }
    }
    std::ranges::sort(in_joint_order, {}, [&](Bone bone) { return joints[bone]; });
    straight = rest;
    const auto straighten = [&](const LimbBones& limb) {
        Quat turn = no_rotation;
        float length = 0;
        for (const auto& [from, to] : {std::pair{limb.upper, limb.lower}, {limb.lower, limb.end}}) {
            const Vec3 bone = rest[to].position - rest[from].position;
            turn = arc(turn * glm::normalize(bone), -y_axis) * turn;
            straight[from].rotation = turn * rest[from].rotation;
            straight[to].position = straight[from].position + turn * bone;
            length += glm::length(bone);
        }
        // A foot stays flat on the floor.
        straight[limb.end].rotation = (limb.fold > 0 ? turn : no_rotation) * rest[limb.end].rotation;
        return length;
    };
    for (const int side : {0, 1}) {
        arm += straighten(arm_bones[side]) / 2;
        leg += straighten(leg_bones[side]) / 2;
        const Transform& foot = rest[leg_bones[side].end];
        const Vec3 under = flatten(foot.position, y_axis);
        constexpr float usual_ball_ahead = 0.12F;
        const Bone toes = toe_bones[side];
        const Vec3 ball = joints[toes] != no_joint ? rest[toes].position : under - z_axis * usual_ball_ahead;
        straight[toes].position = straight[leg_bones[side].end].position + ball - foot.position;
        soles[side] = {relative(foot, ball), relative(foot, under + 0.3F * flatten(under - ball, y_axis))};
        ankle_height += foot.position.y / 2;
        ball_height += ball.y / 2;
        ball_ahead += (foot.position.z - ball.z) / 2;
    }
    pelvis = (rest[Bone::left_thigh].position + rest[Bone::right_thigh].position) / 2.0F;
    hip_width = glm::distance(pelvis, rest[Bone::left_thigh].position);
    shoulder_width = glm::distance(rest[Bone::left_upper_arm].position, rest[Bone::right_upper_arm].position) / 2;
    shoulder_height = rest[Bone::left_upper_arm].position.y;
    constexpr float smallest_head = 0.05F;
    head_radius = std::max((standard_height - rest[Bone::head].position.y) / 2, smallest_head);
}

float Proportions::clearance(int side, const Transform& foot) const {
    return std::min((foot * soles[side].ball).y - ball_height, (foot * soles[side].heel).y);
}

} // namespace gambol::animation
