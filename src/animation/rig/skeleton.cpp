#include <gambol/animation/skeleton.hpp>

#include <algorithm>

namespace gambol::animation {

int Skeleton::find(std::string_view name) const {
    const auto found = std::ranges::find(joints, name, &Joint::name);
    return found != joints.end() ? static_cast<int>(found - joints.begin()) : no_joint;
}

bool Skeleton::descends(int joint, int ancestor) const {
    while (joint > ancestor) {
        joint = joints[joint].parent;
    }
    return joint == ancestor && joint != no_joint;
}

Pose Skeleton::rest_pose() const {
    Pose pose(joints.size());
    std::ranges::transform(joints, pose.begin(), &Joint::rest);
    return pose;
}

Pose Skeleton::rest_in_model() const {
    Pose pose = rest_pose();
    to_model(pose, pose);
    return pose;
}

void Skeleton::to_model(std::span<const Transform> local, std::span<Transform> model) const {
    for (int joint = 0; joint < std::ssize(joints); ++joint) {
        model[joint] = parent_in(model, joint) * local[joint];
    }
}

} // namespace gambol::animation
