#include "animation/rig/bones.hpp"
#include "animation/rig/words.hpp"

#include <algorithm>

namespace gambol::animation {
namespace {

constexpr int no_side = -1;

/// A joint's name without what only says which tool made it.
struct Label {
    std::string stem;
    int side = no_side;
    bool deforms = false; ///< Rigify's mark for a joint that moves the skin.
};

Label label_of(std::string_view name) {
    Label label;
    for (const std::string& word : words_of(name)) {
        if (is_among(word, "l left r right")) {
            label.side = word.front() == 'l' ? 0 : 1;
        } else if (word == "def") {
            label.deforms = true;
        } else if (!is_number(word) && !is_among(word, "mixamorig bip j c b bone jnt joint cc base")) {
            label.stem += word;
        }
    }
    return label;
}

class Guesser {
public:
    explicit Guesser(const Skeleton& skeleton) : skeleton_(skeleton) {
        for (const Joint& joint : skeleton.joints) {
            labels_.push_back(label_of(joint.name));
        }
        // Where a whole body's worth of joints deform, the others are controls.
        constexpr int whole_body = 12;
        if (std::ranges::count(labels_, true, &Label::deforms) >= whole_body) {
            std::ranges::replace_if(labels_, [](const Label& label) { return !label.deforms; }, Label{});
        }
    }

    /// In the order of the skeleton, and below `above` if that is a joint.
    [[nodiscard]] std::vector<int> all(std::string_view stems, int side, int above = no_joint) const {
        std::vector<int> found;
        for (int joint = 0; joint < std::ssize(labels_); ++joint) {
            if (labels_[joint].side == side && is_among(labels_[joint].stem, stems) &&
                (above == no_joint || (joint != above && skeleton_.descends(joint, above)))) {
                found.push_back(joint);
            }
        }
        return found;
    }

    [[nodiscard]] int first(std::string_view stems, int side, int above = no_joint) const {
        const std::vector<int> found = all(stems, side, above);
        return found.empty() ? no_joint : found.front();
    }

    /// A joint that is called a leg is a shin, unless it is the only one on its side and hangs from the trunk.
    [[nodiscard]] int lone_leg(int side) const {
        const std::vector<int> legs = all("leg", side);
        const int parent = legs.empty() ? no_joint : skeleton_.joints[legs.front()].parent;
        const auto is_another = [&](int joint) { return !skeleton_.descends(joint, legs.front()); };
        return parent != no_joint && labels_[parent].side == no_side &&
                       is_among(labels_[parent].stem, "root hips hip pelvis body torso") &&
                       std::ranges::none_of(legs, is_another)
                   ? legs.front()
                   : no_joint;
    }

private:
    const Skeleton& skeleton_;
    std::vector<Label> labels_;
};

void guess_trunk(const Guesser& guesser, Humanoid& bones) {
    bones[Bone::hips] = guesser.first("hips pelvis hip", no_side);
    bones[Bone::neck] = guesser.first("neck", no_side);
    bones[Bone::head] = guesser.first("head", no_side);
    std::vector<int> spine = guesser.all("spine chest upperchest torso abdomen waist", no_side, bones[Bone::hips]);
    // Rigify calls them all spine: the hips, three of the back, two of the neck, and the head.
    constexpr std::size_t rigify_spine = 7;
    if (bones[Bone::head] == no_joint || spine.size() >= rigify_spine) {
        if (const std::vector<int> whole = guesser.all("spine", no_side); whole.size() >= rigify_spine - 1) {
            bones[Bone::hips] = whole.front();
            bones[Bone::neck] = whole[4];
            bones[Bone::head] = whole.back();
            spine.assign(whole.begin() + 1, whole.begin() + 4);
        }
    }
    if (bones[Bone::hips] == no_joint && spine.size() > 1) {
        bones[Bone::hips] = spine.front();
        spine.erase(spine.begin());
    }
    bones[Bone::spine] = spine.empty() ? no_joint : spine.front();
    bones[Bone::chest] = spine.size() < 2 ? no_joint : spine.back();
}

bool is_optional(Bone bone) {
    return bone == Bone::spine || bone == Bone::chest || bone == Bone::neck || bone == Bone::left_toes ||
           bone == Bone::right_toes || bone == Bone::glider;
}

std::string name_of(Bone bone) {
    return std::string(bone_names[index_of(bone)]);
}

} // namespace

bool Humanoid::empty() const {
    return std::ranges::all_of(joints_, [](int joint) { return joint == no_joint; });
}

Status Humanoid::check(const Skeleton& skeleton) const {
    std::string missing;
    for (const Bone bone : all_bones) {
        const int joint = (*this)[bone];
        if (joint < no_joint || joint >= std::ssize(skeleton.joints)) {
            return {"the bone " + name_of(bone) + " is no joint of the skeleton"};
        }
        if (joint == no_joint && !is_optional(bone)) {
            missing += (missing.empty() ? "" : ", ") + name_of(bone);
        }
        if (joint != no_joint && std::ranges::count(joints_, joint) > 1) {
            return {"the joint '" + skeleton.joints[joint].name + "' is " + name_of(bone) + " and another bone too"};
        }
    }
    if (!missing.empty()) {
        return {"the skeleton has no joint for " + missing};
    }
    const Pose rest = skeleton.rest_in_model();
    for (const LimbBones& limb : limb_bones) {
        for (const auto& [upper, lower] : {std::pair{limb.upper, limb.lower}, {limb.lower, limb.end}}) {
            const auto described = [&](Bone bone) {
                return "'" + skeleton.joints[(*this)[bone]].name + "' (" + name_of(bone) + ")";
            };
            if (!skeleton.descends((*this)[lower], (*this)[upper])) {
                return {"the joint " + described(lower) + " does not hang from " + described(upper)};
            }
            constexpr float shortest = 1e-5F;
            if (glm::distance(rest[(*this)[lower]].position, rest[(*this)[upper]].position) < shortest) {
                return {"the joint " + described(lower) + " is in the same place as " + described(upper)};
            }
        }
    }
    return {};
}

Humanoid guess_humanoid(const Skeleton& skeleton) {
    const Guesser guesser(skeleton);
    Humanoid bones;
    guess_trunk(guesser, bones);
    for (const int side : {0, 1}) {
        const LimbBones& arm = arm_bones[side];
        bones[arm.upper] = guesser.first("upperarm arm uparm armupper", side);
        bones[arm.lower] = guesser.first("forearm lowerarm elbow armlower", side, bones[arm.upper]);
        bones[arm.end] = guesser.first("hand wrist", side, bones[arm.lower]);
        const LimbBones& leg = leg_bones[side];
        bones[leg.upper] = guesser.first("thigh upleg upperleg legupper", side);
        bones[leg.upper] = bones[leg.upper] != no_joint ? bones[leg.upper] : guesser.lone_leg(side);
        bones[leg.lower] = guesser.first("shin calf lowerleg leg knee leglower", side, bones[leg.upper]);
        bones[leg.end] = guesser.first("foot ankle", side, bones[leg.lower]);
        bones[toe_bones[side]] = guesser.first("toe toes toebase ball", side, bones[leg.end]);
    }
    bones[Bone::glider] = guesser.first("glider", no_side);
    return bones;
}

} // namespace gambol::animation
