#include "camera/follow.hpp"
#include "camera/parameters.hpp"
#include "camera/size.hpp"

#include <gambol/math/easing.hpp>
#include <gambol/math/rotation.hpp>

#include <glm/ext/quaternion_common.hpp>

#include <algorithm>
#include <utility>

namespace gambol::detail {
namespace {

constexpr Number dead_zone{
    "follow.dead_zone", 0.75F, "m", {0, 100}, "The radius of the sphere in which the character moves unfollowed."};
constexpr Number trail_rate{"follow.rate", 1.5F, "1/s", {0, 1000}, "How quickly it catches up outside that sphere."};
constexpr Number max_lag{"follow.max_lag", 2, "m", {0, 100}, "The farthest that it falls behind."};
constexpr Number max_vertical_lag{"follow.max_vertical_lag",
                                  1,
                                  "m",
                                  {0, 100},
                                  "The most of that which is up or down; more lets a jump leave the picture."};
constexpr Number agreement{
    "follow.agreement",
    0.7F,
    "",
    {-1, 1},
    "It swings behind the travel only while the dot product of that and the view is above this."};
constexpr CurveParameter swing_rate{"follow.swing_rate",
                                    {{20, 1}, {32, 2.1F}},
                                    "1/s by degrees off the travel",
                                    {0, 1000},
                                    "How quickly it swings behind the travel."};
constexpr Number rest_pitch{"follow.pitch", -15, "degrees", {-89, 89}, "Its pitch over level ground."};
constexpr Number slope_rate{"follow.slope_rate", 0.8F, "1/s", {0, 1000}, "How quickly its pitch follows the slope."};
constexpr Number pitch_limit{
    "follow.pitch_limit", 60, "degrees", {0, 89}, "The farthest that it pitches up or down by itself."};
constexpr Number approach_pitch{"follow.approach_pitch",
                                5,
                                "degrees",
                                {-60, 60},
                                "What its pitch gains when the character comes downhill toward it."};
constexpr Number approach_lift{"follow.approach_lift", 1, "m", {0, 100}, "How far it then rises."};
constexpr CurveParameter extra_distance{
    "follow.extra_distance", {{0, 0}, {20, 0.5F}}, "m by m/s", {0, 100}, "What speed adds to `camera.distance`."};
constexpr CurveParameter extra_fov{
    "follow.extra_fov", {{0, 0}, {20, 40}}, "degrees by m/s", {0, 150}, "What speed adds to `camera.fov`."};
constexpr Number speed_rate{"follow.speed_rate", 1.5F, "1/s", {0, 1000}, "How quickly those two follow the speed."};
constexpr Number least_pitch{"follow.least_pitch", -45, "degrees", {-90, 0}, "How far down the player can look."};
constexpr Number most_pitch{"follow.most_pitch", 25, "degrees", {0, 90}, "How far up the player can look."};
constexpr Number hold_time{"follow.hold_time", 2, "s", {0, 3600}, "How long it stays where the player left it."};
constexpr Number return_rate{"follow.return_rate", 1, "1/s", {0, 1000}, "How quickly it then eases back."};
constexpr auto of_follow = std::to_array<const Parameter*>(
    {&dead_zone, &trail_rate, &max_lag, &max_vertical_lag, &agreement, &swing_rate, &rest_pitch, &slope_rate,
     &pitch_limit, &approach_pitch, &approach_lift, &extra_distance, &extra_fov, &speed_rate, &least_pitch, &most_pitch,
     &hold_time, &return_rate});

// Lengths and speeds in this file are for a `body_size` of 1.

/// A slower character (m/s) has no direction of travel.
constexpr float least_speed = 0.5F;
/// A surface is ground, not wall, while the cosine of its slope is above this.
constexpr float ground_cosine = 0.25F;
/// Metres that the camera would like between itself and what it rides over.
constexpr float margin = 0.5F;

float ease(float value, float target, float rate, float dt) {
    return dt == forever ? target : value + (target - value) * smoothing(rate, dt);
}

Vec3 own_velocity(const State& state) {
    return state.velocity - state.ground.velocity;
}

Vec3 level_forward(const State& state, float yaw) {
    return view_rotation(state, {yaw, 0}) * Vec3(0, 0, -1);
}

bool is_ground(const std::optional<Hit>& hit, const State& state) {
    return hit && glm::dot(hit->normal, state.up) > ground_cosine && (hit->surface.flags & state.passes) == 0;
}

/// From 0 to 1.
float downhill_approach(const Follow::Subject& subject, float yaw) {
    const State& state = subject.state;
    const float full_descent = 2 * body_size(subject.tuning); // m/s
    const Vec3 velocity = own_velocity(state);
    const float toward = -glm::dot(direction_or(flatten(velocity, state.up), Vec3(0)), level_forward(state, yaw));
    return std::max(toward, 0.0F) * std::clamp(-glm::dot(velocity, state.up) / full_descent, 0.0F, 1.0F);
}

} // namespace

ParameterList follow_parameters() {
    return of_follow;
}

float most_extra_distance(const Tuning& tuning) {
    return std::ranges::max(tuning[extra_distance].points(), {}, &Curve::Point::y).y;
}

float Follow::Climb::update(float target, const Tuning& tuning, float dt) {
    constexpr float settle_time = 0.3F; // Seconds.
    const float eased = spring.update(target, settle_time, dt);
    height = dt == forever ? eased : approach(height, eased, tuning[parameters::camera::pull_speed] * dt);
    return height;
}

void Follow::restart(bool level_means_any) {
    fresh_ = true;
    level_means_any_ = level_means_any;
}

float Follow::slope_under_boom(const Subject& subject, float yaw) const {
    const State& state = subject.state;
    const Vec3 forward = level_forward(state, yaw);
    const auto slope_of = [&](const Vec3& normal) {
        return static_cast<float>(portable::atan2(-glm::dot(normal, forward), glm::dot(normal, state.up)));
    };
    const Query query{state.tick, state.controls.filter};
    const float length = fresh_ ? subject.tuning[parameters::camera::distance] : boom_length_;
    // It feels its way back over the ground, so that no ray starts in a hill or beyond a wall.
    constexpr int strides = 4;
    const float stride = length / strides;
    const Vec3 eye_level = state.up * state.height;
    DVec3 place = state.position;
    Vec3 normal = state.ground.normal;
    float total = slope_of(normal);
    int count = 1;
    for (; count <= strides; ++count) {
        const Vec3 back = -(forward - state.up * (glm::dot(normal, forward) / glm::dot(normal, state.up))) * stride;
        const DVec3 above = place + DVec3(eye_level);
        std::optional<Hit> hit = subject.world.cast_ray(query, above, back);
        hit = hit ? hit : subject.world.cast_ray(query, above + DVec3(back), eye_level * -2.0F - state.up * stride);
        if (!is_ground(hit, state)) {
            break;
        }
        place = hit->point;
        normal = hit->normal;
        total += slope_of(normal);
    }
    return total / static_cast<float>(count);
}

float Follow::swing(const Subject& subject, float dt) {
    const State& state = subject.state;
    const Tuning& tuning = subject.tuning;
    if (!state.grounded() && glm::dot(own_velocity(state), state.up) < 0) {
        return 0;
    }
    const Vec3 travel = glm::conjugate(state.frame) * flatten(own_velocity(state), state.up);
    const bool travelling = glm::length(travel) > least_speed * body_size(tuning);
    const float gap = wrap_degrees((travelling ? yaw_of(travel) : state.facing) - state.turn - look_.yaw);
    constexpr float behind = 0.1F; // Degrees.
    returning_ = returning_ && std::abs(gap) > behind;
    if (!travelling) {
        return returning_ ? ease(0, gap, tuning[return_rate], dt) : 0;
    }
    // A full carve goes round whatever the view does, so the view must go after it.
    const bool follows = state.memory.orbiting != 0 || portable::cos(gap) > tuning[agreement];
    return follows ? ease(0, gap, tuning[swing_rate](std::abs(gap)), dt) : 0;
}

Look Follow::steer(const Subject& subject, const Look& look, float dt) {
    const State& state = subject.state;
    const Tuning& tuning = subject.tuning;
    const float settling = fresh_ ? forever : dt;
    if (glm::dot(state.ground.normal, state.up) > ground_cosine) {
        slope_ = ease(slope_, slope_under_boom(subject, look.yaw), tuning[slope_rate], settling);
        approach_ = ease(approach_, downhill_approach(subject, look.yaw), tuning[slope_rate], settling);
    } else {
        slope_ = ease(slope_, 0, tuning[slope_rate], settling);
        approach_ = ease(approach_, 0, tuning[slope_rate], settling);
    }
    const float own_pitch = std::clamp(tuning[rest_pitch] + slope_ + approach_ * tuning[approach_pitch],
                                       -tuning[pitch_limit], tuning[pitch_limit]);
    if (fresh_) {
        const float within_reach = std::clamp(look.pitch, tuning[least_pitch], tuning[most_pitch]);
        look_ = {wrap_degrees(look.yaw), !level_means_any_ ? look.pitch : look.pitch == 0 ? own_pitch : within_reach};
        pitch_offset_ = look_.pitch - own_pitch;
        hold_left_ = 0;
        returning_ = false;
        asked_to_hold_ = false;
        return look_;
    }
    constexpr float unmoved = 1e-3F; // Degrees.
    const bool turned = std::abs(wrap_degrees(look.yaw - look_.yaw)) > unmoved;
    if (std::exchange(asked_to_hold_, false) || turned || std::abs(look.pitch - look_.pitch) > unmoved) {
        // A slope may have taken the pitch past the player's limits, and a touch must not snap it back.
        look_ = {wrap_degrees(look.yaw), std::clamp(look.pitch, std::min(tuning[least_pitch], look_.pitch),
                                                    std::max(tuning[most_pitch], look_.pitch))};
        hold_left_ = tuning[hold_time] + dt;
        returning_ = returning_ || turned;
    }
    const float free_time = dt - std::min(hold_left_, dt);
    hold_left_ = std::max(hold_left_ - dt, 0.0F);
    if (free_time == 0) {
        pitch_offset_ = look_.pitch - own_pitch;
        return look_;
    }
    pitch_offset_ = ease(pitch_offset_, 0, tuning[return_rate], free_time);
    look_ = {wrap_degrees(look_.yaw + swing(subject, free_time)), std::clamp(own_pitch + pitch_offset_, -90.0F, 90.0F)};
    return look_;
}

void Follow::trail(const Subject& subject, float dt) {
    const Tuning& tuning = subject.tuning;
    const State& state = subject.state;
    // It rides along with the ground.
    const Vec3 moved = fresh_ ? Vec3(0) : lead_ + Vec3(state.position - position_) - state.ground.velocity * dt;
    position_ = state.position;
    const float length = glm::length(moved);
    const float was_out = std::max(glm::length(lead_) - tuning[dead_zone], 0.0F);
    const float is_out = length - tuning[dead_zone];
    float kept = length;
    if (const float phase = tuning[trail_rate] * dt; is_out > 0 && phase > 0) {
        // Exact for a steady speed, so that uneven frames do not show.
        const float closed = smoothing(tuning[trail_rate], dt);
        kept = tuning[dead_zone] + std::max(was_out * (1 - closed) + (is_out - was_out) * closed / phase, 0.0F);
    }
    lead_ = limit_length(moved, std::min(kept, tuning[max_lag]));
    const float rise = glm::dot(lead_, state.up);
    lead_ -= state.up * (rise - std::clamp(rise, -tuning[max_vertical_lag], tuning[max_vertical_lag]));
}

float Follow::lift_over_ground(const Subject& subject, const DVec3& pivot, const Vec3& arm) {
    const State& state = subject.state;
    const Tuning& tuning = subject.tuning;
    const Query query{state.tick, state.controls.filter};
    const Clearway way{subject.world,
                       query,
                       state.up,
                       margin * body_size(tuning),
                       tuning[parameters::camera::thin_width],
                       {subject.world, query, pivot, state.velocity, cache_}};
    const Clearway::Run run = way.run(pivot, arm);
    const std::optional<Hit>& hit = run.blocker;
    if (!is_ground(hit, state)) {
        return 0;
    }
    const float depth =
        (run.length - glm::length(arm)) * glm::dot(run.direction, hit->normal) / glm::dot(state.up, hit->normal);
    return std::clamp(depth, 0.0F, glm::length(arm));
}

float Follow::rise_over_obstacles(const Subject& subject, const DVec3& pivot, const Vec3& arm) {
    const float size = body_size(subject.tuning);
    const float highest = 6 * size;   // Metres.
    constexpr float foresight = 0.5F; // Seconds.
    const float farthest = 12 * size; // Metres.
    const State& state = subject.state;
    if (state.passes == 0 && !over_obstacle_) {
        return 0;
    }
    // A bar from the camera to where the character is heading comes down on whatever lies between them.
    const DVec3 above = pivot + DVec3(state.up * highest);
    const Vec3 ahead = state.passes != 0 ? limit_length(own_velocity(state) * foresight, farthest) : Vec3(0);
    const Capsule bar{above + DVec3(flatten(arm, state.up)), above + DVec3(ahead), margin * size};
    const std::optional<Hit> hit =
        sweep(subject.world, {state.tick, state.controls.filter}, bar, state.up * -highest, cache_);
    over_obstacle_ = hit && hit->fraction > 0 && (hit->surface.flags & Surface::burrow) != 0;
    return over_obstacle_ ? (1 - hit->fraction) * highest : 0;
}

Framing Follow::frame(const Subject& subject, Framing orbit, const Quat& rotation, float dt) {
    const State& state = subject.state;
    const Tuning& tuning = subject.tuning;
    const float settling = fresh_ ? forever : dt;
    const Vec3 velocity = own_velocity(state);
    const float speed = glm::length(state.grounded() ? velocity : flatten(velocity, state.up));
    extra_distance_ = ease(extra_distance_, tuning[extra_distance](speed), tuning[speed_rate], settling);
    extra_fov_ = ease(extra_fov_, tuning[extra_fov](speed), tuning[speed_rate], settling);
    trail(subject, dt);
    fresh_ = false;

    orbit.distance += extra_distance_;
    orbit.fov += extra_fov_;
    orbit.trail = state.up * (approach_ * tuning[approach_lift]) - lead_;
    // It rides over a rise behind the character instead of being pulled in by it.
    const Vec3 arm = rotation * Vec3(0, 0, orbit.distance) + orbit.trail;
    const auto pivot = [&] { return state.position + DVec3(state.up * orbit.pivot_height); };
    orbit.pivot_height += rise_.update(rise_over_obstacles(subject, pivot(), arm), tuning, settling);
    orbit.trail += state.up * lift_.update(lift_over_ground(subject, pivot(), arm), tuning, settling);
    boom_length_ = glm::length(flatten(arm, state.up));
    return orbit;
}

} // namespace gambol::detail
