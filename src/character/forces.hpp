#pragma once

#include "character/machine.hpp"
#include "motor/contact/carrying.hpp"

#include <gambol/character/profile.hpp>
#include <gambol/moves/move_context.hpp>

// What a step makes of the game's pushes, forces and locks, and of wind and jump pads.
namespace gambol::detail {

/// Before the moves run. A hard push knocks the character off its hold. A lesser one is kept from the move, which
/// would write over it.
void take_push(const Profile& profile, State& state, float dt);

/// After they have run: the lesser push moves the body as it dies away.
void yield_to_push(MoveContext& context);

/// Before the moves run: sets `MoveContext::force`, and lets one that is stronger than gravity lift the body.
void feel_force(MoveContext& context);

/// After they have run.
void yield_to_force(MoveContext& context);

/// Keeps this tick's motion in the plane of `Controls::plane`, and leads back to that.
void keep_to_plane(MoveContext& context);

/// After the motor has run: throws the body off a jump pad.
void bounce(const Pad& pad, Machine& machine, MoveContext& context);

} // namespace gambol::detail
