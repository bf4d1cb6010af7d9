#include "character/stances.hpp"
#include "motor/limbs/limb_body.hpp"
#include <gambol/motor/parameters.hpp>

#include <gambol/character/body_shape.hpp>

namespace gambol {

using namespace detail;

std::optional<BodyShape> body_shape(const Profile& profile, const State& state) {
    const Anatomy* anatomy = anatomy_in_use(profile);
    if (anatomy == nullptr || anatomy->find(state.stance) == anatomy->forms.size()) {
        return std::nullopt;
    }
    const double scale = scale_of(*anatomy, profile.tuning, state);
    const Tolerances tolerance(profile.tuning.scale());
    Torso torso;
    torso.shape(*anatomy, state, posture_of(state), scale);
    BodyShape shape{.center = state.position + DVec3(state.up) * (state.height - torso.above),
                    .rounding = static_cast<float>(torso.rounding),
                    .give = static_cast<float>(
                        torso.rounding - torso.core({}, profile.tuning[parameters::hull_give], tolerance).radius)};
    for (const DVec3& point : torso.points) {
        shape.points.push_back(Vec3(point));
    }
    // The joints keep their places in the hull as it changes its length.
    const Anatomy::Form& first = anatomy->forms.front();
    const Quat rotation = orientation(state) * state.attitude;
    const Vec3 spine = rotation * Vec3(0, 1, 0);
    const double half_length =
        glm::dot(torso.core({}, 0, tolerance).farthest(DVec3(spine)), DVec3(spine)) + torso.rounding;
    const BodyPlan& plan = anatomy->plan;
    const std::array joints{plan.legs[0].hip, plan.legs[1].hip, plan.arms[0].shoulder, plan.arms[1].shoulder};
    std::ranges::transform(joints, shape.roots.begin(), [&](const Vec3& joint) {
        const double along = (joint.y - first.rest) / (first.half.y + first.rounding) * half_length;
        return shape.center + DQuat(rotation) * DVec3(joint.x * scale, along, joint.z * scale);
    });
    return shape;
}

Bounds culling_bounds(const Profile& profile, const State& state, const std::optional<DVec3>& camera) {
    // A ball about the middle holds every attitude. A capsule's figure is given arms of the usual length.
    constexpr double usual_arm_share = 0.4;
    const double standing = profile.tuning[parameters::height];
    const DVec3 middle = state.position + DVec3(state.up * (state.height / 2));
    double radius =
        std::max<double>(standing, state.height) / 2 + std::max<double>(standing * usual_arm_share, state.radius);
    if (const std::optional<BodyShape> shape = body_shape(profile, state)) {
        const Anatomy& anatomy = *anatomy_in_use(profile);
        const double scale = scale_of(anatomy, profile.tuning, state);
        const auto include = [&](const DVec3& point, double reach) {
            radius = std::max(radius, glm::distance(point, middle) + reach);
        };
        for (const Vec3& point : shape->points) {
            include(shape->center + DVec3(point), shape->rounding);
        }
        for (std::size_t side = 0; side < 2; ++side) {
            include(shape->roots[side], anatomy.plan.legs[side].hip.y * scale * (1 + leg_stretch_share));
            include(shape->roots[2 + side], anatomy.plan.arms[side].length * scale);
        }
    }
    const DVec3 eye = camera.value_or(middle);
    return {glm::min(middle - radius, eye), glm::max(middle + radius, eye)};
}

} // namespace gambol
