#include "animation/poses/posture.hpp"

#include "animation/algebra.hpp"
#include "animation/ik/ik.hpp"

#include <glm/gtc/quaternion.hpp>

namespace gambol::animation {
namespace {

/// Each bone's place, and its turn from standing straight.
class Layout {
public:
    Layout(const Proportions& proportions, const Posture& posture) : proportions_(proportions) {
        turns[Bone::hips] = posture.body;
        places[Bone::hips] =
            posture.place + posture.body * (proportions.straight[Bone::hips].position - proportions.pelvis);
        share_bend(Bone::spine, Bone::chest, posture.trunk);
        share_bend(Bone::neck, Bone::head, posture.head);
        attach(Bone::glider, no_rotation);
        for (const int side : {0, 1}) {
            pose_arm(side, posture.arms[side]);
            pose_leg(side, posture.legs[side]);
        }
        if (posture.anchor != Posture::Anchor::pelvis) {
            Vec3 shift = posture.place - middle();
            shift.y = posture.anchor == Posture::Anchor::floor ? -lowest() : shift.y;
            for (Vec3& place : places.values) {
                place += shift;
            }
        }
    }

    ByBone<Vec3> places;
    ByBone<Quat> turns;

private:
    [[nodiscard]] Vec3 offset_of(Bone bone) const {
        return proportions_.straight[bone].position - proportions_.straight[parent_of(bone)].position;
    }

    void place(Bone bone) { places[bone] = places[parent_of(bone)] + turns[parent_of(bone)] * offset_of(bone); }

    void attach(Bone bone, const Quat& turn) {
        place(bone);
        turns[bone] = turns[parent_of(bone)] * turn;
    }

    void share_bend(Bone lower, Bone upper, const Bend& bend) {
        const bool has_lower = proportions_.joints[lower] != no_joint;
        const bool has_upper = proportions_.joints[upper] != no_joint;
        const Quat turn = bend.rotation(has_lower && has_upper ? 0.5F : 1);
        attach(lower, has_lower ? turn : no_rotation);
        attach(upper, has_upper ? turn : no_rotation);
    }

    void swing(const LimbBones& limb, float side, const LimbPosture& posture) {
        attach(limb.upper, about(x_axis, posture.swing) * about(z_axis, side * posture.spread) *
                               about(y_axis, -side * posture.twist));
        attach(limb.lower, about(x_axis, limb.fold * posture.bend));
    }

    void aim(const LimbBones& limb, const Vec3& target, const Vec3& pole) {
        place(limb.upper);
        const float first = glm::length(offset_of(limb.lower));
        const float second = glm::length(offset_of(limb.end));
        const Vec3 line = target - places[limb.upper];
        const float span = std::max(glm::length(line), 0.2F * (first + second));
        const Vec3 down = direction_or(line, -y_axis);
        const Vec3 hinge = direction_or(glm::cross(down, pole) * -limb.fold, turns[Bone::hips] * x_axis);
        const Quat plane = glm::quat_cast(glm::mat3(hinge, -down, glm::cross(down, hinge)));
        turns[limb.upper] = glm::normalize(plane) * about(x_axis, -limb.fold * corner(first, span, second) / degree);
        attach(limb.lower, about(x_axis, limb.fold * (180 - corner(first, second, span) / degree)));
    }

    void pose_arm(int index, const LimbPosture& arm) {
        const LimbBones& limb = arm_bones[index];
        const float side = side_of(index);
        if (arm.target) {
            aim(limb, *arm.target, arm.pole != Vec3{0} ? arm.pole : turns[Bone::chest] * Vec3{side, -0.5F, 1});
        } else {
            swing(limb, side, arm);
        }
        attach(limb.end, about(z_axis, side * arm.tip));
    }

    void pose_leg(int index, const LimbPosture& leg) {
        const LimbBones& limb = leg_bones[index];
        const Bone toes = toe_bones[index];
        if (!leg.target) {
            swing(limb, side_of(index), leg);
            attach(limb.end, about(x_axis, -leg.tip));
            attach(toes, no_rotation);
            return;
        }
        const Quat heading = about(y_axis, -side_of(index) * leg.twist);
        const Quat foot = heading * about(x_axis, -leg.tip);
        // With its toes up a foot rocks on its heel, so the ball rises.
        const float rocked = leg.tip < 0 ? 1.3F * proportions_.ball_ahead * std::sin(-leg.tip * degree) : 0;
        const Vec3 ankle = *leg.target + y_axis * (proportions_.ball_height + rocked) - foot * offset_of(toes);
        place(limb.upper);
        // The knee points square to the leg, which is ahead for one that hangs and up for one that is held out.
        const Vec3 square = glm::cross(heading * x_axis, ankle - places[limb.upper]);
        aim(limb, ankle, leg.pole != Vec3{0} ? leg.pole : square);
        place(limb.end);
        turns[limb.end] = foot;
        constexpr float stiffest_toes = 55;
        const float pressed = 1 - ease(0, 0.1F * proportions_.leg, leg.target->y);
        attach(toes, about(x_axis, std::clamp(leg.tip, 0.0F, stiffest_toes) * pressed));
    }

    [[nodiscard]] Vec3 crown() const {
        return places[Bone::head] + turns[Bone::head] * y_axis * proportions_.head_radius;
    }

    [[nodiscard]] Vec3 middle() const {
        return (2.0F * places[Bone::hips] + 2.0F * places[Bone::chest] + crown() + places[Bone::left_shin] +
                places[Bone::right_shin]) /
               7.0F;
    }

    [[nodiscard]] float lowest() const {
        const float trunk = 0.8F * proportions_.shoulder_width;
        const float limb = 0.3F * proportions_.shoulder_width;
        float low = std::min(
            {crown().y - proportions_.head_radius, places[Bone::hips].y - trunk, places[Bone::chest].y - trunk});
        for (const int side : {0, 1}) {
            low = std::min({low, places[leg_bones[side].lower].y - limb, places[leg_bones[side].end].y - limb,
                            places[toe_bones[side]].y - limb, places[arm_bones[side].lower].y - limb});
        }
        return low;
    }

    const Proportions& proportions_;
};

} // namespace

Quat Bend::rotation(float share) const {
    return about(y_axis, left * share) * about(z_axis, lean_left * share) * about(x_axis, -forward * share);
}

void Posture::mirror() {
    std::swap(legs[0], legs[1]);
    std::swap(arms[0], arms[1]);
    body = Quat::wxyz(body.w, body.x, -body.y, -body.z);
    for (Bend* bend : {&trunk, &head}) {
        *bend = {bend->forward, -bend->left, -bend->lean_left};
    }
}

void take_posture(const Proportions& proportions, const Posture& posture, std::span<Transform> local,
                  std::span<Transform> model) {
    const Layout layout(proportions, posture);
    const Skeleton& skeleton = proportions.skeleton;
    // Bones are placed in model space, because a rig need not hang its limbs from its trunk.
    auto next = proportions.in_joint_order.begin();
    for (int joint = 0; joint < std::ssize(local); ++joint) {
        const Transform& parent = skeleton.parent_in(model, joint);
        local[joint] = skeleton.joints[joint].rest;
        if (next == proportions.in_joint_order.end()) {
            continue;
        }
        if (proportions.joints[*next] != joint) {
            model[joint] = parent * local[joint];
            continue;
        }
        const Bone bone = *next++;
        model[joint] = {posture.frame * layout.places[bone],
                        posture.frame.rotation * layout.turns[bone] * proportions.straight[bone].rotation,
                        proportions.straight[bone].scale};
        local[joint].position = relative(parent, model[joint].position);
        local[joint].rotation = glm::normalize(glm::conjugate(parent.rotation) * model[joint].rotation);
        if (bone == Bone::glider && posture.glides) {
            local[joint].scale = Vec3{1};
        }
    }
}

} // namespace gambol::animation
