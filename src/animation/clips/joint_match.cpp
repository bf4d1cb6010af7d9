#include "animation/clips/joint_match.hpp"

#include "animation/rig/words.hpp"

#include <algorithm>
#include <map>

namespace gambol::animation {
namespace {

/// The joints from one bone down to another. A bone that it lacks gives way to the one above.
std::vector<int> joints_between(const Proportions& rig, Bone upper, Bone lower) {
    const int top = rig.joint_for(upper);
    std::vector<int> joints{rig.joint_for(lower)};
    while (joints.back() != top) {
        joints.push_back(rig.skeleton.descends(joints.back(), top) ? rig.skeleton.joints[joints.back()].parent : top);
    }
    std::ranges::reverse(joints);
    return joints;
}

int collarbone_of(const Proportions& rig, int side) {
    const int above = rig.skeleton.joints[rig.joints[arm_bones[side].upper]].parent;
    const auto carries = [&](Bone bone) { return rig.skeleton.descends(rig.joints[bone], above); };
    return above == no_joint || carries(Bone::head) || carries(arm_bones[1 - side].upper) ? no_joint : above;
}

/// For each joint, a key that is the same for its like in any rig: as "0 index 2" for a finger, or else its words.
std::vector<std::string> keys_of(const Proportions& rig) {
    std::vector<std::string> keys;
    std::vector<int> knuckles;
    for (const Joint& joint : rig.skeleton.joints) {
        const Words words = words_of(joint.name);
        const auto has = [&](std::string_view list) {
            return std::ranges::find_if(words, [&](const std::string& word) { return is_among(word, list); });
        };
        std::string key;
        for (const std::string& word : words) {
            key += word + " ";
        }
        knuckles.push_back(0);
        const auto finger = has("thumb index middle ring pinky little");
        for (const int side : {0, 1}) {
            if (finger != words.end() && has("metacarpal palm") == words.end() &&
                rig.skeleton.descends(joint.parent, rig.joints[arm_bones[side].end])) {
                knuckles.back() = knuckles[joint.parent] + 1;
                key = std::to_string(side) + " " + (*finger == "little" ? "pinky" : *finger) + " " +
                      std::to_string(knuckles.back());
            }
        }
        keys.push_back(key);
    }
    return keys;
}

} // namespace

std::vector<JointMatch> match_joints(const Proportions& from, const Proportions& to) {
    std::vector<JointMatch> matches(to.skeleton.joints.size());
    std::map<std::string, int> by_key;
    for (int joint = 0; const std::string& key : keys_of(from)) {
        by_key.try_emplace(key, joint++);
    }
    for (int joint = 0; const std::string& key : keys_of(to)) {
        // The hips take all of the travel, and the turns of what they hang from.
        if (const auto found = by_key.find(key);
            found != by_key.end() && !to.skeleton.descends(to.joints[Bone::hips], joint)) {
            matches[joint] = {found->second};
        }
        ++joint;
    }
    for (const Bone bone : to.in_joint_order) {
        matches[to.joints[bone]] = {bone == Bone::glider ? no_joint : from.joint_for(bone)};
    }
    for (const auto& [upper, lower] : {std::pair{Bone::hips, Bone::chest}, {Bone::chest, Bone::head}}) {
        const std::vector<int> theirs = joints_between(from, upper, lower);
        const std::vector<int> ours = joints_between(to, upper, lower);
        for (std::size_t place = 1; place < ours.size(); ++place) {
            // A back of one joint turns as the middle of theirs does.
            const float whole = lower == Bone::chest && to.joints[Bone::chest] == no_joint ? 0.5F : 1;
            const float along =
                whole * static_cast<float>(place * (theirs.size() - 1)) / static_cast<float>(ours.size() - 1);
            const auto before = static_cast<std::size_t>(along);
            matches[ours[place]] = {theirs[before], theirs[std::min(before + 1, theirs.size() - 1)], glm::fract(along)};
        }
    }
    for (const int side : {0, 1}) {
        if (const int collarbone = collarbone_of(to, side); collarbone != no_joint) {
            matches[collarbone] = {collarbone_of(from, side)};
        }
    }
    return matches;
}

} // namespace gambol::animation
