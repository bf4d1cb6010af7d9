#include "animation/weight/inertia.hpp"

#include "animation/algebra.hpp"

#include <utility>

namespace gambol::animation {
namespace {

/// The short way round.
Vec3 turn_of(const Quat& rotation) {
    const Vec3 axis = Vec3{rotation.x, rotation.y, rotation.z} * (rotation.w < 0 ? -1.0F : 1.0F);
    const float sine = glm::length(axis);
    return axis * (sine > 1e-3F ? 2 * std::atan2(sine, std::abs(rotation.w)) / sine : 2);
}

Quat rotation_of(const Vec3& turn) {
    const float angle = glm::length(turn);
    return angle > 1e-3F ? Quat{std::cos(angle / 2), turn * (std::sin(angle / 2) / angle)} : Quat{1, turn / 2.0F};
}

} // namespace

void Inertia::change(float seconds) {
    // By then 96% of the gap has gone, and in twice the time all that could be seen.
    constexpr float time_constants = 5;
    stage_ = frames_ > 0 && seconds > 0 ? Stage::changed : Stage::settled;
    rate_ = seconds > 0 ? time_constants / seconds : 0;
    seconds_left_ = 2.5F * seconds;
}

void Inertia::measure_gap(Memory& joint, const Transform& wanted, float dt) const {
    // Radians a second. Nothing that is faster was meant.
    constexpr float quickest_turn = 25;
    const float onward = frames_ > 1 ? std::min(dt, 1 / rate_) / last_dt_ : 0;
    const Vec3 turning =
        limit_length(turn_of(joint.last.rotation * glm::conjugate(joint.before.rotation)), quickest_turn * last_dt_);
    Vec3 turn = turn_of(rotation_of(turning * onward) * joint.last.rotation * glm::conjugate(wanted.rotation));
    const Vec3 shift = joint.last.position + (joint.last.position - joint.before.position) * onward - wanted.position;
    if (stage_ == Stage::changed) {
        joint.turn = {turn};
        joint.shift = {shift};
        return;
    }
    // Near half a turn, it keeps to the way round that it has.
    if (glm::dot(turn, joint.turn.offset) < -pi) {
        turn -= glm::normalize(turn) * (2 * pi);
    }
    joint.turn.speed = limit_length((turn - joint.turn.offset) / dt, quickest_turn);
    joint.shift.speed = (shift - joint.shift.offset) / dt;
}

void Inertia::apply(std::span<Transform> pose, float dt) {
    // A shorter frame says nothing of speeds.
    constexpr float shortest = 1e-4F;
    const bool moves_on = dt >= shortest;
    const bool measures = stage_ == Stage::changed || (stage_ == Stage::second_frame && moves_on);
    const float decay = std::exp(-rate_ * dt);
    const auto fade = [&](Gap& gap) {
        const Vec3 drift = gap.speed + gap.offset * rate_;
        gap = {(gap.offset + drift * dt) * decay, (gap.speed - drift * (rate_ * dt)) * decay};
    };
    for (std::size_t index = 0; index < pose.size(); ++index) {
        Memory& joint = joints_[index];
        Transform& shown = pose[index];
        if (measures) {
            measure_gap(joint, shown, dt);
        }
        if (stage_ != Stage::settled) {
            fade(joint.turn);
            fade(joint.shift);
            shown.rotation = rotation_of(joint.turn.offset) * shown.rotation;
            shown.position += joint.shift.offset;
        }
        if (moves_on || frames_ == 0) {
            joint.before = std::exchange(joint.last, shown);
        }
    }
    if (moves_on || frames_ == 0) {
        frames_ = moves_on ? std::min(frames_ + 1, 2) : 1;
        last_dt_ = dt;
    }
    stage_ = !measures ? stage_ : stage_ == Stage::changed ? Stage::second_frame : Stage::fading;
    seconds_left_ -= dt;
    stage_ = seconds_left_ > 0 ? stage_ : Stage::settled;
}

} // namespace gambol::animation
