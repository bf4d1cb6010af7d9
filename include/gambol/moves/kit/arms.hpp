#pragma once

#include <gambol/moves/move_context.hpp>

// What the arms can reach, hold and lift. Offsets are from the feet.
namespace gambol::kit {

float hand_radius(const MoveContext& context);
/// How high above the feet the hands reach.
float reach_up(const MoveContext& context);
/// How high above the feet the hands are when the body hangs from them.
float hanging_height(const MoveContext& context);

/// How far from the body's axis they reach.
float reach_out(const MoveContext& context);

/// How fast the torso is going down on its legs; 0 in the air.
float sinking_speed(const MoveContext& context);
/// Leaving the ground now would stop the sinking torso dead.
bool is_absorbing_a_landing(const MoveContext& context);

/// A move that lifts with the arms sets this when they fail, so that the body drops clear before any tries again.
inline constexpr Variable<bool> letting_go{"letting_go", Keep::always};
/// For the `upkeep` of such a move while it is not active: clears `letting_go` once the body has dropped clear.
void recover_arms(MoveContext& context);
/// Whether nothing keeps the arms from a lift.
bool arms_are_free(const MoveContext& context);

/// Reports each hand that can reach the top at the grip.
void place_hands(MoveContext& context);

/// One axis of a tick's motion.
struct Stroke {
    float speed; ///< At its end.
    float travel;
};

/// The arm springs close `gap` from `speed`, no faster than `top_speed` and without overshooting.
Stroke pull(float gap, float speed, double rate, float top_speed, float dt);

/// Changes `speed` toward `target` at `rate` a second.
Stroke steer(float speed, float target, float rate, float dt);

} // namespace gambol::kit
