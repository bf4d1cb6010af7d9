#include "character/sanitize.hpp"

#include <gambol/character/step.hpp>
#include <gambol/math/rotation.hpp>

#include <algorithm>

namespace gambol::detail {
namespace {

template <class Quantity> bool keep_if(bool valid, Quantity& value, const Quantity& fallback) {
    if (!valid) {
        value = fallback;
    }
    return valid;
}

bool sanitize_scale(float& scale) {
    constexpr float largest = 1000;
    const bool valid = scale >= 0 && scale <= largest;
    return keep_if(valid, scale, std::isnan(scale) ? 1 : std::clamp(scale, 0.0F, largest));
}

/// In double, where the square of any float is finite.
template <class Wide, class Vector> void shorten(Vector& vector, double limit) {
    vector = Vector(limit_length(Wide(vector), limit));
}

/// A quick test, which is false for all that is not finite.
bool is_surely_within(const Vec3& vector, float limit) {
    return std::abs(vector.x) + std::abs(vector.y) + std::abs(vector.z) < limit;
}

bool sanitize_plane(PlaneLock& plane) {
    constexpr double unit_tolerance = 1e-6;
    const double squared = glm::dot(plane.normal, plane.normal);
    if (!keep_if(std::isfinite(squared) && std::abs(plane.offset) < 1e12, plane, {})) {
        return false;
    }
    if (squared > 0 && std::abs(squared - 1) > unit_tolerance) {
        plane = {plane.normal / std::sqrt(squared), plane.offset / std::sqrt(squared)};
    }
    return true;
}

/// Every check runs, in order.
template <std::size_t Count>
bool all(const bool (&checks)[Count]) { // NOLINT(*-avoid-c-arrays): it takes a braced list.
    return std::ranges::count(checks, true) == Count;
}

} // namespace

bool sanitize(Input& input, const Look& last_look) {
    const bool valid = all({keep_if(is_finite(input.move), input.move, Vec2(0)),
                            keep_if(std::isfinite(input.look.yaw), input.look.yaw, last_look.yaw),
                            keep_if(std::isfinite(input.look.pitch), input.look.pitch, last_look.pitch)});
    shorten<glm::dvec2>(input.move, 1);
    input.look = {wrap_degrees(input.look.yaw), std::clamp(input.look.pitch, -90.0F, 90.0F)};
    return valid;
}

bool sanitize_velocity(Vec3& velocity) {
    if (is_surely_within(velocity, max_speed)) {
        return true;
    }
    const bool valid = keep_if(is_finite(velocity), velocity, Vec3(0));
    shorten<DVec3>(velocity, max_speed);
    return valid;
}

bool is_valid_position(const DVec3& position) {
    constexpr double farthest = 1e12;
    return glm::dot(position, position) < farthest * farthest;
}

bool sanitize_limbs(State& state) {
    constexpr float unit_tolerance = 1e-3F;
    constexpr float least_stature = 0.009F;
    constexpr float most_stature = 200;
    float& stature = state.memory.limbs.stature;
    float& rise_speed = state.memory.limbs.rise_speed;
    return all(
        {keep_if(std::abs(glm::dot(state.attitude, state.attitude) - 1) < unit_tolerance, state.attitude, no_rotation),
         keep_if(std::abs(rise_speed) <= 2 * max_speed, rise_speed, 0.0F),
         keep_if(stature == 0 || (stature > least_stature && stature <= most_stature), stature, 0.0F),
         // The motor replaces a height that its legs cannot explain.
         keep_if(std::isfinite(state.height), state.height, 0.0F)});
}

bool sanitize(State& state) {
    Controls& controls = state.controls;
    RootMotion& root = controls.root_motion;
    constexpr float unit_tolerance = 1e-3F;
    const bool has_frame = std::abs(glm::dot(state.frame, state.frame) - 1) < unit_tolerance;
    const bool valid = all(
        {keep_if(has_frame, state.frame, no_rotation), keep_if(has_frame, state.up, Vec3(0, 1, 0)),
         keep_if(is_valid_position(state.position), state.position, DVec3(0)), sanitize_velocity(state.velocity),
         sanitize_velocity(state.ground.velocity), sanitize_velocity(state.memory.pushed),
         keep_if(std::isfinite(state.facing), state.facing, 0.0F), keep_if(std::isfinite(state.turn), state.turn, 0.0F),
         sanitize_scale(controls.speed_scale), sanitize_scale(controls.jump_scale),
         sanitize_scale(controls.gravity_scale), sanitize_scale(controls.traction), sanitize_velocity(controls.force),
         sanitize_plane(controls.plane), keep_if(is_finite(root.travel), root.travel, Vec3(0)),
         keep_if(std::isfinite(root.turn), root.turn, 0.0F)});
    shorten<DVec3>(root.travel, max_speed * max_dt);
    return valid;
}

} // namespace gambol::detail
