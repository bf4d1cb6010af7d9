#pragma once

#include "motor/contact/footing.hpp"

namespace gambol::detail {

/// What the stages of one tick on the ground share.
struct Walk {
    Ground old_ground;
    DVec3 start;
    DVec3 velocity; ///< Level, and relative to the ground.
    Approach approach;
    bool may_step = true;
    bool lifted = false;       ///< It has risen to clear a step.
    bool slipped_back = false; ///< It ended on something steep, from which it would slide back.
};

/// Goes along the walk's heading by sweeps: along walls, up slopes and over steps. It may end above the ground.
void stride(Mover& mover, Walk& walk);

/// Most ticks on the ground meet no wall and are short. So short a move cannot pass through anything, so it is
/// enough to find the ground at its end and see that the body fits there. If that is not so, it moves nothing and
/// returns nothing, and leaves the mover's touches out of date.
std::optional<Support> take_fast_path(Mover& mover, const Walk& walk);

} // namespace gambol::detail
