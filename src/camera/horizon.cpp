#include "camera/horizon.hpp"
#include "camera/filters.hpp"

#include <gambol/math/rotation.hpp>

#include <glm/ext/quaternion_common.hpp>

namespace gambol::detail {
namespace {

/// A turn up to this fast (degrees a second) comes from travel over curved ground, so easing it would only spoil aim.
constexpr float steady_turn_speed = 180;
constexpr float settled_degrees = 0.01F;

float degrees_between(const Quat& from, const Quat& to) {
    const Quat change = to * glm::conjugate(from);
    return static_cast<float>(2 * portable::atan2(glm::length(Vec3(change.x, change.y, change.z)), std::abs(change.w)));
}

} // namespace

Quat Horizon::update(const Quat& body_frame, float settle_time, float dt) {
    if (body_frame != body_frame_ && degrees_between(body_frame_, body_frame) <= steady_turn_speed * dt) {
        shown_ = glm::normalize(body_frame * glm::conjugate(body_frame_) * shown_);
    }
    body_frame_ = body_frame;
    const float gap = degrees_between(shown_, body_frame);
    Spring<float> spring{gap, gap_speed_};
    spring.follow(0, settle_time, dt);
    const bool settled = spring.gap < settled_degrees;
    gap_speed_ = settled ? 0 : spring.speed;
    shown_ = settled ? body_frame : mix_rotations(shown_, body_frame, 1 - spring.gap / gap);
    return shown_;
}

} // namespace gambol::detail
