#pragma once

#include <gambol/animation/character.hpp>

namespace gambol::animation {

/// The bounds of the skin that a joint carries, in that joint's space.
struct JointBox {
    Vec3 low{std::numeric_limits<float>::max()};
    Vec3 high{-std::numeric_limits<float>::max()};

    [[nodiscard]] bool empty() const { return low.x > high.x; }
};

/// For each joint, of the parts that are shown.
std::vector<JointBox> joint_boxes(const Character& character);

/// Where the flesh of a joint ends, in the space of `rest`. For one without skin, the joint's own place.
Vec3 tip_of(const JointBox& box, const Transform& rest);

} // namespace gambol::animation
