#pragma once

#include <gambol/moves/context.hpp>

// The motion in the air that other moves share.
namespace gambol::detail {

struct Fall {
    float rising; ///< m/s along up, at the end.
    float rise;   ///< Metres along up.
};

/// `dt` seconds of a fall that starts at `rising`. Exact, also where it reaches `max_fall_speed` on the way.
Fall fall(float rising, float gravity, float max_fall_speed, float dt);

/// For a layer: gives the move the start and the steady gravity that end the tick at this height and speed.
void impose(MoveContext& context, const Fall& exact);

/// Falls, and keeps the level velocity.
void coast(MoveContext& context);
/// Falls, with the wish adding speed as in the air move.
void steer_and_fall(MoveContext& context);

} // namespace gambol::detail
