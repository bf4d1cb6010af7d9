#include "animation/poses/cue.hpp"

#include "animation/poses/gait.hpp"
#include "animation/reading.hpp"
#include <gambol/moves/kit/on_foot.hpp>

namespace gambol::animation {
namespace {

/// Seconds. A fresh spawn and a bump in the ground are not yet a jump.
constexpr float shortest_flight = 0.03F;
/// Metres. A standard body that is lower than this is not standing.
constexpr float stooped = 0.85F * standard_height;
/// Metres between the rungs of a ladder.
constexpr float rung_spacing = 0.3F;

} // namespace

PoseKind pose_of(const Profile& profile, const State& state) {
    const PoseKind own = profile.appearance(state).pose;
    if (own == PoseKind::balance && state.height < stooped * size_of(profile)) {
        return PoseKind::astride;
    }
    if (own != PoseKind::gait && (own != PoseKind::swing || !state.grounded())) {
        return own;
    }
    // A body on sprung limbs takes a while to get up.
    const bool lies = state.stance != 0 && state.grounded() && (state.attitude * y_axis).y < 0.5F;
    if (state.stance == stances::prone || lies) {
        return PoseKind::prone;
    }
    const bool rises = glm::dot(own_velocity(state), state.up) > 1;
    if (!state.grounded() && (state.air_time >= shortest_flight || rises)) {
        const PoseKind layers = profile.layer_pose(state);
        return layers != PoseKind::gait ? layers : PoseKind::air;
    }
    const bool is_low = profile.has(state.move, Trait::crouching) || state.stance == stances::crouch ||
                        state.height < stooped * size_of(profile);
    return is_low ? PoseKind::crouch : PoseKind::gait;
}

bool stands_in(PoseKind pose_kind) {
    return pose_kind == PoseKind::gait || pose_kind == PoseKind::crouch || pose_kind == PoseKind::heavy_landing ||
           pose_kind == PoseKind::balance;
}

float CueTracker::Pulse::advance(float peak_time, float dt) {
    constexpr float forgotten = 30;
    age = std::min(age + dt, forgotten * peak_time);
    return strength * age / peak_time * std::exp(1 - age / peak_time);
}

void CueTracker::notice(const Event& event) {
    constexpr float deepest_landing = 16; // m/s
    if (event.kind == events::land) {
        landing_ = {saturate(event.value / deepest_landing)};
    } else if (event.kind == events::double_jump) {
        air_jump_ = {1};
    }
}

void CueTracker::follow_motion(float dt) {
    const bool climbs = cue_.pose_kind == PoseKind::ladder || cue_.pose_kind == PoseKind::wall_climb ||
                        cue_.pose_kind == PoseKind::swim;
    const float speed = glm::length(climbs || cue_.grounded ? cue_.velocity : flatten(cue_.velocity, y_axis));
    cue_.pace += (speed - cue_.pace) * (fresh_ ? 1 : closing(18, dt));
    // A jump from the ground starts in its rising pose. One in mid-air goes over to it.
    cue_.rising += (cue_.velocity.y - cue_.rising) * (fresh_ || cue_.time <= dt ? 1 : closing(12, dt));
    constexpr float still = 0.02F;
    if (cue_.pose_kind == PoseKind::prone || cue_.pose_kind == PoseKind::astride) {
        constexpr float crawl_length = 1.1F;
        constexpr float quickest_crawl = 2.5F; // Strides a second.
        cue_.stride =
            glm::fract(cue_.stride + (cue_.velocity.z > 0 ? -dt : dt) * std::min(speed / crawl_length, quickest_crawl));
    } else if (cue_.pose_kind == PoseKind::swim) {
        constexpr float treading_rate = 0.7F; // Strokes a second.
        constexpr float stroke_length = 8;    // Metres for each stroke on top of those.
        cue_.stride = glm::fract(cue_.stride + (treading_rate + std::min(speed / stroke_length, 1.0F)) * dt);
    } else if (cue_.skid) {
        // It comes out of it pushing off the foot that was out.
        cue_.stride = cue_.skid->foot == 0 ? 0.2F : 0.7F;
    } else if (cue_.pace < still) {
        cue_.stride = 0;
    } else if (cue_.pose_kind != PoseKind::air) {
        cue_.stride = glm::fract(cue_.stride + cadence(cue_.pose_kind, std::max(speed, cue_.pace), leg_) * dt);
    }
}

const Cue& CueTracker::update(const Profile& profile, const State& state, PoseKind pose_kind, const Heading& heading,
                              const Quat& to_model, float dt) {
    const float size = size_of(profile);
    if (fresh_ || pose_kind != cue_.pose_kind) {
        cue_.time = fresh_ ? state.move_time : 0;
        // The leg that is swinging forward leads a jump.
        cue_.left_leads = cue_.stride > 0.25F && cue_.stride < 0.75F;
    }
    constexpr float clock_period = 120;
    cue_.clock = std::fmod(cue_.clock + dt, clock_period);
    cue_.time += dt;
    cue_.pose_kind = pose_kind;
    cue_.grounded = state.grounded();
    cue_.roped = profile.has(state.move, Trait::on_rope);
    const bool is_timed = pose_kind == PoseKind::roll || pose_kind == PoseKind::side_spring ||
                          pose_kind == PoseKind::corkscrew || pose_kind == PoseKind::heavy_landing;
    cue_.progress = is_timed ? move_progress(profile, state).value_or(saturate(state.move_time)) : 0;
    if (constexpr float somersault_time = 0.3F; pose_kind == PoseKind::ground_pound) {
        cue_.progress = saturate(cue_.time / somersault_time);
    }
    cue_.height += (state.height / size - cue_.height) * (fresh_ ? 1 : closing(25, dt));
    const Vec3 borne =
        pose_kind == PoseKind::swim ? profile.recall(state, profile.move_name(state.move), kit::borne) : Vec3{0};
    cue_.velocity = to_model * (own_velocity(state) - borne) / size;
    // A dive leaves the hull as it is.
    cue_.attitude =
        state.stance != 0 && !profile.has(state.move, Trait::diving) ? std::optional(state.attitude) : std::nullopt;
    const Quat slope =
        state.grounded() ? arc(y_axis, direction_or(to_model * state.ground.normal, y_axis)) : no_rotation;
    cue_.slope = nlerp(cue_.slope, slope, fresh_ ? 1 : closing(20, dt));
    cue_.grip = state.gripping() ? to_model * state.grip.point / size : Vec3{0, 1, -0.3F};
    cue_.grip_normal = state.gripping() ? to_model * state.grip.normal : z_axis;
    cue_.rung = rung_spacing / size;
    cue_.altitude =
        static_cast<float>(glm::mod(glm::dot(state.position, DVec3(state.up)), 120.0 * rung_spacing)) / size;
    cue_.backward = heading.is_backward();
    cue_.skid = heading.skid();
    cue_.dip = landing_.advance(0.08F, dt);
    cue_.tuck = air_jump_.advance(0.12F, dt);
    follow_motion(dt);
    fresh_ = false;
    return cue_;
}

} // namespace gambol::animation
