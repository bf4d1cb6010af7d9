#include "character/forces.hpp"

#include "character/frame.hpp"
#include "character/machine.hpp"
#include "character/sanitize.hpp"

#include <gambol/character/step.hpp>
#include <gambol/motor/parameters.hpp>

#include <algorithm>

// What a game does to a character between steps.
namespace gambol {
namespace {

using namespace detail;

void let_go(State& state) {
    Machine::cancel_move(state);
    state.passes = 0;
    state.memory.on_wall = 0;
    state.memory.pushed = Vec3(0);
}

/// Ends the active move, and the grace for a jump: it would take back the speed that the game has just given.
void unseat(State& state) {
    let_go(state);
    state.ground = {.velocity = state.ground.velocity};
    state.memory.jet_time = 0;
    state.memory.coyote_time = 0;
    state.memory.jump_queued = 0;
    state.memory.thrown = 1;
    state.memory.jump_surplus = 0;
}

/// The frame takes only the tilt, so that the turn about up shows in the view's yaw as a platform's does.
void turn_whole(State& state, const Quat& rotation) {
    const Vec3 up = glm::normalize(rotation * state.up);
    const Quat turned = rotation * state.frame;
    constexpr float least_tilt = 1e-5F;
    if (glm::distance(up, state.up) > least_tilt) {
        state.frame = glm::normalize(turn_between(state.up, up, orientation(state) * Vec3(0, 0, -1)) * state.frame);
        state.up = up;
    }
    const float degrees = yaw_of(glm::conjugate(state.frame) * turned * Vec3(0, 0, -1));
    state.turn = wrap_degrees(state.turn + degrees);
    state.facing = wrap_degrees(state.facing + degrees);
}

} // namespace

void detail::take_push(const Profile& profile, State& state, float dt) {
    constexpr float reeling_time = 0.4F; // s
    SharedMemory& memory = state.memory;
    memory.reeling = std::max(memory.reeling - dt, 0.0F);
    if (memory.pushed == Vec3(0) || !(state.gripping() || profile.has(state.move, Trait::balancing))) {
        memory.pushed = Vec3(0);
    } else if (glm::length(memory.pushed) <= profile.tuning[parameters::grip_strength]) {
        state.velocity -= memory.pushed;
    } else {
        let_go(state);
        memory.reeling = reeling_time;
    }
}

void detail::yield_to_push(MoveContext& context) {
    constexpr float rate = 10;           // 1/s
    constexpr float least_speed = 1e-3F; // m/s
    Vec3& pushed = context.state.memory.pushed;
    if (pushed != Vec3(0)) {
        const Vec3 lost = pushed * smoothing(rate, context.dt);
        context.motion.travel += lost / rate;
        pushed = glm::length(pushed) > least_speed * context.tuning.scale() ? pushed - lost : Vec3(0);
    }
}

void detail::feel_force(MoveContext& context) {
    const State& state = context.state;
    context.force = state.controls.force;
    if (context.medium.wind != Vec3(0) && context.medium.depth < state.height / 2) {
        context.force +=
            context.medium.wind * (smoothing(context.tuning[parameters::wind_drag], context.dt) / context.dt);
    }
    if (state.grounded() && glm::dot(context.force, state.up) > context.gravity && context.force != Vec3(0)) {
        context.leave_ground();
    }
}

void detail::yield_to_force(MoveContext& context) {
    State& state = context.state;
    if (context.force == Vec3(0) || (state.gripping() && !context.has(Trait::on_rope | Trait::on_line))) {
        return;
    }
    const Vec3 force =
        state.grounded() ? flatten(flatten(context.force, state.up), state.ground.normal) * (1 - context.force_resisted)
                         : context.force;
    state.velocity += force * context.dt;
    context.motion.travel += force * (context.dt * context.dt / 2);
}

void detail::keep_to_plane(MoveContext& context) {
    const double fastest_return = context.scaled(10); // m/s
    State& state = context.state;
    const PlaneLock& plane = state.controls.plane;
    const Vec3 normal(plane.normal);
    const double most = fastest_return * context.dt;
    const double astray = std::clamp(glm::dot(state.position, plane.normal) - plane.offset, -most, most);
    context.drive(flatten(state.velocity, normal),
                  flatten(context.motion.travel, normal) - normal * static_cast<float>(astray));
}

void detail::bounce(const Pad& pad, Machine& machine, MoveContext& context) {
    State& state = context.state;
    // One that points along the ground only sets the speed over it.
    if (state.grounded() && glm::dot(pad.velocity, state.ground.normal) < context.scaled(0.1F)) {
        state.velocity = flatten(pad.velocity, state.ground.normal);
        return;
    }
    context.leave_ground();
    machine.start_afresh();
    state.grip = {};
    state.velocity = pad.velocity;
    state.air_time = 0;
    state.memory.fallen = 0;
    state.memory.bounced = 1;
    kit::use_jump_press(context);
    kit::throw_body(context);
    context.emit(events::launch, glm::length(pad.velocity), pad.id);
}

void shift_origin(State& state, const DVec3& offset) {
    if (is_valid_position(state.position + offset)) {
        state.position += offset;
        state.ground.body_position += state.grounded() ? offset : DVec3(0);
        state.controls.plane.offset += glm::dot(offset, state.controls.plane.normal);
    }
}

void teleport(State& state, const Teleport& to) {
    if (!is_valid_position(to.position)) {
        return;
    }
    state.position = to.position;
    if (const Quat rotation = glm::normalize(to.rotation);
        to.rotation != no_rotation && std::isfinite(glm::dot(rotation, rotation))) {
        turn_whole(state, rotation);
    }
    launch(state, is_finite(to.velocity) ? to.velocity : Vec3(0));
    state.ground.velocity = suits(state.ground.velocity, state.velocity) ? state.ground.velocity : Vec3(0);
    state.crushed_by = no_body;
    state.stuck_time = 0;
    state.memory.fallen = 0;
    state.memory.arriving = 1;
    ++state.teleports;
}

void launch(State& state, const Vec3& velocity) {
    if (is_finite(velocity)) {
        state.velocity = velocity;
        sanitize_velocity(state.velocity);
        unseat(state);
    }
}

void push(State& state, const Vec3& velocity_change) {
    if (!is_finite(state.velocity + velocity_change)) {
        return;
    }
    state.velocity += velocity_change;
    sanitize_velocity(state.velocity);
    state.memory.thrown = 1;
    state.memory.jump_surplus = 0;
    state.memory.pushed += velocity_change;
    sanitize_velocity(state.memory.pushed);
    const float least_lift = state.radius / 3; // m/s
    if (state.grounded() && glm::dot(velocity_change, state.up) > least_lift &&
        glm::dot(velocity_change, state.ground.normal) > least_lift) {
        state.ground = {.velocity = state.ground.velocity};
        state.memory.coyote_time = 0;
    }
}

} // namespace gambol
