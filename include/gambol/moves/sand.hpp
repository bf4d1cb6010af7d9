#pragma once

#include <gambol/model/event.hpp>
#include <gambol/moves/move.hpp>

// The names that go with `cruise`, `charged_jump`, `dive` and `burrow`.
namespace gambol {

namespace moves {
inline constexpr Name soar = "soar"; ///< A layer.
inline constexpr Name tilt = "tilt"; ///< A layer.
} // namespace moves

namespace events {
inline constexpr Name full_charge = "full_charge"; ///< The charged jump can charge no further.
inline constexpr Name full_jump = "full_jump";     ///< Sent with `jump` after a full charge. Value: as for `jump`.
inline constexpr Name dive = "dive";
inline constexpr Name burrow = "burrow";   ///< It went under the ground. Value: its speed.
inline constexpr Name surface = "surface"; ///< It came up again. Value: its speed.
// At most one of these is sent with `land`. Value: the height fallen.
inline constexpr Name soft_landing = "soft_landing";
inline constexpr Name high_landing = "high_landing";
inline constexpr Name soft_dive_landing = "soft_dive_landing";
inline constexpr Name high_dive_landing = "high_dive_landing";
} // namespace events

} // namespace gambol
