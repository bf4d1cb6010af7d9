#include "animation/ik/ik.hpp"

#include "animation/algebra.hpp"

#include <utility>

namespace gambol::animation {

float corner(float side, float other, float opposite) {
    constexpr float smallest = 1e-12F;
    const float cosine = (side * side + other * other - opposite * opposite) / std::max(2 * side * other, smallest);
    return std::acos(std::clamp(cosine, -1.0F, 1.0F));
}

void reach(const Proportions& proportions, const LimbBones& limb, const Vec3& target, const Quat& rotation,
           std::span<Transform> local, std::span<const Transform> model) {
    const int upper = proportions.joints[limb.upper];
    const int lower = proportions.joints[limb.lower];
    const int end = proportions.joints[limb.end];
    const Vec3 first = model[lower].position - model[upper].position;
    const Vec3 second = model[end].position - model[lower].position;
    const Vec3 wanted = target - model[upper].position;
    const Vec3 along = direction_or(first, -y_axis);

    // The limb keeps the plane that it bends in. A straight one has none, and takes its hinge's.
    constexpr float hinge_bias = 0.05F;
    const Vec3 hinge =
        model[upper].rotation * (glm::conjugate(proportions.straight[limb.upper].rotation) * x_axis) * limb.fold;
    const Vec3 bent = glm::cross(along, direction_or(second, along));
    const Vec3 axis =
        direction_or(flatten((glm::dot(bent, hinge) < 0 ? -bent : bent) + hinge * hinge_bias, along), hinge);
    constexpr float tightest = 12 * degree;
    const float inside = std::max(corner(glm::length(first), glm::length(second), glm::length(wanted)), tightest);
    const Vec3 onward = glm::cross(axis, along) * std::sin(inside) - along * std::cos(inside);
    const Quat bend = arc(direction_or(second, onward), onward);
    const Quat aim = arc(direction_or(first + bend * second, along), direction_or(wanted, along));

    const auto parent_rotation = [&](int joint) { return proportions.skeleton.parent_in(model, joint).rotation; };
    const auto set = [&](int joint, const Quat& parent_turn, const Quat& in_model) {
        local[joint].rotation = glm::normalize(glm::conjugate(parent_turn * parent_rotation(joint)) * in_model);
    };
    set(upper, no_rotation, aim * model[upper].rotation);
    set(lower, aim, aim * bend * model[lower].rotation);
    set(end, aim * bend, rotation);
}

void stiffen_limbs(const Proportions& proportions, std::span<Transform> local, std::span<Transform> model) {
    const Skeleton& skeleton = proportions.skeleton;
    bool is_current = false;
    for (const LimbBones& limb : limb_bones) {
        const int upper = proportions.joints[limb.upper];
        const int lower = proportions.joints[limb.lower];
        const int end = proportions.joints[limb.end];
        if (!skeleton.joints[lower].added) {
            continue;
        }
        if (!std::exchange(is_current, true)) {
            skeleton.to_model(local, model);
        }
        local[lower] = skeleton.joints[lower].rest;
        const Vec3 straight = model[upper] * local[lower] * local[end].position - model[upper].position;
        const Vec3 wanted = model[end].position - model[upper].position;
        const Vec3 way = direction_or(wanted, -y_axis);
        const Quat rotation = arc(direction_or(straight, way), way) * model[upper].rotation;
        const float drawn_in =
            limb.fold < 0 ? std::clamp(glm::length(straight) - glm::length(wanted), 0.0F, 0.6F * proportions.leg) : 0;
        const Transform& parent = skeleton.parent_in(model, upper);
        local[upper] = {relative(parent, model[upper].position - way * drawn_in),
                        glm::conjugate(parent.rotation) * rotation, local[upper].scale};
        local[end].rotation = glm::conjugate(rotation * local[lower].rotation) * model[end].rotation;
    }
}

} // namespace gambol::animation
