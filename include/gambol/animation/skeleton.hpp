#pragma once

#include <gambol/math/vector.hpp>

#include <glm/ext/quaternion_common.hpp>

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace gambol::animation {

/// Model space has +Y up and faces -Z. Its origin is between the feet of a body this many metres tall.
inline constexpr float standard_height = 1.8F;

/// Scales, then turns, then moves.
struct Transform {
    Vec3 position{0};
    Quat rotation = no_rotation;
    Vec3 scale{1};
};

inline Vec3 operator*(const Transform& transform, const Vec3& point) {
    return transform.position + transform.rotation * (transform.scale * point);
}

inline Transform operator*(const Transform& parent, const Transform& child) {
    return {parent * child.position, parent.rotation * child.rotation, parent.scale * child.scale};
}

/// The point that `transform` takes to `point`.
inline Vec3 relative(const Transform& transform, const Vec3& point) {
    return glm::conjugate(transform.rotation) * (point - transform.position) / transform.scale;
}

/// The child that `parent` takes to `whole`.
inline Transform relative(const Transform& parent, const Transform& whole) {
    return {relative(parent, whole.position), glm::conjugate(parent.rotation) * whole.rotation,
            whole.scale / parent.scale};
}

/// A transform for each joint of a skeleton: relative to its parent in a local pose, or else in model space.
using Pose = std::vector<Transform>;

inline constexpr int no_joint = -1;

struct Joint {
    std::string name;
    int parent = no_joint; ///< Always an earlier joint.
    Transform rest{};      ///< Relative to the parent.
    bool added = false;    ///< By `add_missing_joints`.
};

struct Skeleton {
    std::vector<Joint> joints;
    Transform base{}; ///< Takes the joints that have no parent into model space.

    /// The first joint with this name, or `no_joint`.
    [[nodiscard]] int find(std::string_view name) const;
    /// Whether `joint` is `ancestor` or hangs from it.
    [[nodiscard]] bool descends(int joint, int ancestor) const;
    /// A local pose.
    [[nodiscard]] Pose rest_pose() const;
    [[nodiscard]] Pose rest_in_model() const;
    void to_model(std::span<const Transform> local, std::span<Transform> model) const;
    [[nodiscard]] const Transform& parent_in(std::span<const Transform> model, int joint) const {
        return joints[joint].parent == no_joint ? base : model[joints[joint].parent];
    }
};

} // namespace gambol::animation
