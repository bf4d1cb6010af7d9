#include <gambol/animation/control_rig.hpp>

#include <algorithm>

namespace gambol::animation {

ControlRig::ControlRig(const Skeleton& skeleton, std::span<const Chain> chains) : joint_count_(skeleton.joints.size()) {
    const Pose model = skeleton.rest_in_model();
    for (const Chain& chain : chains) {
        const auto last = static_cast<float>(std::max<std::size_t>(chain.joints.size(), 2) - 1);
        for (std::size_t place = 0; place < chain.joints.size(); ++place) {
            const int joint = chain.joints[place];
            if (std::ranges::find(controls_, joint, &RigControl::joint) != controls_.end()) {
                continue;
            }
            controls_.push_back(
                {chain.name + " " + std::to_string(place + 1), joint,
                 glm::mix(chain.control_sizes.x, chain.control_sizes.y, static_cast<float>(place) / last)});
            const Transform& parent = skeleton.parent_in(model, joint);
            rests_.push_back({skeleton.joints[joint].rest, {Vec3{0}, glm::normalize(parent.rotation), parent.scale}});
        }
    }
}

void ControlRig::solve_forward(std::span<const Transform> controls, std::span<Transform> pose) const {
    for (std::size_t index = 0; index < controls_.size(); ++index) {
        const auto& [rest, parent] = rests_[index];
        const Transform& control = controls[index];
        pose[controls_[index].joint] = {
            rest.position + relative(parent, control.position),
            glm::normalize(glm::conjugate(parent.rotation) * control.rotation * parent.rotation * rest.rotation),
            rest.scale * control.scale};
    }
}

void ControlRig::solve_backward(std::span<const Transform> pose, std::span<Transform> controls) const {
    for (std::size_t index = 0; index < controls_.size(); ++index) {
        const auto& [rest, parent] = rests_[index];
        const Transform& joint = pose[controls_[index].joint];
        controls[index] = {
            parent * (joint.position - rest.position),
            glm::normalize(parent.rotation * joint.rotation * glm::conjugate(parent.rotation * rest.rotation)),
            joint.scale / rest.scale};
    }
}

Clip ControlRig::make_clip(std::string name, std::span<const ControlKey> keys) const {
    Clip clip{std::move(name), keys.empty() ? 0 : keys.back().time};
    for (const RigControl& control : controls_) {
        clip.tracks.push_back({control.joint});
    }
    Pose pose(joint_count_);
    for (const ControlKey& key : keys) {
        solve_forward(key.controls, pose);
        for (Track& track : clip.tracks) {
            track.positions.add(key.time, pose[track.joint].position);
            track.rotations.add(key.time, pose[track.joint].rotation);
            track.scales.add(key.time, pose[track.joint].scale);
        }
    }
    return clip;
}

} // namespace gambol::animation
