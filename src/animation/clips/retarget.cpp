#include "animation/algebra.hpp"
#include "animation/clips/joint_match.hpp"
#include "animation/ik/ik.hpp"

#include <gambol/animation/retarget.hpp>
#include <gambol/math/rotation.hpp>

namespace gambol::animation {
namespace {

/// `skeleton` stood in model space, with legs of this length.
Skeleton stood_up(Skeleton skeleton, const Humanoid& bones, float leg) {
    skeleton.base = {};
    skeleton.base.rotation = upright_turn(skeleton, bones).value_or(no_rotation);
    const Pose rest = skeleton.rest_in_model();
    const Proportions own(skeleton, bones);
    // Its origin is on the floor, unless that is nowhere near its feet.
    float lowest = own.ankle_height;
    for (int joint = 0; joint < std::ssize(rest); ++joint) {
        lowest = skeleton.descends(joint, bones[Bone::left_foot]) ? std::min(lowest, rest[joint].position.y) : lowest;
    }
    const float floor = lowest > -0.05F * own.leg && lowest < 0.3F * own.leg ? 0 : lowest;
    skeleton.base.scale = Vec3{leg / own.leg};
    skeleton.base.position = -Vec3{own.pelvis.x, floor, own.pelvis.z} * skeleton.base.scale;
    return skeleton;
}

/// Each joint's rotation in model space when the body stands straight, which is the same pose on any rig.
std::vector<Quat> straight_rotations(const Proportions& rig) {
    Pose pose = rig.skeleton.rest_pose();
    std::vector<Quat> rotations(pose.size());
    auto next = rig.in_joint_order.begin();
    for (int joint = 0; joint < std::ssize(pose); ++joint) {
        pose[joint] = rig.skeleton.parent_in(pose, joint) * pose[joint];
        if (next != rig.in_joint_order.end() && rig.joints[*next] == joint) {
            pose[joint].rotation = rig.straight[*next++].rotation;
        }
        rotations[joint] = pose[joint].rotation;
    }
    return rotations;
}

class Retargeter {
public:
    Retargeter(const Skeleton& from, const Humanoid& bones, const Character& to)
        : to_(to.skeleton, to.humanoid), stood_(stood_up(from, bones, to_.leg)), from_(stood_, bones),
          matches_(match_joints(from_, to_)), their_straight_(straight_rotations(from_)),
          our_straight_(straight_rotations(to_)), rest_(to.skeleton.rest_in_model()), model_(rest_) {}

    /// A local pose.
    const Pose& pose_at(const Clip& clip, float time) {
        theirs_ = stood_.rest_pose();
        clip.sample(time, theirs_);
        stood_.to_model(theirs_, theirs_);
        turn_joints();
        const std::array ankles{ankle_of(0), ankle_of(1)};
        place_pelvis(ankles);
        for (const int side : {0, 1}) {
            reach(to_, leg_bones[side], ankles[side], model_[to_.joints[leg_bones[side].end]].rotation, local_, model_);
        }
        return local_;
    }

private:
    [[nodiscard]] Quat their_turn(int joint) const {
        return theirs_[joint].rotation * glm::conjugate(their_straight_[joint]);
    }

    void turn_joints() {
        local_ = to_.skeleton.rest_pose();
        for (int joint = 0; joint < std::ssize(local_); ++joint) {
            const Transform& parent = to_.skeleton.parent_in(model_, joint);
            if (const auto& [first, second, share] = matches_[joint]; first != no_joint) {
                const Quat turn = share > 0 ? nlerp(their_turn(first), their_turn(second), share) : their_turn(first);
                local_[joint].rotation = glm::normalize(glm::conjugate(parent.rotation) * turn * our_straight_[joint]);
            }
            model_[joint] = parent * local_[joint];
        }
        carry_loose_bones(to_, rest_, false, local_, model_);
    }

    /// Its ball goes over the ground as theirs does, and its sole is as high.
    [[nodiscard]] Vec3 ankle_of(int side) const {
        const Transform& their_foot = theirs_[from_.joints[leg_bones[side].end]];
        Transform foot = model_[to_.joints[leg_bones[side].end]];
        // The stance is as wide as its own hips. That turns with the body, but not with a mere sway, or feet would
        // slip.
        constexpr float sway = 45;
        const float yaw = yaw_of(their_turn(from_.joints[Bone::hips]) * -z_axis);
        const float turned = std::copysign(std::max(std::abs(yaw) - sway, 0.0F) * 180 / (180 - sway), yaw);
        const Vec3 wider = to_.straight[toe_bones[side]].position - from_.straight[toe_bones[side]].position;
        const Vec3 ball = their_foot * from_.soles[side].ball + about(y_axis, turned) * wider;
        foot.position += flatten(ball - foot * to_.soles[side].ball, y_axis);
        foot.position.y += from_.clearance(side, their_foot) - to_.clearance(side, foot);
        return foot.position;
    }

    void place_pelvis(const std::array<Vec3, 2>& ankles) {
        Vec3 shift = pelvis_of(from_.joints, theirs_) + flatten(to_.pelvis, y_axis) +
                     y_axis * (to_.ankle_height - from_.ankle_height) - pelvis_of(to_.joints, model_);
        // It sinks until the feet that are down can be reached.
        float sink = 0;
        for (const int side : {0, 1}) {
            const Vec3 line = model_[to_.joints[leg_bones[side].upper]].position + shift - ankles[side];
            const float rise = std::sqrt(std::max(to_.leg * to_.leg - line.x * line.x - line.z * line.z, 0.0F));
            const float down =
                ease(0.1F * to_.leg, 0, from_.clearance(side, theirs_[from_.joints[leg_bones[side].end]]));
            sink = std::max(sink, std::min(line.y - rise, 0.2F * to_.leg) * down);
        }
        shift.y -= sink;
        const int hips = to_.joints[Bone::hips];
        local_[hips].position = relative(to_.skeleton.parent_in(model_, hips), model_[hips].position + shift);
        to_.skeleton.to_model(local_, model_);
        carry_loose_bones(to_, rest_, false, local_, model_);
    }

    Proportions to_;
    Skeleton stood_;
    Proportions from_;
    std::vector<JointMatch> matches_;
    std::vector<Quat> their_straight_;
    std::vector<Quat> our_straight_;
    Pose rest_;
    Pose model_;
    Pose local_;
    Pose theirs_;
};

/// Sixty a second, but in proportion to what a long clip of few keys has.
int steps_for(const Clip& clip) {
    constexpr float rate = 60;
    constexpr std::size_t most_for_a_key = 32;
    std::size_t keys = 1;
    for (const Track& track : clip.tracks) {
        keys = std::max({keys, track.positions.times.size(), track.rotations.times.size()});
    }
    const float steps = std::min(std::ceil(clip.duration * rate - 0.01F), static_cast<float>(keys * most_for_a_key));
    return steps > 0 ? static_cast<int>(steps) : 0;
}

} // namespace

Clip retarget(const Clip& clip, const Skeleton& from, const Humanoid& bones, const Character& to) {
    Retargeter retargeter(from, bones, to);
    Clip result{clip.name, clip.duration, std::vector<Track>(to.skeleton.joints.size())};
    const int steps = steps_for(clip);
    for (int step = 0; step <= steps; ++step) {
        const float time = step > 0 ? clip.duration * static_cast<float>(step) / static_cast<float>(steps) : 0;
        for (int joint = 0; const Transform& posed : retargeter.pose_at(clip, time)) {
            Track& track = result.tracks[joint];
            track.joint = joint++;
            track.positions.add(time, posed.position);
            track.rotations.add(time, posed.rotation);
        }
    }
    result.simplify(to.skeleton);
    return result;
}

} // namespace gambol::animation
