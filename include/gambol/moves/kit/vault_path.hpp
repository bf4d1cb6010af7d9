#pragma once

#include <gambol/moves/move_context.hpp>

namespace gambol::kit {

/// The way over a ledge, seen from the side and from the ledge. It is steered from where the body is, so the same
/// rule both plans a vault and carries it out.
struct VaultPath {
    float radius;       ///< The body's.
    float acceleration; ///< m/s² that it likes to keep to.
    float exit_speed;

    float distance; ///< Metres from the body's axis on to the edge; negative beyond it.
    float height;   ///< Metres that the feet still have to rise.
    float speed;    ///< Toward the edge.
    float rising;

    /// Returns whether there is further to go.
    bool advance(float dt);
};

/// From where the body is, at `velocity`, over the edge that is `edge` from its feet.
VaultPath path_over(const MoveContext& context, const Vec3& edge, const Vec3& heading, const Vec3& velocity,
                    float acceleration, float exit_speed);

/// Drives the body along such a path, over the edge at its grip. It ends the move once the body is on top.
void cross_edge(MoveContext& context, const Vec3& edge_velocity, float acceleration, float exit_speed);

/// The feet pass this far (m) above the top.
inline constexpr float edge_clearance = 0.02F;

} // namespace gambol::kit
