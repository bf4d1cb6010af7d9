#include "animation/algebra.hpp"
#include "animation/rig/bones.hpp"
#include "animation/rig/words.hpp"

#include <gambol/animation/character.hpp>

namespace gambol::animation {
namespace {

bool dangles(const Joint& joint) {
    return std::ranges::any_of(words_of(joint.name), [](const std::string& word) {
        return is_among(word, "tail cape cloak scarf hair ponytail braid whisker antenna tassel ribbon");
    });
}

/// From `first` down through joints that are only children.
std::vector<int> run_from(const Skeleton& skeleton, int first) {
    std::vector<int> joints{first};
    while (std::ranges::count(skeleton.joints, joints.back(), &Joint::parent) == 1) {
        joints.push_back(static_cast<int>(std::ranges::find(skeleton.joints, joints.back(), &Joint::parent) -
                                          skeleton.joints.begin()));
    }
    return joints;
}

/// Twice the way to the middle of the skin that a joint carries, in that joint's space.
Vec3 skin_tip(const Skin& skin, int joint) {
    Vec3 sum{0};
    float total = 0;
    for (const SkinPart& part : skin.parts) {
        for (const SkinVertex& vertex : part.vertices) {
            const SkinBinding& binding = skin.bindings[vertex.bindings[0]];
            if (binding.joint == joint) {
                sum += Vec3(binding.to_joint * glm::vec4(vertex.position, 1));
                ++total;
            }
        }
    }
    return total > 0 ? 2.0F * sum / total : Vec3{0};
}

void add_humanoid_chains(const Character& character, std::vector<Chain>& chains) {
    const auto add = [&](const char* name, Bone first, Bone last, const Vec2& sizes) {
        Chain chain{.name = name, .control_sizes = sizes};
        const Skeleton& skeleton = character.skeleton;
        const int end = character.humanoid[last];
        const int top = skeleton.descends(end, character.humanoid[first]) ? character.humanoid[first] : end;
        for (int joint = end; joint >= top; joint = skeleton.joints[joint].parent) {
            chain.joints.insert(chain.joints.begin(), joint);
        }
        // A collarbone belongs to its arm.
        if (const int above = skeleton.joints[top].parent;
            above != no_joint && first != Bone::hips &&
            std::ranges::count(skeleton.joints, above, &Joint::parent) == 1) {
            chain.joints.insert(chain.joints.begin(), above);
        }
        chains.push_back(std::move(chain));
    };
    add("spine", Bone::hips, Bone::head, {0.22F, 0.13F});
    add("left arm", Bone::left_upper_arm, Bone::left_hand, {0.1F, 0.07F});
    add("right arm", Bone::right_upper_arm, Bone::right_hand, {0.1F, 0.07F});
    for (const int side : {0, 1}) {
        const Bone last = character.humanoid[toe_bones[side]] != no_joint ? toe_bones[side] : leg_bones[side].end;
        add(side == 0 ? "left leg" : "right leg", leg_bones[side].upper, last, {0.13F, 0.07F});
    }
}

} // namespace

std::vector<Chain> guess_chains(const Character& character) {
    const Skeleton& skeleton = character.skeleton;
    std::vector<Chain> chains;
    if (!character.humanoid.empty()) {
        add_humanoid_chains(character, chains);
    }
    std::vector<bool> taken(skeleton.joints.size());
    for (int first = 0; first < std::ssize(skeleton.joints); ++first) {
        const bool sprung = dangles(skeleton.joints[first]);
        if (taken[first] || (!sprung && !character.humanoid.empty())) {
            continue;
        }
        Chain chain{.name = skeleton.joints[first].name, .joints = run_from(skeleton, first)};
        if (!sprung) {
            chain.joints.erase(
                std::ranges::find_if(chain.joints, [&](int joint) { return dangles(skeleton.joints[joint]); }),
                chain.joints.end());
        } else {
            // Each bone adds its own lag, so a longer chain needs stiffer ones.
            const auto bones = static_cast<float>(chain.joints.size());
            chain.spring = Spring{.strength = 2.5F + 0.5F * bones, .drag = 12, .limit = 15 + 20 / bones};
            chain.tip = skin_tip(character.skin, chain.joints.back());
        }
        for (const int joint : chain.joints) {
            taken[joint] = true;
        }
        chains.push_back(std::move(chain));
    }
    return chains;
}

} // namespace gambol::animation
