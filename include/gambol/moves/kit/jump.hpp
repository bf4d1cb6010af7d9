#pragma once

#include <gambol/moves/move_context.hpp>

namespace gambol::parameters {

inline constexpr Number coyote_time{
    "jump.coyote_time", 0.1F, "s", {0, 2}, "How long after running off a ledge a jump still works."};
inline constexpr Number jump_buffer_time{
    "jump.buffer_time", 0.1F, "s", {0, 2}, "How long before landing a press still gives a jump."};
inline constexpr Count air_jumps{"jump.air_jumps", 0, {0, 100}, "How many more jumps it has between landings."};

} // namespace gambol::parameters

namespace gambol::kit {

/// `step` calls this as each tick begins, whichever jump is on: it runs the buffer and the grace after a ledge down,
/// and refills the jumps on the ground.
void run_jump_timers(MoveContext& context);
/// Whether a press would jump now, from the ground or in the air.
bool has_jump_left(const MoveContext& context);
/// Whether jump was pressed in this tick or just before it.
bool wants_jump(const MoveContext& context);
/// The take-off speed that rises this far under the profile's gravity.
float speed_to_rise(const MoveContext& context, float metres);
/// For `upkeep` and `start`: no jump happens in this tick, but a press just before the move ends still counts.
void hold_jump_back(MoveContext& context);
/// Takes this tick's press, any that was waiting, the grace after a ledge, and what is left of a jet.
void use_jump_press(MoveContext& context);

/// For a jump from the ground at `speed`: sends `events::jump`, and tells the motor.
void report_jump(MoveContext& context, float speed, BodyId from);

} // namespace gambol::kit
