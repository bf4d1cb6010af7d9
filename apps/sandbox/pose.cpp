#include "sandbox/pose.hpp"

#include "sandbox/tuning_value.hpp"

#include <gambol/math/rotation.hpp>

#include <algorithm>

namespace gambol::app {
namespace {

/// m/s at which the legs swing furthest.
constexpr float full_pace = 7;
/// Seconds. A fresh spawn and a bump in the ground are not yet a leap.
constexpr float shortest_flight = 0.03F;
/// Metres.
constexpr float airborne_hips = 0.7F;

Pose running(float effort, float stride) {
    const Vec2 swing = Vec2{1, -1} * std::sin(stride) * effort;
    const Vec2 lift = glm::max(Vec2{1, -1} * std::cos(stride), 0.0F) * effort;
    return {.lean = 14 * effort * effort,
            .nod = -8 * effort * effort,
            .thigh = 46.0F * swing + 14.0F * lift + 3.0F,
            .knee = 80.0F * lift + 16 * effort + 6.0F,
            .arm = -52.0F * swing,
            .elbow = Vec2{15 + 65 * effort}};
}

Pose crouching(float effort, float stride) {
    const Vec2 swing = Vec2{1, -1} * std::sin(stride) * effort;
    return {.lean = 52,
            .nod = -42,
            .thigh = 85.0F + 26.0F * swing,
            .knee = Vec2{138},
            .arm = 45.0F - 30.0F * swing,
            .elbow = Vec2{70},
            .spread = 22};
}

Pose leaping(float rise) {
    const Pose up{.lean = 6, .thigh = {58, -12}, .knee = {85, 35}, .arm = {-35, 70}, .elbow = {40, 60}, .spread = 22};
    const Pose down{.lean = 4, .thigh = {28, 6}, .knee = {32, 42}, .arm = {15, 15}, .elbow = {30, 30}, .spread = 75};
    Pose pose = mix(down, up, glm::smoothstep(-5.0F, 3.0F, rise));
    pose.hover = airborne_hips;
    return pose;
}

constexpr Pose tucked{.lean = 55, .nod = 30, .thigh{105}, .knee{145}, .arm{70}, .elbow{85}, .spread = 14};
constexpr Pose sliding{
    .lean = -42, .nod = 34, .thigh{88, 128}, .knee{4, 84}, .arm{-35, 35}, .elbow{10, 45}, .spread = 45};
constexpr Pose stunned{
    .lean = 58, .nod = 12, .thigh{100, 25}, .knee{135, 118}, .arm{-10, 62}, .elbow{40, 0}, .spread = 24};
constexpr Pose gliding{
    .tilt = 32, .nod = -26, .thigh{-4, 16}, .knee{34, 62}, .elbow{6}, .spread = 86, .wings = 1, .hover = airborne_hips};

/// Head first along the velocity.
Pose darting(const State& state) {
    const float climb = glm::dot(direction_or(state.velocity, state.up), state.up);
    const auto tilt = static_cast<float>(std::acos(std::clamp(climb, -1.0F, 1.0F)) / radians_per_degree);
    return {.tilt = tilt, .nod = -25, .knee{4, 18}, .arm{-12, 172}, .elbow{0}, .spread = 12, .hover = airborne_hips};
}

/// 0 to 1 through a move that lasts as long as a parameter says.
float progress(const Profile& profile, const State& state, std::string_view duration_key) {
    return std::clamp(state.move_time / number_of(profile, duration_key), 0.0F, 1.0F);
}

} // namespace

Pose mix(const Pose& from, const Pose& to, float amount) {
    const auto between = [&](auto Pose::* joint) { return glm::mix(from.*joint, to.*joint, amount); };
    return {between(&Pose::tilt),  between(&Pose::lean), between(&Pose::nod),   between(&Pose::thigh),
            between(&Pose::knee),  between(&Pose::arm),  between(&Pose::elbow), between(&Pose::spread),
            between(&Pose::wings), between(&Pose::hover)};
}

float pace_of(const State& state) {
    return glm::length(flatten(state.velocity - (state.grounded() ? state.ground.velocity : Vec3{0}), state.up));
}

Pose pose_for(const Profile& profile, const State& state, float stride) {
    if (state.move == moves::dodge) {
        return state.memory.side_spring != 0 ? leaping(0) : tucked;
    }
    if (state.move == moves::slide) {
        return sliding;
    }
    if (state.move == moves::bullet_jump) {
        return darting(state);
    }
    if (state.move == moves::heavy_landing) {
        return stunned;
    }
    if ((state.layers & profile.mask(moves::glide)) != 0) {
        return gliding;
    }
    const float effort = std::sqrt(std::min(pace_of(state) / full_pace, 1.0F));
    if (state.move == moves::crouch || state.height < number_of(profile, "body.height")) {
        return crouching(state.grounded() ? effort : 0, stride);
    }
    return state.air_time < shortest_flight ? running(effort, stride) : leaping(glm::dot(state.velocity, state.up));
}

Quat tumble_for(const Profile& profile, const State& state) {
    if (state.move == moves::dodge && state.memory.side_spring == 0) {
        return turn_about({-1, 0, 0}, 360 * glm::smoothstep(0.0F, 1.0F, progress(profile, state, "dodge.duration")));
    }
    if (state.move == moves::bullet_jump) {
        return turn_about({0, 1, 0}, 360 * progress(profile, state, "bullet_jump.duration"));
    }
    return no_rotation;
}

} // namespace gambol::app
