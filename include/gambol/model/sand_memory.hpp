#pragma once

namespace gambol {

/// The part of `MoveMemory` that the moves on sand use.
struct SandMemory {
    float charge = 0;      ///< How full the charged jump is, from 0 to 1.
    float fall_height = 0; ///< Metres below the top of this flight.
};

} // namespace gambol
