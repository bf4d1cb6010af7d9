#include "sandbox/portrait.hpp"

#include "animation/poses/cue.hpp"

#include <gambol/math/rotation.hpp>

#include <algorithm>

namespace gambol::app {
namespace {

using animation::Bone;

constexpr float field_of_view = 55;

/// The middle of the skeleton's bounds.
DVec3 middle_of(const animation::Animator& animator) {
    Vec3 low{std::numeric_limits<float>::max()};
    Vec3 high = -low;
    for (const animation::Transform& joint : animator.model_pose()) {
        low = glm::min(low, joint.position);
        high = glm::max(high, joint.position);
    }
    return animator.placement() * ((low + high) / 2.0F);
}

DVec3 target_of(const Puppet& puppet) {
    const animation::Animator& animator = puppet.animator();
    if (puppet.costume()->character.humanoid.empty()) {
        return middle_of(animator);
    }
    // The point of the trunk that is at half the height when it stands, whatever its proportions.
    const animation::Character& character = puppet.costume()->character;
    const animation::Pose rest = character.skeleton.rest_in_model();
    const float hips = rest[character.humanoid[Bone::hips]].position.y;
    const float head = rest[character.humanoid[Bone::head]].position.y;
    const double share = head > hips ? (0.56F * animation::standard_height - hips) / (head - hips) : 0;
    return glm::mix(animator.position_of(Bone::hips), animator.position_of(Bone::head), share);
}

/// Metres in model space that the picture must show.
float span_of(const animation::Character& character) {
    float reach = 0;
    for (const animation::Transform& joint : character.skeleton.rest_in_model()) {
        reach = std::max(reach, glm::length(flatten(joint.position, Vec3{0, 1, 0})));
    }
    return character.humanoid.empty() ? std::max(1.75F * reach, 2.5F) : 2.5F;
}

} // namespace

View Portrait::view_of(const Puppet& puppet, const State& state) const {
    const float spread = 2 * static_cast<float>(std::tan(field_of_view / 2 * radians_per_degree)) * 9 / 16;
    const float distance = span_of(puppet.costume()->character) * puppet.animator().placement().scale / spread / zoom;
    const Quat rotation = orientation(state) * look_rotation(look.yaw, look.pitch);
    return {.position = target_of(puppet) + DVec3(rotation * Vec3{0, 0, distance}),
            .rotation = rotation,
            .fov = field_of_view};
}

Portrait clear_portrait(const Puppet& puppet, const Profile& profile, const World& world, const State& state) {
    const bool is_flat = puppet.costume()->character.humanoid.empty();
    const PoseKind pose = animation::pose_of(profile, state);
    // A lean from a wall, or arms that are held out, show best from ahead.
    const bool is_wide = pose == PoseKind::wall_run || pose == PoseKind::balance || pose == PoseKind::astride ||
                         pose == PoseKind::glide || pose == PoseKind::side_spring;
    const float best = is_wide ? 155 : 112;
    const DVec3 middle = state.position + DVec3(state.up * (0.7F * state.height));
    for (const float pitch : {is_flat ? -28.0F : -8.0F, -35.0F, -60.0F}) {
        for (const float yaw : {best, -best, 112.0F, -112.0F, 70.0F, -70.0F, 160.0F, -160.0F, 30.0F, -30.0F}) {
            const Portrait portrait{{yaw, pitch}};
            const View view = portrait.view_of(puppet, state);
            const auto is_clear = [&](const DVec3& point) {
                return !world.cast_ray({state.tick}, point, Vec3(view.position - point));
            };
            const DVec3 low = state.position + DVec3(state.up * (0.25F * state.height));
            if (is_clear(low) && (is_flat || is_clear(middle))) {
                return portrait;
            }
        }
    }
    return {};
}

} // namespace gambol::app
