#pragma once

#include <gambol/math/ids.hpp>

namespace gambol {

/// The part of `MoveMemory` that stances and limbs use.
struct LimbMemory {
    NameId last_stance = 0;
    float stance_time = 0; ///< Seconds since the change of stance began.
};

} // namespace gambol
