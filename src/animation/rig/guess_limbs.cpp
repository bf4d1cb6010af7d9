#include "animation/algebra.hpp"
#include "animation/rig/bones.hpp"
#include "animation/rig/joint_boxes.hpp"

// Finds by a skeleton's shape the bones that its names do not give.
namespace gambol::animation {
namespace {

/// The joints that move any skin, as they rest.
class Figure {
public:
    explicit Figure(const Character& character)
        : skeleton(character.skeleton), rest(skeleton.rest_in_model()), boxes(joint_boxes(character)),
          children(rest.size()), counts_(rest.size(), character.skin.parts.empty()) {
        for (int joint = count() - 1; joint >= 0; --joint) {
            counts_[joint] = counts_[joint] || !boxes[joint].empty();
            if (const int parent = skeleton.joints[joint].parent; counts_[joint] && parent != no_joint) {
                counts_[parent] = true;
                children[parent].push_back(joint);
            }
        }
    }

    [[nodiscard]] int count() const { return static_cast<int>(rest.size()); }
    [[nodiscard]] bool counts(int joint) const { return counts_[joint]; }
    [[nodiscard]] const Vec3& at(int joint) const { return rest[joint].position; }
    [[nodiscard]] Vec3 tip(int joint) const {
        return children[joint].empty() ? tip_of(boxes[joint], rest[joint]) : at(joint);
    }

    /// Empty unless `last` hangs from `first`.
    [[nodiscard]] std::vector<int> path(int first, int last) const {
        std::vector<int> joints;
        for (int joint = skeleton.descends(last, first) ? last : no_joint; joint >= first;
             joint = skeleton.joints[joint].parent) {
            joints.push_back(joint);
        }
        std::ranges::reverse(joints);
        return joints;
    }

    /// From `first` to the joint below it that reaches farthest.
    [[nodiscard]] std::vector<int> limb_from(int first) const {
        int last = first;
        for (std::vector<int> waiting{first}; !waiting.empty();) {
            const int joint = waiting.back();
            waiting.pop_back();
            waiting.insert(waiting.end(), children[joint].begin(), children[joint].end());
            last = glm::distance(tip(joint), at(first)) > glm::distance(tip(last), at(first)) ? joint : last;
        }
        return path(first, last);
    }

    [[nodiscard]] int common_ancestor(int one, int other) const {
        while (one != other) {
            int& later = one > other ? one : other;
            later = skeleton.joints[later].parent;
        }
        return one;
    }

    const Skeleton& skeleton;
    Pose rest;
    std::vector<JointBox> boxes;
    std::vector<std::vector<int>> children;

private:
    std::vector<bool> counts_;
};

/// A run of joints that leaves the middle of the body for one side.
struct Branch {
    std::vector<int> joints;
    Vec3 root{0}; ///< With `tip`: across, up and in depth, as shares of the height.
    Vec3 tip{0};

    [[nodiscard]] float length() const { return glm::distance(root, tip); }
};

/// By the side that they are on.
std::array<std::vector<Branch>, 2> branches_of(const Figure& figure, const Vec3& across, const Vec3& up) {
    constexpr float middle_width = 0.015F;
    const auto upright = [&](const Vec3& point) {
        return Vec3{glm::dot(point, across), glm::dot(point, up), glm::dot(point, glm::cross(across, up))};
    };
    JointBox whole;
    for (int joint = 0; joint < figure.count(); ++joint) {
        // A root may be anywhere.
        if (figure.counts(joint) && (figure.children[joint].empty() || !figure.boxes[joint].empty())) {
            whole = {glm::min(whole.low, upright(figure.tip(joint))), glm::max(whole.high, upright(figure.tip(joint)))};
        }
    }
    const float height = whole.high.y - whole.low.y;
    const auto measure = [&](const Vec3& point) {
        return (upright(point) - Vec3{(whole.low.x + whole.high.x) / 2, whole.low.y, 0}) / height;
    };
    const auto is_aside = [&](int joint) { return std::abs(measure(figure.at(joint)).x) > middle_width; };
    std::array<std::vector<Branch>, 2> branches;
    std::vector<bool> in_branch(figure.count());
    for (int joint = 0; height > 0 && joint < figure.count(); ++joint) {
        const int parent = figure.skeleton.joints[joint].parent;
        in_branch[joint] = parent != no_joint && in_branch[parent];
        if (!in_branch[joint] && parent != no_joint && figure.counts(joint) && is_aside(joint) && !is_aside(parent)) {
            in_branch[joint] = true;
            Branch branch{figure.limb_from(joint), measure(figure.at(joint))};
            branch.tip = measure(figure.tip(branch.joints.back()));
            branches[branch.root.x < 0 ? 0 : 1].push_back(std::move(branch));
        }
    }
    return branches;
}

/// Past a collarbone or the wing of a pelvis.
int upper_joint_of(const Figure& figure, const Branch& limb, const Vec3& across, bool is_arm) {
    const std::vector<int>& joints = limb.joints;
    if (joints.size() < 4) {
        return joints[0];
    }
    const Vec3 first = figure.at(joints[1]) - figure.at(joints[0]);
    const bool is_short = glm::length(first) < 0.27F * glm::distance(figure.at(joints[0]), figure.tip(joints.back()));
    const bool leads_aside = std::abs(glm::dot(first, across)) > 0.5F * glm::length(first);
    return joints[is_short && (is_arm || leads_aside) ? 1 : 0];
}

/// Names the thighs and upper arms, if with these axes it has two legs that it stands upright on, and two arms.
void find_limbs(const Figure& figure, const Vec3& across, const Vec3& up, Humanoid& bones) {
    constexpr float near = 0.12F; // Of the height.
    const auto is_leg = [&](const Branch& branch) {
        return branch.tip.y < near && branch.root.y - branch.tip.y > std::max(near, 0.7F * branch.length());
    };
    const auto [first_side, other_side] = branches_of(figure, across, up);
    std::array<Branch, 2> legs;
    std::array<Branch, 2> arms;
    for (const Branch& branch : first_side) {
        const auto unlikeness = [&](const Branch& other) {
            return glm::distance(branch.root * Vec3{-1, 1, 1}, other.root) +
                   glm::distance(branch.tip * Vec3{-1, 1, 1}, other.tip);
        };
        const auto twin = std::ranges::min_element(other_side, {}, unlikeness);
        if (twin == other_side.end() || unlikeness(*twin) > 2 * near || branch.length() < near) {
            continue;
        }
        if (is_leg(branch) && !legs[0].joints.empty() && std::abs(branch.root.z - legs[0].root.z) > near) {
            return; // It goes on all fours.
        }
        if (std::array<Branch, 2>& best = is_leg(branch) ? legs : arms; branch.length() > best[0].length()) {
            best = {branch, *twin};
        }
    }
    // Lying along another axis, the fins of a fish could pass for simple limbs.
    if (legs[0].joints.empty() || arms[0].joints.empty() ||
        arms[0].root.y - legs[0].root.y < std::abs(arms[0].root.z - legs[0].root.z) ||
        (up != y_axis && legs[0].joints.size() < 3)) {
        return;
    }
    // The toes point ahead. Without any it faces +Z, as glTF asks, or -Y, as in Blender.
    constexpr float least_foot = 0.03F;
    const float toes = legs[0].tip.z - legs[0].root.z;
    const float ahead = std::abs(toes) > least_foot ? toes : glm::dot(glm::cross(across, up), z_axis - y_axis + x_axis);
    for (const int side : {0, 1}) {
        const int found = ahead < 0 ? side : 1 - side;
        for (const bool is_arm : {false, true}) {
            if (int& upper = bones[(is_arm ? arm_bones : leg_bones)[side].upper]; upper == no_joint) {
                upper = upper_joint_of(figure, (is_arm ? arms : legs)[found], across, is_arm);
            }
        }
    }
}

void fill_limb(const Figure& figure, const LimbBones& limb, std::optional<Bone> toes, Humanoid& bones) {
    const int upper = bones[limb.upper];
    int& lower = bones[limb.lower];
    int& end = bones[limb.end];
    const std::vector<int> joints = end != no_joint ? figure.path(upper, end) : figure.limb_from(upper);
    if (joints.empty()) {
        return;
    }
    const Vec3 line = (end != no_joint ? figure.at(end) : figure.tip(joints.back())) - figure.at(upper);
    const auto share = [&](int joint) {
        return glm::dot(figure.at(joint) - figure.at(upper), line) / glm::dot(line, line);
    };
    for (std::size_t place = 1; end == no_joint && place < joints.size(); ++place) {
        constexpr float wrist_share = 0.72F;
        if (const int joint = joints[place];
            joint > lower && (share(joint) > wrist_share || figure.children[joint].size() > 2)) {
            end = joint;
            if (toes && bones[*toes] == no_joint && place + 1 < joints.size()) {
                bones[*toes] = joints[place + 1];
            }
        }
    }
    const float half_way = end != no_joint ? share(end) / 2 : 0.5F;
    float least = 0.3F;
    for (const int joint : lower == no_joint ? std::span(joints).subspan(1) : std::span<const int>()) {
        if (const float off = std::abs(share(joint) - half_way); off < least && (end == no_joint || joint < end)) {
            least = off;
            lower = joint;
        }
    }
}

void fill_trunk(const Figure& figure, Humanoid& bones) {
    if (bones[Bone::hips] == no_joint) {
        bones[Bone::hips] = figure.common_ancestor(bones[Bone::left_thigh], bones[Bone::right_thigh]);
    }
    const int hips = bones[Bone::hips];
    const Vec3 shoulders = shoulders_of(bones, figure.rest);
    const Vec3 trunk = shoulders - pelvis_of(bones, figure.rest);
    const auto over_shoulders = [&](int joint) {
        return glm::dot(figure.at(joint) - shoulders, trunk) / glm::dot(trunk, trunk);
    };
    const auto is_free = [&](int joint) {
        return std::ranges::none_of(all_bones, [&](Bone bone) {
            return bones[bone] == joint || (bone > Bone::head && figure.skeleton.descends(joint, bones[bone]));
        });
    };
    // The bulkiest that is over the shoulders, unless it is as slight as an antenna. Without a skin, the highest.
    int head = bones[Bone::head];
    float best = 0;
    for (int joint = 0; bones[Bone::head] == no_joint && joint < figure.count(); ++joint) {
        const JointBox& box = figure.boxes[joint];
        const Vec3 size = glm::abs((box.high - box.low) * figure.rest[joint].scale) / glm::length(trunk);
        const bool is_top = figure.children[joint].empty() && box.empty();
        const float thickness = std::min({size.x, size.y, size.z});
        const float rank = !box.empty() ? thickness : is_top ? 0 : 1e-3F * over_shoulders(joint);
        constexpr float farthest = 1.5F;
        if (rank > best && figure.counts(joint) && over_shoulders(joint) > 0 && over_shoulders(joint) < farthest &&
            figure.skeleton.descends(joint, hips) && is_free(joint)) {
            best = rank;
            head = joint;
        }
    }
    bones[Bone::head] = head;
    const int top =
        head != no_joint ? head : figure.common_ancestor(bones[Bone::left_upper_arm], bones[Bone::right_upper_arm]);
    const bool lacks_back = bones[Bone::spine] == no_joint && bones[Bone::chest] == no_joint;
    for (const int joint : lacks_back&& hips != no_joint ? figure.path(hips, top) : std::vector<int>()) {
        if (!is_free(joint)) {
            continue;
        }
        if (over_shoulders(joint) < 0) {
            bones[bones[Bone::spine] == no_joint ? Bone::spine : Bone::chest] = joint;
        } else if (bones[Bone::neck] == no_joint) {
            bones[Bone::neck] = joint;
        }
    }
}

} // namespace

void guess_by_shape(const Character& character, Humanoid& bones) {
    const Figure figure(character);
    for (const Vec3& up : {y_axis, z_axis, -z_axis, -y_axis, x_axis, -x_axis}) {
        for (const Vec3& across : {x_axis, z_axis, y_axis}) {
            if (!has_limbs(bones) && glm::dot(across, up) == 0) {
                find_limbs(figure, across, up, bones);
            }
        }
    }
    if (!has_limbs(bones)) {
        return;
    }
    for (const int side : {0, 1}) {
        fill_limb(figure, arm_bones[side], std::nullopt, bones);
        fill_limb(figure, leg_bones[side], toe_bones[side], bones);
    }
    fill_trunk(figure, bones);
}

} // namespace gambol::animation
