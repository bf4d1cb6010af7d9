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

} // namespace gambol::kit
