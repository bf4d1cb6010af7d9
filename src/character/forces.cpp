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

void teleport(State& state, const Teleport& to) {
    if (!is_valid_position(to.position)) {
        return;
    }
    state.position = to.position;
    launch(state, is_finite(to.velocity) ? to.velocity : Vec3(0));
    state.ground.velocity = suits(state.ground.velocity, state.velocity) ? state.ground.velocity : Vec3(0);
    state.crushed_by = no_body;
    state.stuck_time = 0;
    state.memory.fallen = 0;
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
