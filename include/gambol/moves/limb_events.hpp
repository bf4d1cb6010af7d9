#pragma once

#include <gambol/math/ids.hpp>

/// The events of the moves that need a body on limbs.
namespace gambol::events {
inline constexpr Name mantle = "mantle";               ///< Value: the height of the ledge above the feet.
inline constexpr Name mantle_failed = "mantle_failed"; ///< It was given up or blocked, and is being let down.
inline constexpr Name climb = "climb";                 ///< It took hold of a ladder.
inline constexpr Name leap = "leap";                   ///< Value: its forward speed.
inline constexpr Name fly = "fly";                     ///< A flight began.
} // namespace gambol::events
