#include <gambol/moves/context.hpp>

namespace gambol::kit {

void run_jump_timers(MoveContext& context) {
    SharedMemory& memory = context.state.memory;
    memory.jump_buffer = std::max(memory.jump_buffer - context.dt, 0.0F);
    memory.coyote_time = context.state.grounded() ? context.tuning[parameters::coyote_time] + time_tolerance
                                                  : std::max(memory.coyote_time - context.dt, 0.0F);
    if (is_refilled(context)) {
        memory.air_jumps_used = 0;
    }
    if (context.state.grounded() || !context.has(Trait::falling)) {
        memory.thrown = 0;
        memory.jump_surplus = 0;
    }
    if (memory.jump_queued != 0 && !context.allows(moves::jump)) {
        memory.jump_queued = 0;
    }
}

bool has_jump_left(const MoveContext& context) {
    const State& state = context.state;
    return (state.memory.coyote_time > 0 || state.memory.air_jumps_used < context.tuning[parameters::air_jumps]) &&
           state.crushed_by == no_body && context.allows(moves::jump);
}

bool wants_jump(const MoveContext& context) {
    return context.pressed(Button::jump) || context.state.memory.jump_buffer > 0;
}

float speed_to_rise(const MoveContext& context, float metres) {
    const float squared = 2 * context.tuning[parameters::gravity] * metres;
    const float apex = context.tuning[parameters::apex_gravity];
    const float near = context.tuning[parameters::apex_speed];
    // The lighter gravity near the top gives some of the height.
    return std::sqrt(std::max(squared * apex, squared - near * near * (1 / apex - 1)));
}

void hold_jump_back(MoveContext& context) {
    if (context.pressed(Button::jump)) {
        context.use(Button::jump);
        context.state.memory.jump_buffer = context.tuning[parameters::jump_buffer_time] + time_tolerance;
    }
    context.jump_waits = true;
}

void use_jump_press(MoveContext& context) {
    SharedMemory& memory = context.state.memory;
    context.use(Button::jump);
    memory.jump_buffer = 0;
    memory.jump_queued = 0;
    memory.coyote_time = 0;
    memory.jet_time = 0;
    memory.jump_surplus = 0;
}

void report_jump(MoveContext& context, float speed, BodyId from) {
    context.motion.take_off_speed = speed;
    context.emit(events::jump, speed, from);
}

} // namespace gambol::kit
