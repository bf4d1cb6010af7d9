#pragma once

#include "motor/contact/mover.hpp"

// Trades momentum with dynamic bodies, as impulses in the output.
namespace gambol::detail {

/// Whether an impulse moves it.
bool yields(const PlacedBody& placed);

/// What is lighter than the character is only in the way.
bool can_crush(const Mover& mover, const PlacedBody& placed);

/// How much of a movement of `point` along `direction` a body that yields passes on to the character: all of it, if
/// it seems as heavy.
double firmness(const Mover& mover, const PlacedBody& placed, const DVec3& point, const DVec3& direction);

/// The same for a turn about the character's up, and for any body.
double turning_share(const Mover& mover, const PlacedBody& placed);

/// Small and light, as a football or a brick is. A foot that runs into it kicks it.
bool is_debris(const Mover& mover, const PlacedBody& placed);

/// Debris, and what is round and rolls easily, carries nobody along: it slips out from under the feet.
bool slips_underfoot(Mover& mover, const Touch& touch);

/// For `Ground::velocity`, with the feet at `point`. A light body lends little of its own.
DVec3 ground_velocity_on(Mover& mover, const Touch& touch, const DVec3& point);

/// The change of velocity that keeps the feet on `point` of their ground. A body that yields pays for it with an
/// impulse, so that the two together never gain energy.
DVec3 keep_up_with(Mover& mover, PlacedBody& placed, const DVec3& point);

/// Lets the body, at `velocity`, collide with a touch along `normal`. Returns the speed along `normal`
/// with which the touched surface then moves.
double collide(Mover& mover, const Touch& touch, const DVec3& normal, const DVec3& velocity);

/// Stops a dynamic body that overlaps a character who has no room to give way, and eases it back out.
void hold_off(Mover& mover, const Touch& touch);

/// Puts the character's weight on what it stands on, or kicks that aside if it is small and light.
void tread_on(Mover& mover, const Touch& touch);

} // namespace gambol::detail
