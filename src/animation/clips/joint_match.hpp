#pragma once

#include "animation/rig/proportions.hpp"

namespace gambol::animation {

/// What a joint turns with in another skeleton: one joint, or a blend of two.
struct JointMatch {
    int first = no_joint;
    int second = no_joint;
    float share = 0; ///< Of the second.
};

/// For each joint of `to`: its bones, back, collarbones and fingers by their places, and others by their names.
std::vector<JointMatch> match_joints(const Proportions& from, const Proportions& to);

} // namespace gambol::animation
