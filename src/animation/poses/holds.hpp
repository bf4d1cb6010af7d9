#pragma once

#include "animation/poses/cue.hpp"
#include "animation/rig/proportions.hpp"

#include <optional>

namespace gambol::animation {

/// What a hand has hold of, in model space.
struct Hold {
    Vec3 point{0};
    bool is_rope = false; ///< The hand takes hold on the line to `point`, wherever it can reach.
    Vec3 slide{0};        ///< As in `Grasp`.
};

/// For the left and right hand: their places on the grip.
std::array<std::optional<Hold>, 2> hand_holds(const Proportions& proportions, const Cue& cue);

/// Where a limb is on a ladder, for one that holds on about `height` above the feet and `aside` to the right.
/// Limbs whose `turn` differs move by turns.
Vec3 ladder_hold(const Cue& cue, float height, float aside, int turn);

/// Level, and out of the wall or ladder that is gripped.
Vec3 out_of_wall(const Cue& cue);

} // namespace gambol::animation
