#pragma once

#include <gambol/moves/context.hpp>

namespace gambol::detail {

/// Whether a press would jump now, from the ground or in the air.
bool has_jump_left(const MoveContext& context);
/// Takes this tick's press, any that was waiting, and the grace after a ledge.
void use_jump_press(MoveContext& context);

} // namespace gambol::detail
