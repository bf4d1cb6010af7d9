#include "animation/weight/heading.hpp"

#include "animation/poses/cue.hpp"
#include "animation/reading.hpp"

#include <gambol/math/easing.hpp>
#include <gambol/math/rotation.hpp>

namespace gambol::animation {
namespace {

/// Degrees by which the legs may turn from the facing toward the travel.
constexpr float widest_warp = 100;
/// Degrees a second.
constexpr float brisk_turn = 640;
constexpr float skid_time = 0.3F;
/// m/s, for a body of standard height.
constexpr float least_pace = 0.1F;
constexpr float least_skid_speed = 2.6F;

} // namespace

float Heading::wanted_warp(const Vec3& velocity, PoseKind pose_kind, const Vec3& stride_way) {
    if (glm::length(velocity) <= least_pace) {
        return 0;
    }
    if (!stands_in(pose_kind)) {
        is_backward_ = false;
        const bool goes_along =
            pose_kind == PoseKind::slide || pose_kind == PoseKind::roll || pose_kind == PoseKind::wall_run;
        return goes_along ? yaw_of(velocity) : 0;
    }
    // The stride lies along the travel, forward or back. A sideways walk keeps to the way that it already has.
    const float travel = wrap_degrees(yaw_of(velocity) - (stride_way != Vec3{0} ? yaw_of(stride_way) : 0));
    const bool is_turning_round = skid_ || std::abs(swing_) > widest_warp / 2;
    is_backward_ = !is_turning_round && std::abs(travel) > (is_backward_ ? 180 - widest_warp : widest_warp);
    return is_turning_round && std::abs(travel) > widest_warp / 2 ? 0
           : is_backward_                                         ? wrap_degrees(travel + 180)
                                                                  : travel;
}

void Heading::watch_for_reversal(const State& state, const Vec3& velocity, float turned, float dt) {
    constexpr float reversal = 85; // Degrees.
    swing_ = approach(swing_ + turned, 0, brisk_turn * dt);
    momentum_ = about(y_axis, -turned) * momentum_;
    momentum_ += (velocity - momentum_) * closing(9, dt);
    skid_way_ -= turned;
    const bool was_going_on = glm::length(momentum_) > least_skid_speed;
    const bool brakes =
        state.memory.skidding != 0 || (std::abs(swing_) > reversal && momentum_.z > 0.3F * glm::length(momentum_));
    if (!skid_ && was_going_on && brakes && !is_backward_) {
        skid_way_ = yaw_of(momentum_);
        skid_ = Skid{.foot = swing_ >= 0 ? 1 : 0};
    } else if (skid_) {
        // A move that skids by itself holds the turn back until it has stopped.
        constexpr float braced = 0.2F;
        skid_->progress = std::min(skid_->progress + dt / skid_time, state.memory.skidding != 0 ? braced : 1);
        skid_ = skid_->progress < 1 ? skid_ : std::nullopt;
    }
}

void Heading::fall_behind(const State& state, float size, float dt) {
    constexpr float longest = 0.6F;
    constexpr float rate = 11; // 1/s
    const Vec3 onward = orientation(state) * about(y_axis, skid_way_) * -z_axis;
    const float leaving = -glm::dot(own_velocity(state), onward);
    if (skid_ && leaving > 0 && skid_->progress < 0.7F) {
        lag_speed_ = onward * (leaving * ease(1.1F, 0.25F, skid_->progress) *
                               ease(longest, longest / 2, glm::length(lag_) / size));
        lag_ = limit_length(lag_ + lag_speed_ * dt, longest * size);
        return;
    }
    const Vec3 drift = lag_speed_ + lag_ * rate;
    lag_ = (lag_ + drift * dt) * std::exp(-rate * dt);
    lag_speed_ = (lag_speed_ - drift * (rate * dt)) * std::exp(-rate * dt);
}

float Heading::rate_for(float gap, bool rests, float turned, float dt) {
    constexpr float closing_rate = 16;
    constexpr float stepping_rate = 230;
    // Degrees that the waist takes up before the feet move: while it turns, and once it has stopped for a while.
    constexpr float slack = 42;
    constexpr float resting_slack = 6;
    constexpr float patience = 0.35F;
    steady_time_ = std::abs(turned) > 20 * dt ? 0 : steady_time_ + dt;
    is_stepping_ = !rests || std::abs(gap) > (is_stepping_ ? 1 : steady_time_ > patience ? resting_slack : slack);
    const float most = skid_   ? brisk_turn * (0.25F + ease(0.1F, 0.45F, skid_->progress))
                       : rests ? std::max(stepping_rate, 5 * std::abs(gap) - 150)
                               : brisk_turn;
    return is_stepping_ ? std::clamp(gap * closing_rate, -most, most) : 0;
}

void Heading::update(const Profile& profile, const State& state, PoseKind pose_kind, const Vec3& stride_way, float dt) {
    const Vec3 velocity = flatten(glm::conjugate(orientation(state)) * own_velocity(state), y_axis) / size_of(profile);
    const bool is_fresh = !facing_;
    const float turned = wrap_degrees(state.facing - state.turn - facing_.value_or(state.facing - state.turn));
    facing_ = state.facing - state.turn;
    if (has_weight_) {
        watch_for_reversal(state, velocity, turned, dt);
    }
    skid_ = pose_kind == PoseKind::gait && state.grounded() && !is_fresh ? skid_ : std::nullopt;
    fall_behind(state, size_of(profile), dt);
    const float wanted = wanted_warp(velocity, pose_kind, stride_way);
    if (is_fresh || !has_weight_ || (!stands_in(pose_kind) && pose_kind != PoseKind::air)) {
        warp_ = wrap_degrees(warp_ + wrap_degrees(wanted - warp_) * (is_fresh ? 1 : closing(16, dt)));
        rate_ = 0;
        return;
    }
    constexpr float long_way = 220;
    float gap = wanted - (warp_ - turned);
    gap = std::abs(gap) > long_way ? wrap_degrees(gap) : gap;
    const bool rests = glm::length(velocity) <= 3 * least_pace && glm::length(momentum_) < 1 && state.grounded();
    rate_ += (rate_for(gap, rests, turned, dt) - rate_) * closing(45, dt);
    warp_ = wanted - gap + std::clamp(rate_ * dt, std::min(gap, 0.0F), std::max(gap, 0.0F));
    if (skid_) {
        skid_->brake = wrap_degrees(skid_way_ - warp_);
    }
}

} // namespace gambol::animation
