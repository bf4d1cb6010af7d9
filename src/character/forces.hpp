#pragma once

#include <gambol/character/profile.hpp>
#include <gambol/moves/move_context.hpp>

// What a step makes of the game's `push`, when the character holds on to something.
namespace gambol::detail {

/// Before the moves run. A hard push knocks the character off its hold. A lesser one is kept from the move, which
/// would write over it.
void take_push(const Profile& profile, State& state, float dt);

/// After they have run: the lesser push moves the body as it dies away.
void yield_to_push(MoveContext& context);

} // namespace gambol::detail
