#include "animation/algebra.hpp"
#include "animation/ik/ik.hpp"
#include "animation/rig/joint_boxes.hpp"

#include <gambol/animation/first_person.hpp>

namespace gambol::animation {
namespace {

// Metres, for a body of standard height.
/// From the eye to the base of the head.
constexpr float neck_behind = 0.17F;
constexpr float neck_below = 0.1F;
/// How far the hips go back for that. The waist does the rest, so that the legs stay in view.
constexpr float most_retreat = 0.14F;
/// From the eye to a hand on a rope, in the view's axes.
constexpr Vec3 rope_hand{0.2F, -0.13F, -0.36F};

/// A free hand stays this far below the eye, or it would swing across the view.
constexpr float hands_below = 0.36F;

/// All that is in view and nearer than the near plane is in this ball, and behind its centre.
struct NearBall {
    Vec3 center{0};
    float radius = 0;
    Vec3 forward{0};
};

/// How far a part is in that, and the way out.
struct Intrusion {
    float depth = 0;
    Vec3 point{0};
    Vec3 way_out{0};
};

Intrusion intrusion_of(const JointBox& box, const Transform& joint, const NearBall& ball) {
    const Vec3 point = joint * glm::clamp(relative(joint, ball.center), box.low, box.high);
    const Intrusion in_ball{ball.radius - glm::distance(point, ball.center), point,
                            direction_or(point - ball.center, -y_axis)};
    if (in_ball.depth <= 0) {
        return {};
    }
    const Vec3 forward = glm::conjugate(joint.rotation) * ball.forward * joint.scale;
    const Vec3 hindmost = joint * glm::mix(box.low, box.high, glm::lessThan(forward, Vec3{0}));
    const float behind = glm::dot(ball.center - hindmost, ball.forward);
    return behind < in_ball.depth ? Intrusion{behind, hindmost, ball.forward} : in_ball;
}

} // namespace

struct FirstPerson::Parts {
    explicit Parts(const Character& of)
        : character(of), boxes(joint_boxes(of)), local(of.skeleton.rest_pose()), model(of.skeleton.rest_in_model()),
          scratch(model), groups(local.size(), no_joint), is_hidden(local.size()) {
        hidden.reserve(local.size());
        if (of.humanoid.empty()) {
            return;
        }
        proportions.emplace(of.skeleton, of.humanoid);
        std::vector<bool> bears(local.size());
        for (const Bone bone : proportions->in_joint_order) {
            for (int joint = of.humanoid[bone]; joint != no_joint && bone != Bone::glider;
                 joint = of.skeleton.joints[joint].parent) {
                bears[joint] = true;
            }
        }
        for (int joint = 0; joint < std::ssize(local); ++joint) {
            const int parent = of.skeleton.joints[joint].parent;
            const bool starts_limb = std::ranges::count(limb_bones, joint, [&](const LimbBones& limb) {
                                         return of.humanoid[limb.upper];
                                     }) > 0;
            const bool starts = starts_limb || joint == head() || !bears[joint];
            groups[joint] = parent != no_joint && groups[parent] != no_joint && !starts_limb ? groups[parent]
                            : starts                                                         ? joint
                                                                                             : no_joint;
        }
    }

    [[nodiscard]] int head() const {
        const Humanoid& joints = character.humanoid;
        const bool has_neck = joints[Bone::neck] != no_joint &&
                              !character.skeleton.descends(joints[Bone::left_upper_arm], joints[Bone::neck]);
        return joints[has_neck ? Bone::neck : Bone::head];
    }

    /// The deepest of a group's joints.
    [[nodiscard]] Intrusion intrusion(int group, const NearBall& ball) const {
        Intrusion deepest;
        for (std::size_t joint = 0; joint < model.size(); ++joint) {
            if (groups[joint] == group && !boxes[joint].empty()) {
                const Intrusion found = intrusion_of(boxes[joint], model[joint], ball);
                deepest = found.depth > deepest.depth ? found : deepest;
            }
        }
        return deepest;
    }
    [[nodiscard]] float depth(int group, const NearBall& ball) const { return intrusion(group, ball).depth; }

    void turn(int joint, const Quat& rotation) {
        local[joint].rotation *= glm::conjugate(model[joint].rotation) * rotation * model[joint].rotation;
        character.skeleton.to_model(local, model);
    }

    /// Returns how far model space has to move for the head to be at `wanted`.
    Vec3 bring_head_to(const Vec3& wanted, const Vec3& back, float standing) {
        const int top = character.humanoid[Bone::head];
        Vec3 shift = wanted - model[top].position;
        shift -= back * std::max(glm::dot(shift, back) - most_retreat, 0.0F);
        if (const int waist = character.humanoid[Bone::spine]; waist != no_joint) {
            const Vec3 trunk = model[top].position - model[waist].position;
            const Vec3 short_by = flatten(wanted - shift - model[top].position, y_axis);
            std::ranges::copy(model, scratch.begin());
            turn(waist, arc(direction_or(trunk, y_axis), direction_or(trunk + short_by, y_axis)));
            carry_loose_bones(*proportions, scratch, true, local, model);
        }
        shift = wanted - model[top].position;
        // Feet that stand do not leave the ground for it.
        shift.y -= std::max(shift.y, 0.0F) * standing;
        return shift;
    }

    [[nodiscard]] Vec3 place_of_hand(int side, const Grasp& grasp, const View& view, const Vec3& back) const {
        const Vec3 eye = relative(placement, view.position);
        const Vec3 right = glm::cross(y_axis, back);
        Vec3 held = relative(placement, grasp.point);
        if (const Vec3 line = held - eye; grasp.is_rope && glm::length(line) > 2 * proportions->arm) {
            held = relative(placement, view.position + DVec3(view.rotation * (rope_hand * Vec3{side_of(side), 1, 1}) *
                                                             placement.scale)) +
                   glm::normalize(line) * 0.08F;
        } else if (grasp.slide != Vec3{0}) {
            // Along its ledge or its rung, into view.
            constexpr float widest_view = 0.55F; // A tangent.
            constexpr float least_aside = 0.08F;
            const Vec3 along = glm::conjugate(placement.rotation) * grasp.slide;
            const float most = std::max(widest_view * glm::length(flatten(line, right)), least_aside);
            const float aside = glm::dot(line, right);
            held -=
                along * (glm::dot(along, right) * std::clamp(aside - std::clamp(aside, -most, most), -0.16F, 0.16F));
        }
        Vec3 free = model[character.humanoid[arm_bones[side].end]].position;
        free.y = std::min(free.y, std::max(eye.y - hands_below, proportions->ankle_height));
        return glm::mix(free, held, grasp.weight);
    }

    void place_limbs(const Animator& animator, const View& view, const Vec3& back, float rise) {
        for (const int side : {0, 1}) {
            const int hand = character.humanoid[arm_bones[side].end];
            const Quat wrist = local[hand].rotation;
            const Grasp grasp = animator.grasp(side == 0 ? Limb::left_hand : Limb::right_hand);
            reach(*proportions, arm_bones[side], place_of_hand(side, grasp, view, back), no_rotation, local, model);
            local[hand].rotation = wrist;
            const Transform foot = model[character.humanoid[leg_bones[side].end]];
            const float standing = animator.grasp(side == 0 ? Limb::left_foot : Limb::right_foot).weight;
            reach(*proportions, leg_bones[side], foot.position - y_axis * (rise * standing), foot.rotation, local,
                  model);
        }
        stiffen_limbs(*proportions, local, model);
        character.skeleton.to_model(local, model);
    }

    /// Swings a limb about its root until it is clear.
    void swing_clear(int root, const NearBall& ball) {
        constexpr int tries = 4;
        constexpr float margin = 0.005F;
        for (int i = 0; i < tries; ++i) {
            const auto [how_far, point, way_out] = intrusion(root, ball);
            if (how_far <= 0) {
                break;
            }
            const Vec3 arm = point - model[root].position;
            turn(root, arc(direction_or(arm, y_axis), direction_or(arm + way_out * (how_far + margin), y_axis)));
        }
    }

    void hide(const NearBall& ball) {
        const bool hides_all = !proportions || depth(no_joint, ball) > 0;
        for (int joint = 0; joint < std::ssize(model); ++joint) {
            const int group = groups[joint];
            is_hidden[joint] = hides_all || (group == joint ? joint == head() || depth(group, ball) > 0
                                                            : group != no_joint && is_hidden[group]);
        }
        for (int joint = 0; joint < std::ssize(model); ++joint) {
            if (is_hidden[joint]) {
                hidden.push_back(joint);
                const Vec3 root = hides_all ? Vec3{0} : model[groups[joint]].position;
                model[joint] = {root, model[joint].rotation, Vec3{0}};
            }
        }
    }

    void update(const Animator& animator, const View& view, float aspect) {
        std::ranges::copy(animator.local_pose(), local.begin());
        std::ranges::copy(animator.model_pose(), model.begin());
        placement = animator.placement();
        hidden.clear();
        if (!proportions) {
            hide({});
            return;
        }
        const Quat to_model = glm::conjugate(placement.rotation) * view.rotation;
        const Vec3 back = direction_or(glm::cross(to_model * x_axis, y_axis), z_axis);
        const float near = view.near_plane / placement.scale;
        const float half_height = near * std::tan(view.fov / 2 * degree) * 9 / 16;
        const Vec3 eye = relative(placement, view.position);
        NearBall ball{eye - to_model * z_axis * near, std::max(near, half_height * std::sqrt(1 + aspect * aspect)),
                      to_model * -z_axis};

        Vec3 shift =
            bring_head_to(eye + back * neck_behind - y_axis * neck_below, back, animator.grasp(Limb::left_foot).weight);
        constexpr int most_pushes = 8;
        constexpr float margin = 0.02F;
        for (int i = 0; i < most_pushes; ++i) {
            const NearBall wider{ball.center - shift + ball.forward * margin, ball.radius + 2 * margin, ball.forward};
            const float how_far = depth(no_joint, wider);
            if (how_far < margin / 4) {
                break;
            }
            shift += glm::normalize(back - y_axis) * how_far;
        }
        placement.position = placement * shift;
        ball.center -= shift;
        place_limbs(animator, view, back, shift.y);
        for (const LimbBones& limb : limb_bones) {
            swing_clear(character.humanoid[limb.upper], ball);
        }
        hide(ball);
    }

    const Character& character;
    std::optional<Proportions> proportions;
    std::vector<JointBox> boxes;
    Pose local;
    Pose model;
    Pose scratch;
    /// For each joint, the first of the part that is hidden as one: a limb, the head or a cape. None for the trunk.
    std::vector<int> groups;
    std::vector<bool> is_hidden;
    std::vector<int> hidden;
    Placement placement;
};

FirstPerson::FirstPerson(const Character& character) : parts_(std::make_unique<Parts>(character)) {}
FirstPerson::FirstPerson(FirstPerson&& other) noexcept = default;
FirstPerson& FirstPerson::operator=(FirstPerson&& other) noexcept = default;
FirstPerson::~FirstPerson() = default;

void FirstPerson::update(const Animator& animator, const View& view, float aspect) {
    parts_->update(animator, view, aspect);
}

const Placement& FirstPerson::placement() const {
    return parts_->placement;
}

std::span<const Transform> FirstPerson::model_pose() const {
    return parts_->model;
}

std::span<const int> FirstPerson::hidden() const {
    return parts_->hidden;
}

DVec3 FirstPerson::position_of(Bone bone) const {
    const int joint = parts_->character.humanoid[bone];
    return parts_->placement * (joint != no_joint ? parts_->model[joint].position : Vec3{0});
}

} // namespace gambol::animation
