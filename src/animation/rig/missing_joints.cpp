#include "animation/rig/bones.hpp"
#include "animation/rig/joint_boxes.hpp"

#include <algorithm>

namespace gambol::animation {
namespace {

/// Adds a joint for `bone` at `place` in model space, under `parent`. It goes between that and `child`, if there is
/// one.
void add_joint(Character& character, Bone bone, int parent, const Vec3& place, int child = no_joint) {
    Skeleton& skeleton = character.skeleton;
    const Vec3 offset = relative(skeleton.rest_in_model()[parent], place);
    const int index = child != no_joint ? child : static_cast<int>(skeleton.joints.size());
    const auto renumber = [&](int& joint) { joint += joint >= index ? 1 : 0; };
    for (Joint& joint : skeleton.joints) {
        renumber(joint.parent);
    }
    for (const Bone known : all_bones) {
        renumber(character.humanoid[known]);
    }
    std::ranges::for_each(character.skin.bindings, renumber, &SkinBinding::joint);
    for (Chain& chain : character.chains) {
        std::ranges::for_each(chain.joints, renumber);
    }
    std::ranges::for_each(character.springs.left_alone, renumber);
    for (Clip& clip : character.clips) {
        for (Track& track : clip.tracks) {
            for (Vec3& position : track.joint == child ? std::span(track.positions.values) : std::span<Vec3>()) {
                position -= offset;
            }
            renumber(track.joint);
        }
    }
    skeleton.joints.insert(skeleton.joints.begin() + index,
                           {"added " + std::string(bone_names[index_of(bone)]), parent, {offset}, true});
    character.humanoid[bone] = index;
    if (child != no_joint) {
        skeleton.joints[index + 1].parent = index;
        skeleton.joints[index + 1].rest.position -= offset;
    }
}

void complete_limb(Character& character, const LimbBones& limb) {
    const Humanoid& bones = character.humanoid;
    const auto at = [&](Bone bone) { return character.skeleton.rest_in_model()[bones[bone]].position; };
    if (bones[limb.end] == no_joint) {
        const Bone last = bones[limb.lower] != no_joint ? limb.lower : limb.upper;
        const JointBox box = joint_boxes(character)[bones[last]];
        const Vec3 tip = box.empty() ? 2.0F * at(last) - at(limb.upper)
                                     : tip_of(box, character.skeleton.rest_in_model()[bones[last]]);
        constexpr float wrist_share = 0.85F;
        add_joint(character, limb.end, bones[last], glm::mix(at(last), tip, wrist_share));
    }
    if (bones[limb.lower] == no_joint && character.skeleton.joints[bones[limb.end]].parent == bones[limb.upper]) {
        add_joint(character, limb.lower, bones[limb.upper], (at(limb.upper) + at(limb.end)) / 2.0F, bones[limb.end]);
    }
}

} // namespace

void add_missing_joints(Character& character) {
    const Humanoid& bones = character.humanoid;
    const auto is_joint = [&](Bone bone) {
        return bones[bone] >= no_joint && bones[bone] < std::ssize(character.skeleton.joints);
    };
    if (!has_limbs(bones) || bones[Bone::hips] == no_joint || !std::ranges::all_of(all_bones, is_joint)) {
        return;
    }
    for (const LimbBones& limb : limb_bones) {
        complete_limb(character, limb);
    }
    if (bones[Bone::head] == no_joint) {
        const Pose rest = character.skeleton.rest_in_model();
        const int top = std::max({bones[Bone::hips], bones[Bone::spine], bones[Bone::chest], bones[Bone::neck]});
        constexpr float over_shoulders = 1.3F;
        add_joint(character, Bone::head, top,
                  glm::mix(pelvis_of(bones, rest), shoulders_of(bones, rest), over_shoulders));
    }
}

} // namespace gambol::animation
