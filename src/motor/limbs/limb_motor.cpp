#include "motor/limbs/limb_motor.hpp"
#include "motor/cache/probe.hpp"
#include "motor/contact/carrying.hpp"
#include "motor/contact/footing.hpp"
#include "motor/contact/recovery.hpp"
#include "motor/limbs/parameters.hpp"
#include "motor/limbs/travel.hpp"

#include <gambol/math/easing.hpp>
#include <gambol/math/rotation.hpp>

#include <glm/ext/quaternion_common.hpp>

#include <utility>

namespace gambol::detail {
namespace {

// The motor's own bits of `LimbMemory::flags`.
constexpr std::uint8_t jammed = 1U << 6U;      ///< The change of stance had no room to go on.
constexpr std::uint8_t backing_out = 1U << 7U; ///< It is running backward, so that another can start.
/// Four bits hold the `press_number` of a change that waits for the running one to end.
constexpr unsigned waiting_shift = 2;
constexpr std::size_t most_waiting = 15;

std::size_t waiting_press(const LimbMemory& memory) {
    return (memory.flags >> waiting_shift) & most_waiting;
}

void set_waiting_press(LimbMemory& memory, std::size_t press_number) {
    memory.set(most_waiting << waiting_shift, false);
    memory.set(static_cast<std::uint8_t>(press_number <= most_waiting ? press_number << waiting_shift : 0), true);
}

} // namespace

LimbMotor::LimbMotor(const MotorSetup& setup, const Anatomy& anatomy, State& state, CacheData& cache, Output& output)
    : setup_(setup), body_(setup, anatomy, state, cache, output) {}

void LimbMotor::gather() {
    // As far ahead as the legs look.
    constexpr double longest_look = 1;
    const State& state = body_.state;
    const DVec3 feet = body_.feet();
    Bounds region = padded(shifted(body_.torso.extent, body_.center()), body_.torso.rounding);
    const auto include = [&](const DVec3& point, double reach) {
        region = {glm::min(region.min, point - reach), glm::max(region.max, point + reach)};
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
    head_start_ = {DVec3(state.ground.velocity) * mover.settings.dt, mover.feet - carry};
    // On the ground, what presses the torso down or lifts it works against the legs.
    body_.sole = mover.height_of(state.grounded() ? carry : mover.feet);
    if (state.grounded()) {
        head_start_.shoved = mover.level(head_start_.shoved);
    }
    const float turned_facing = state.facing;
    if (!stuck_) {
        turn_toward(up);
    }
    was_grounded_ = state.grounded();
    body_.publish();
    state.facing = turned_facing;
    state.attitude = next_attitude();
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

std::uint16_t LimbMotor::next_change_left() const {
    const Anatomy::Change* change = body_.anatomy.change_of(body_.state);
    const double done = change != nullptr ? std::ceil(setup_.dt / change->duration * LimbMemory::whole_change) : 0;
    const double left = body_.posture.change_left + (body_.state.memory.limbs.has(backing_out) ? done : -done);
    return static_cast<std::uint16_t>(std::clamp<double>(left, 0, LimbMemory::whole_change));
}

void LimbMotor::change_shape() {
    State& state = body_.state;
    LimbMemory& memory = state.memory.limbs;
    const Anatomy::Change* change = body_.anatomy.change_of(state);
    const std::uint16_t before = body_.posture.change_left;
    const std::uint16_t wanted = next_change_left();
    body_.strive_for({state.frame, body_.posture.facing, state.attitude, wanted});
    if (change != nullptr && body_.anatomy.forms[change->from].attitude == body_.anatomy.forms[change->to].attitude) {
        // A lean that has no room to straighten must not hold up the change that would make the room.
        body_.strive_for({state.frame, body_.posture.facing, body_.posture.attitude, wanted});
    }
    const bool is_jammed = body_.posture.change_left != wanted;
    const bool goes_back = change != nullptr && memory.has(backing_out);
    const bool has_moved = body_.posture.change_left != before;
    if (change == nullptr || goes_back) {
        set_waiting_press(memory, 0);
    }
    if (goes_back && is_jammed && !has_moved && wrench_into(change->from)) {
        return;
    }
    memory.set(jammed, is_jammed && !goes_back);
    memory.set(backing_out, goes_back && has_moved && body_.posture.change_left != LimbMemory::whole_change);
    if (goes_back && body_.posture.change_left == LimbMemory::whole_change) {
        state.stance = body_.anatomy.forms[change->from].id;
        memory.change_left = body_.posture.change_left = 0;
    }
}

/// The way that it edged into a tight place cannot always be retraced, so it takes a stance at once, where that fits.
bool LimbMotor::wrench_into(std::size_t form) {
    constexpr double reach = 0.5; // Metres, for a body of its file's size.
    State& state = body_.state;
    const Posture stuck = body_.posture;
    const NameId stance = std::exchange(state.stance, body_.anatomy.forms[form].id);
    body_.shape({stuck.frame, stuck.facing, body_.anatomy.forms[form].attitude, 0});
    body_.mover.feel();
    if (!make_room(body_.mover, reach * body_.scale)) {
        state.stance = stance;
        body_.shape(stuck);
        body_.mover.feel();
        return false;
    }
    state.memory.limbs.set(jammed | backing_out, false);
    set_waiting_press(state.memory.limbs, 0);
    body_.publish();
    return true;
}

bool LimbMotor::is_wedged() {
    constexpr double least_room = 0.15; // Metres, for a body of its file's size.
    constexpr int ways = 8;
    Mover& mover = body_.mover;
    for (int way = 0; way < ways; ++way) {
        const Quat turn =
            body_.posture.frame * look_rotation(body_.posture.facing + 360.0F / ways * static_cast<float>(way));
        if (mover.sweep(mover.feet, DVec3(turn * Vec3(0, 0, -1)) * (least_room * body_.scale), {}) >= 1) {
            return false;
        }
    }
    return true;
}

Quat LimbMotor::next_attitude() {
    constexpr float settling_rate = 10; // 1/s
    constexpr float settled_cosine = 1 - 3e-7F;
    const State& state = body_.state;
    const Anatomy::Change* change = body_.anatomy.change_of(state);
    const bool goes_back = change != nullptr && state.memory.limbs.has(backing_out);
    const Anatomy::Form& form = body_.anatomy.forms[goes_back ? change->from : body_.anatomy.find(state.stance)];
    Quat target = form.attitude;
    if (form.lies && state.grounded()) {
        const Vec3 normal(bed_normal(body_, form.half.y * body_.scale));
        target = normal == state.up
                     ? target
                     : turn_between({0, 1, 0}, glm::conjugate(orientation(state)) * normal, {1, 0, 0}) * target;
    }
    const Quat& now = body_.posture.attitude;
    if (now == target || std::abs(glm::dot(now, target)) > settled_cosine) {
        return target;
    }
    // It keeps in step with a change of stance.
    const auto unshown = [&](std::uint16_t left) {
        const double shown = shown_share(left / double{LimbMemory::whole_change});
        return goes_back ? shown : 1 - shown;
    };
    const double before = unshown(body_.posture.change_left);
    const float share =
        before > 0 ? static_cast<float>(1 - unshown(next_change_left()) / before) : smoothing(settling_rate, setup_.dt);
    return mix_rotations(now, target, share);
}

/// Legs that are bent as a jump starts push for longer, so that it has its full height. Returns the added velocity.
DVec3 LimbMotor::push_off() {
    const Mover& mover = body_.mover;
    const auto jump = std::ranges::find(mover.output.events, events::jump, &Event::kind);
    if (jump == mover.output.events.end() || std::abs(sink()) < seam_height) {
        return DVec3(0);
    }
    const double speed = jump->value;
    const double gain =
        std::sqrt(std::max(speed * speed + 2 * mover.settings.gravity * sink(), speed * speed / 4)) - speed;
    return mover.up * gain;
}

void LimbMotor::move(const Motion& motion) {
    State& state = body_.state;
    Mover& mover = body_.mover;
    if (stuck_) {
        state.velocity = Vec3(0);
        state.ground = {};
        body_.publish();
        return;
    }
    DVec3 path = head_start_.rest_of(motion.travel, state.grounded());
    if (was_grounded_ && !state.grounded()) {
        const DVec3 gain = push_off();
        state.velocity += Vec3(gain);
        path += gain * mover.settings.dt;
    }
    if (setup_.crowd != nullptr) {
        Neighbours neighbours;
        find_neighbours(*setup_.crowd, state, first_spine_, path, neighbours);
        path = neighbours.empty() ? path : make_way(mover, setup_.tuning, neighbours, path);
    }
    // One at a time, so that a turn with no room does not hold up a change of stance.
    const float facing = std::isfinite(state.facing) ? state.facing : body_.posture.facing;
    const double first_hang = body_.hang();
    change_shape();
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
}

void LimbMotor::find_first_ground() {
    constexpr double take_off_speed = 0.01; // m/s
    State& state = body_.state;
    body_.publish();
    const Feet feet = find_feet(body_, -stance_radius(body_), false);
    const Footing* ground = feet.best();
    if (ground == nullptr || std::abs(ground->height) > slop) {
        return;
    }
    const DVec3 velocity(state.velocity);
    const DVec3 relative = velocity - body_.mover.body_of(ground->touch).velocity_at(DVec3(0));
    if (std::min(glm::dot(relative, ground->normal), glm::dot(velocity, ground->normal)) < take_off_speed) {
        stand_on(body_, *ground, feet);
        // A spawn's velocity is its own, so on a moving platform it starts at rest on the platform.
        state.ground.velocity = Vec3(0);
    }
}

bool LimbMotor::is_free(const Torso& torso, const DVec3& center) {
    Touches touches;
    Mover& mover = body_.mover;
    mover.around.touching(torso.core(center, setup_.tuning[parameters::hull_give]), 0, mover.up, touches, {});
    return (touches.empty() || !overlapping(touches[0].gap)) && !mover.around.is_in_hull(center);
}

bool LimbMotor::change_stance(std::size_t index) {
    State& state = body_.state;
    const Anatomy::Change& change = body_.anatomy.changes[index];
    const Anatomy::Form& form = body_.anatomy.forms[change.to];
    LimbMemory& memory = state.memory.limbs;
    const Anatomy::Change* running = body_.anatomy.change_of(state);
    // A lower stance needs no room to start: it goes as far as it can. Nor does any way out of a jam, since the body
    // may have edged away from where that stance fitted.
    const bool is_jammed = running != nullptr && memory.has(jammed);
    if (form.height > body_.anatomy.forms[change.from].height && !is_jammed) {
        Torso taller;
        taller.shape(form, form, {state.frame, body_.posture.facing, form.attitude}, body_.scale);
        const bool has_room = is_free(taller, body_.feet() + body_.mover.up * taller.rest) ||
                              (!state.grounded() && is_free(taller, body_.center()));
        if (!has_room) {
            // It cannot crawl to where there is room, nor is it falling there.
            constexpr float least_falling_speed = 0.5F; // m/s
            const bool is_held = state.grounded() || std::abs(glm::dot(state.velocity, state.up)) < least_falling_speed;
            return running == nullptr && is_held && is_wedged() && wrench_into(change.to);
        }
    }
    if (is_jammed || (running != nullptr && (running->from != change.to || memory.has(backing_out)))) {
        // A shape is a blend of two stances at most, so this waits for the hull to reach one of them. Every way out
        // of a jam is by backing out, which can wrench the hull free.
        memory.set(backing_out, memory.has(backing_out) || is_jammed);
        if (change.press_number != 0) {
            set_waiting_press(memory, change.press_number);
        }
        return false;
    }
    memory.set(jammed | backing_out, false);
    set_waiting_press(memory, 0);
    state.stance = form.id;
    memory.change = static_cast<std::uint8_t>(index);
    // Turned back, it starts from the same shape.
    memory.change_left = static_cast<std::uint16_t>(LimbMemory::whole_change - memory.change_left);
    body_.posture.change_left = memory.change_left;
    return true;
}

bool LimbMotor::was_pressed_early(const Anatomy::Change& change) const {
    return change.press_number != 0 && change.press_number == waiting_press(body_.state.memory.limbs);
}

bool LimbMotor::set_height(float height) {
    const bool low = height < setup_.tuning[parameters::height];
    body_.state.memory.limbs.set(LimbMemory::ducking, low);
    const double present = body_.torso.rest + body_.torso.above;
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
        torso.extent = {glm::min(torso.extent.min, point), glm::max(torso.extent.max, point)};
    }
    return is_free(torso, body_.feet() + DVec3(offset) + mover.up * (clearance + torso.rounding + half));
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

std::optional<Hit> LimbMotor::cast_ray(const DVec3& origin, const Vec3& path) {
    return setup_.world.cast_ray({body_.state.tick, body_.state.controls.filter}, origin, path);
}

Arm LimbMotor::arm(std::size_t side) const {
    const Arm& arm = body_.anatomy.plan.arms[side];
    return {arm.shoulder * scale(), arm.length * scale()};
}

bool LimbMotor::is_low() const {
    const Anatomy& anatomy = body_.anatomy;
    const auto is_lower = [&](std::size_t form) { return anatomy.forms[form].height < anatomy.forms.front().height; };
    const Anatomy::Change* change = anatomy.change_of(body_.state);
    return is_lower(anatomy.find(body_.state.stance)) || (change != nullptr && is_lower(change->from));
}

bool LimbMotor::is_foot_missing() const {
    return (body_.state.ground.notes & ground_notes::foot_missing) != 0;
}

} // namespace gambol::detail
