#pragma once

#include <gambol/animation/humanoid.hpp>

namespace gambol::animation {

constexpr std::size_t index_of(Bone bone) {
    return static_cast<std::size_t>(bone);
}

inline constexpr auto all_bones = [] {
    std::array<Bone, bone_names.size()> bones{};
    for (std::size_t index = 0; index < bones.size(); ++index) {
        bones[index] = static_cast<Bone>(index);
    }
    return bones;
}();

template <class Value> struct ByBone {
    std::array<Value, bone_names.size()> values{};

    Value& operator[](Bone bone) { return values[index_of(bone)]; }
    const Value& operator[](Bone bone) const { return values[index_of(bone)]; }
};

struct LimbBones {
    Bone upper;
    Bone lower;
    Bone end;
    float fold; ///< 1 if it bends forward, as an elbow does, and -1 if back.
};

// Left, then right.
inline constexpr std::array<LimbBones, 2> arm_bones{
    {{Bone::left_upper_arm, Bone::left_forearm, Bone::left_hand, 1},
     {Bone::right_upper_arm, Bone::right_forearm, Bone::right_hand, 1}}};
inline constexpr std::array<LimbBones, 2> leg_bones{{{Bone::left_thigh, Bone::left_shin, Bone::left_foot, -1},
                                                     {Bone::right_thigh, Bone::right_shin, Bone::right_foot, -1}}};
/// In the order of `Limb`.
inline constexpr std::array<LimbBones, 4> limb_bones{leg_bones[0], leg_bones[1], arm_bones[0], arm_bones[1]};
inline constexpr std::array<Bone, 2> toe_bones{Bone::left_toes, Bone::right_toes};

/// Midway between the hip joints, in a model pose.
inline Vec3 pelvis_of(const Humanoid& bones, std::span<const Transform> model) {
    return (model[bones[Bone::left_thigh]].position + model[bones[Bone::right_thigh]].position) / 2.0F;
}

/// Likewise between the shoulders.
inline Vec3 shoulders_of(const Humanoid& bones, std::span<const Transform> model) {
    return (model[bones[Bone::left_upper_arm]].position + model[bones[Bone::right_upper_arm]].position) / 2.0F;
}

/// Whether it has a joint for each thigh and upper arm.
inline bool has_limbs(const Humanoid& bones) {
    return bones[Bone::left_thigh] != no_joint && bones[Bone::right_thigh] != no_joint &&
           bones[Bone::left_upper_arm] != no_joint && bones[Bone::right_upper_arm] != no_joint;
}

} // namespace gambol::animation
