#pragma once

#include <gambol/moves/context.hpp>

namespace gambol::detail {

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

} // namespace gambol::detail
