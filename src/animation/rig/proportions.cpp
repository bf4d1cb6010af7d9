#include "animation/rig/proportions.hpp"

#include "animation/algebra.hpp"

#include <glm/gtc/quaternion.hpp>

namespace gambol::animation {

namespace {

/// A model's axes are the file's, although its pose may lean.
Vec3 nearest_axis(const Vec3& direction) {
    const Vec3 size = glm::abs(direction);
    const int axis = size.y >= std::max(size.x, size.z) ? 1 : size.x >= size.z ? 0 : 2;
    Vec3 nearest{0};
    nearest[axis] = direction[axis] < 0 ? -1 : 1;
    return nearest;
}

} // namespace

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
            if (bone != Bone::glider && !skeleton.descends(joints[bone], joint_for(parent_of(bone)))) {
                loose.push_back(bone);
            }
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

int Proportions::joint_for(Bone bone) const {
    while (joints[bone] == no_joint) {
        bone = parent_of(bone);
    }
    return joints[bone];
}

void carry_loose_bones(const Proportions& proportions, std::span<const Transform> reference, bool turns_them,
                       std::span<Transform> local, std::span<Transform> model) {
    for (const Bone bone : proportions.loose) {
        const int joint = proportions.joints[bone];
        const int carrier = proportions.joint_for(parent_of(bone));
        const Transform carried = relative(proportions.skeleton.parent_in(model, joint),
                                           model[carrier] * relative(reference[carrier], reference[joint]));
        local[joint].position = carried.position;
        local[joint].rotation = turns_them ? carried.rotation : local[joint].rotation;
        proportions.skeleton.to_model(local, model);
    }
}

std::optional<Quat> upright_turn(const Skeleton& skeleton, const Humanoid& bones) {
    const Pose rest = skeleton.rest_in_model();
    const auto at = [&](Bone bone) { return rest[bones[bone]].position; };
    const Vec3 top = nearest_axis(2.0F * at(Bone::head) - at(Bone::left_foot) - at(Bone::right_foot));
    const Vec3 right = nearest_axis(flatten(at(Bone::right_thigh) - at(Bone::left_thigh), top));
    return glm::dot(top, right) == 0
               ? std::optional(glm::conjugate(glm::quat_cast(glm::mat3(right, top, glm::cross(right, top)))))
               : std::nullopt;
}

float Proportions::clearance(int side, const Transform& foot) const {
    return std::min((foot * soles[side].ball).y - ball_height, (foot * soles[side].heel).y);
}

} // namespace gambol::animation
