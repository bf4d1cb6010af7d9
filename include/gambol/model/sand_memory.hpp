#pragma once

#include <cstdint>

namespace gambol {

/// The part of `MoveMemory` that the moves on sand use.
struct SandMemory {
    float charge = 0;               ///< How full the charged jump is, from 0 to 1.
    std::uint32_t fallen : 31 = 0;  ///< How far below the top of this flight, in 65,536ths of a metre.
    std::uint32_t orbiting : 1 = 0; ///< Sideways input has turned it to that side, and now turns it on round.
};

} // namespace gambol
