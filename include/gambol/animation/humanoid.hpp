#pragma once

#include <gambol/animation/skeleton.hpp>
#include <gambol/math/status.hpp>

#include <array>
#include <cstdint>

namespace gambol::animation {

/// The joints that procedural poses and IK move.
enum class Bone : std::uint8_t {
    hips,
    spine,
    chest,
    neck,
    head,
    left_upper_arm,
    left_forearm,
    left_hand,
    right_upper_arm,
    right_forearm,
    right_hand,
    left_thigh,
    left_shin,
    left_foot,
    left_toes,
    right_thigh,
    right_shin,
    right_foot,
    right_toes,
    glider, ///< Scaled to 1 while gliding or flying, from whatever scale it rests at.
};

/// Each bone as files spell it, in the order of `Bone`.
inline constexpr std::array<std::string_view, 20> bone_names{
    "hips",      "spine",           "chest",         "neck",       "head",       "left_upper_arm", "left_forearm",
    "left_hand", "right_upper_arm", "right_forearm", "right_hand", "left_thigh", "left_shin",      "left_foot",
    "left_toes", "right_thigh",     "right_shin",    "right_foot", "right_toes", "glider"};

/// Which joint is which bone. The spine, chest, neck, toes and glider may be missing. See `add_missing_joints` for
/// others.
class Humanoid {
public:
    Humanoid() { joints_.fill(no_joint); }

    int& operator[](Bone bone) { return joints_[static_cast<std::size_t>(bone)]; }
    int operator[](Bone bone) const { return joints_[static_cast<std::size_t>(bone)]; }

    /// Whether no bone has a joint, as for a creature.
    [[nodiscard]] bool empty() const;
    /// Names the bones that are missing, or one that is out of place.
    [[nodiscard]] Status check(const Skeleton& skeleton) const;

private:
    std::array<int, bone_names.size()> joints_{};
};

/// Finds bones by the names that Mixamo, Rigify, Unreal, KayKit and their like give them.
Humanoid guess_humanoid(const Skeleton& skeleton);

} // namespace gambol::animation
