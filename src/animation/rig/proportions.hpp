#pragma once

#include "animation/rig/bones.hpp"

#include <optional>

namespace gambol::animation {

/// Points of a foot, in its joint's space.
struct Sole {
    Vec3 ball{0}; ///< Where the toes bend, which stays put while the foot bears weight.
    Vec3 heel{0}; ///< On the floor at rest.
};

/// The shape of one humanoid in model space, which lets one posture or one solver serve any.
struct Proportions {
    Proportions(const Skeleton& of, const Humanoid& humanoid);

    /// How far a foot's lowest point is above the floor of model space.
    [[nodiscard]] float clearance(int side, const Transform& foot) const;

    /// The joint of a bone, or else of the nearest that it moves with.
    [[nodiscard]] int joint_for(Bone bone) const;

    const Skeleton& skeleton;
    Humanoid joints;
    std::vector<Bone> in_joint_order; ///< Those that it has.
    std::vector<Bone> loose;          ///< Those whose joints do not hang from the bone that they move with.
    /// Each bone's transform when the body stands straight with its limbs hanging down. A missing bone is at its
    /// parent.
    ByBone<Transform> straight;
    std::array<Sole, 2> soles;
    Vec3 pelvis{0};           ///< Between the hip joints, at rest.
    float hip_width = 0;      ///< From the middle to a hip joint.
    float shoulder_width = 0; ///< Likewise.
    float shoulder_height = 0;
    float leg = 0; ///< From hip to ankle.
    float arm = 0; ///< From shoulder to wrist.
    float ankle_height = 0;
    float ball_height = 0;
    float ball_ahead = 0; ///< Of the ankle.
    float head_radius = 0;
};

/// The bone that a bone moves with; the hips give themselves.
Bone parent_of(Bone bone);

/// Puts the loose bones where they are, against the bones that they move with, in the model pose `reference`. It keeps
/// `model` matching `local`.
void carry_loose_bones(const Proportions& proportions, std::span<const Transform> reference, bool turns_them,
                       std::span<Transform> local, std::span<Transform> model);

/// The turn that stands a humanoid on its feet, facing -Z. Nothing if its bones do not show one.
std::optional<Quat> upright_turn(const Skeleton& skeleton, const Humanoid& bones);

} // namespace gambol::animation
