#pragma once

#include <gambol/moves/move_context.hpp>

// Finding and following a wall, for the moves on one.
namespace gambol::parameters {

inline constexpr Number wall_reach{
    "wall.reach", 0.35F, "m", {0.1F, 5}, "How far from the body a wall can be caught and kept."};
inline constexpr Number wall_lean{
    "wall.max_lean", 20, "degrees", {0, 40}, "How far from upright a wall may lean, either way."};

} // namespace gambol::parameters

namespace gambol::kit {

/// A sharper turn than this (50 degrees) is a corner.
inline constexpr float corner_cosine = 0.64F;

/// A move that has this variable lends a vault that follows it that much speed, while it is `on_wall`.
inline constexpr Variable<float> run_up{"run_up", Keep::always};

struct Wall {
    Hit hit;        ///< Beside the middle of the body. Its normal is level, and smoothed over facets.
    float gap = 0;  ///< Level metres from the nearest part of the body.
    float lean = 0; ///< How far it goes back for each metre up; negative if it overhangs.
};

/// A wall along the level unit vector `toward`, at both hip and shoulder, up to `extra` metres past the usual reach.
std::optional<Wall> find_wall(const MoveContext& context, const Vec3& toward, float extra = 0);

/// Takes hold of `wall`, and returns its velocity.
Vec3 hold_wall(MoveContext& context, const Wall& wall);

/// The wall that the active move holds, where it is now; nothing past its end or at a corner. Then the move is over,
/// and the tick has gone to the ordinary ones. `extra` is as for `find_wall`.
std::optional<Wall> follow_wall(MoveContext& context, float extra = 0);

/// Drives the body at `velocity` and by `travel` along a wall that has `wall_velocity`, follows its lean, and draws it
/// in.
void drive_on_wall(MoveContext& context, const Wall& wall, const Vec3& wall_velocity, const Vec3& velocity,
                   const Vec3& travel);

/// Whether `wall` goes on from the one of `State::grip` without a corner or a gap.
bool is_last_wall(const MoveContext& context, const Wall& wall);

} // namespace gambol::kit
