#include "motor/limbs/limb_motor.hpp"
#include "motor/cache/probe.hpp"
#include "motor/contact/carrying.hpp"
#include "motor/contact/footing.hpp"
#include "motor/contact/recovery.hpp"
#include "motor/limbs/travel.hpp"
#include <gambol/motor/parameters.hpp>

#include <gambol/math/rotation.hpp>

#include <utility>

namespace gambol::detail {

LimbMotor::LimbMotor(const MotorSetup& setup, const Anatomy& anatomy, State& state, CacheData& cache, Output& output)
    : setup_(setup), body_(setup, anatomy, state, cache, output), stances_(body_, setup.dt) {}

void LimbMotor::gather() {
    // As far ahead as the legs look.
    constexpr double longest_look = 1;
    const State& state = body_.state;
    const DVec3 feet = body_.feet();
    Bounds region = padded(shifted(body_.torso.extent, body_.center()), body_.torso.rounding);
    const auto include = [&](const DVec3& point, double reach) {
        region = joined(region, padded({point, point}, reach));
    };
    include(feet, stance_radius(body_));
    if (state.grounded()) {
        const DVec3 ahead = DVec3(state.velocity - state.ground.velocity) * (2 / body_.leg_rate());
        include(feet + limit_length(ahead, longest_look * body_.scale), stance_radius(body_));
    }
    gather_for_tick(body_.mover, region);
}

void LimbMotor::begin(const Vec3& up) {
    State& state = body_.state;
    Mover& mover = body_.mover;
    first_spine_ = spine_of(state);
    gather();
    const DVec3 carry = follow_moving_bodies(mover);
    stuck_ = !recover(mover);
    shoved_ = mover.feet - carry;
    // On the ground, what presses the torso down or lifts it works against the legs.
    body_.sole = mover.height_of(state.grounded() ? carry : mover.feet);
    if (state.grounded()) {
        shoved_ = mover.level(shoved_);
    }
    const float turned_facing = state.facing;
    if (!stuck_) {
        body_.grow();
        turn_toward(up);
    }
    was_grounded_ = state.grounded();
    body_.publish();
    state.facing = turned_facing;
    state.attitude = stances_.next_attitude();
}

void LimbMotor::turn_toward(const Vec3& up) {
    constexpr double least_turn = 1e-6; // Radians.
    State& state = body_.state;
    Mover& mover = body_.mover;
    if (length_squared(DVec3(up - state.up)) < least_turn * least_turn) {
        return;
    }
    const auto degrees =
        static_cast<float>(portable::atan2(glm::length(glm::cross(up, state.up)), glm::dot(up, state.up)));
    const float most = setup_.tuning[parameters::righting_speed] * setup_.dt;
    // Upside down has no smallest turn. Rolling over keeps the view pointing where it was.
    const Vec3 forward = view_rotation(state, {state.look.yaw, 0}) * Vec3(0, 0, -1);
    constexpr float least_sine = 1e-3F;
    const Vec3 normal = glm::cross(state.up, up);
    const Vec3 axis = glm::length(normal) > least_sine ? glm::normalize(normal) : forward;
    const Vec3 next_up = degrees <= most ? up : glm::normalize(turn_about(axis, most) * state.up);
    Posture wanted = body_.posture;
    wanted.frame = glm::normalize(turn_between(state.frame * Vec3(0, 1, 0), next_up, forward) * state.frame);
    const double lift = body_.center_height() - body_.sole;
    body_.strive_for(wanted);
    if (body_.posture.frame != state.frame) {
        state.frame = body_.posture.frame;
        state.up = state.frame == wanted.frame ? next_up : glm::normalize(state.frame * Vec3(0, 1, 0));
        const DVec3 center = body_.center();
        mover.up = glm::normalize(DVec3(state.up));
        body_.core.center = mover.up * lift;
        mover.feet = center - body_.core.center;
        body_.sole = mover.height_of(mover.feet);
    }
    // Legs are no use until they point roughly down.
    if (!mover.is_walkable(DVec3(up))) {
        state.ground = {};
        body_.leg_use = LegUse::tucked;
    }
}

/// Legs that are bent as a jump starts push for longer, so that it has its full height. Returns the added velocity.
DVec3 LimbMotor::push_off(double speed) const {
    const Mover& mover = body_.mover;
    const float sink = measures().sink;
    if (speed == 0 || std::abs(sink) < mover.tolerance.seam) {
        return DVec3(0);
    }
    const double gain =
        std::sqrt(std::max(speed * speed + 2 * mover.settings.gravity * sink, speed * speed / 4)) - speed;
    return mover.up * gain;
}

void LimbMotor::move(const Motion& motion) {
    State& state = body_.state;
    Mover& mover = body_.mover;
    if (stuck_) {
        state.velocity = Vec3(0);
        state.ground = {};
        body_.publish();
        measured_form_.reset();
        return;
    }
    DVec3 path = rest_of(motion.travel, shoved_);
    if (was_grounded_ && !state.grounded()) {
        const DVec3 gain = push_off(motion.take_off_speed);
        state.velocity += Vec3(gain);
        path += gain * mover.settings.dt;
    }
    if (setup_.crowd != nullptr) {
        Neighbours neighbours;
        find_neighbours(*setup_.crowd, state, first_spine_, path, neighbours);
        path = neighbours.empty() ? path : make_way(mover, setup_.tuning, neighbours, path, fences_);
    }
    // One at a time, so that a turn with no room does not hold up a change of stance.
    const float facing = std::isfinite(state.facing) ? state.facing : body_.posture.facing;
    const double first_hang = body_.hang();
    stances_.advance();
    // Standing up into a jump lifts the torso, as it does on the ground, or the feet would lose that much height.
    constexpr float take_off_time = 0.35F;
    if (!state.grounded() && state.air_time < take_off_time && glm::dot(state.velocity, state.up) > 0 &&
        body_.hang() > first_hang && state.attitude == body_.posture.attitude) {
        mover.advance(mover.up * (body_.hang() - first_hang));
    }
    body_.strive_for({state.frame, facing, body_.posture.attitude, body_.posture.change_left});
    if (!motion.ride_slopes || state.grounded()) {
        path = cushion(body_, path);
    }
    if (state.crushed_by != no_body && !state.grounded()) {
        state.ground = {.body = state.crushed_by, .normal = state.up};
    }
    if (state.grounded()) {
        walk(body_, path, motion);
    } else {
        travel_in_air(body_, path, motion);
    }
    body_.publish();
    measured_form_.reset();
}

void LimbMotor::find_first_ground() {

    body_.publish();
    const Feet feet = find_feet(body_, -stance_radius(body_), false);
    const Footing* ground = feet.best();
    if (ground == nullptr || std::abs(ground->height) > body_.mover.tolerance.slop) {
        return;
    }
    if (starts_on(body_.mover, ground->touch, ground->normal)) {
        stand_on(body_, *ground, feet);
    }
}

bool LimbMotor::set_height(float height) {
    const bool low = height < setup_.tuning[parameters::height];
    body_.state.memory.limbs.set(LimbMemory::ducking, low);
    const double present = body_.torso.rest + body_.torso.above;
    const double slop = body_.mover.tolerance.slop;
    return low ? present <= height + slop : present >= setup_.tuning[parameters::height] - slop;
}

bool LimbMotor::fits(const Vec3& offset, float height) {
    if (!is_finite(offset) || !std::isfinite(height)) {
        return false;
    }
    const Mover& mover = body_.mover;
    const Anatomy::Form& form = body_.anatomy.forms.front();
    Torso torso;
    torso.shape(form, form, {body_.posture.frame, body_.posture.facing, form.attitude}, body_.scale);
    const double tall = torso.rest + torso.above;
    const double clearance = torso.clearance * std::min(height / tall, 1.0);
    const double half = std::max((height - clearance) / 2 - torso.rounding, 0.0);
    const double first_half = std::max({torso.above, torso.below}) - torso.rounding;
    torso.extent = {};
    for (DVec3& point : torso.points) {
        point = mover.level(point) + mover.up * (first_half > 0 ? mover.height_of(point) * half / first_half : 0);
        torso.extent = joined(torso.extent, {point, point});
    }
    return body_.is_free(torso, body_.feet() + DVec3(offset) + mover.up * (clearance + torso.rounding + half));
}

void LimbMotor::pass_through(std::uint32_t surface_flags) {
    if (body_.state.passes != surface_flags) {
        body_.state.passes = surface_flags;
        body_.mover.around.pass_through(surface_flags);
        body_.mover.feel();
    }
}

std::optional<Hit> LimbMotor::sweep(const Capsule& shape, const Vec3& path) {
    return sweep_in(body_.mover.around, body_.mover.origin, shape, path);
}

bool LimbMotor::may_meet(std::uint32_t surface_flags, const Capsule& shape, const Vec3& path) {
    return may_meet_in(body_.mover.around, body_.mover.origin, surface_flags, shape, path);
}

std::optional<Hit> LimbMotor::cast_ray(const DVec3& origin, const Vec3& path) {
    return setup_.world.cast_ray({body_.state.tick, body_.state.controls.filter}, origin, path);
}

// Moves ask for them dozens of times in a tick.
BodyMeasures LimbMotor::measures() const {
    const State& state = body_.state;
    const LimbMemory& memory = state.memory.limbs;
    if (const std::tuple form(state.stance, memory.change, memory.change_left); form != measured_form_) {
        measured_form_ = form;
        measured_ = measure();
    }
    measured_.rise_speed = memory.rise_speed;
    measured_.is_foot_missing = (state.ground.notes & ground_notes::foot_missing) != 0;
    return measured_;
}

BodyMeasures LimbMotor::measure() const {
    const State& state = body_.state;
    const Anatomy& anatomy = body_.anatomy;
    const auto scale = static_cast<float>(body_.scale);
    const auto lift = static_cast<float>(body_.center_height() - body_.sole);
    const auto scaled = [&](const Arm& arm) { return Arm{arm.shoulder * scale, arm.length * scale}; };
    return {.scale = scale,
            .girth = static_cast<float>(body_.torso.girth),
            .lift = lift,
            .sink = static_cast<float>(body_.hang()) - lift,
            .clearance = static_cast<float>(body_.torso.clearance),

            .arms = {scaled(anatomy.plan.arms[0]), scaled(anatomy.plan.arms[1])},
            .attitude = body_.posture.attitude,
            .has_limbs = true,
            .is_low = stances_.is_low(),
            .lies = anatomy.forms[anatomy.find(state.stance)].lies};
}

} // namespace gambol::detail
