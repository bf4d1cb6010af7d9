#pragma once

#include <gambol/math/vector.hpp>

/// The colours that carry a meaning, in sRGB.
namespace gambol::app::palette {

inline constexpr Vec3 walkable{0.57F, 0.77F, 0.57F};
inline constexpr Vec3 too_steep{0.93F, 0.44F, 0.40F};
inline constexpr Vec3 wall{0.86F, 0.84F, 0.82F};
inline constexpr Vec3 moving{0.28F, 0.60F, 0.95F};
inline constexpr Vec3 dynamic{0.96F, 0.64F, 0.26F};
inline constexpr Vec3 ladder{0.98F, 0.86F, 0.26F};
inline constexpr Vec3 burrow{0.68F, 0.55F, 0.42F};
inline constexpr Vec3 sand{0.92F, 0.73F, 0.52F};
inline constexpr Vec3 dust{0.98F, 0.97F, 0.92F};
inline constexpr Vec3 sand_dust{1.00F, 0.95F, 0.82F};
inline constexpr Vec3 ice{0.74F, 0.94F, 1.00F};
inline constexpr Vec3 water{0.10F, 0.50F, 0.85F};
inline constexpr Vec3 wind{0.95F, 1.00F, 1.00F};
inline constexpr Vec3 trigger{0.95F, 0.90F, 0.40F};
inline constexpr Vec3 kill{0.90F, 0.15F, 0.15F};
inline constexpr Vec3 conveyor{0.36F, 0.39F, 0.47F};
inline constexpr Vec3 one_way{0.55F, 0.90F, 0.80F};
inline constexpr Vec3 jump_pad{1.00F, 0.45F, 0.20F};
inline constexpr Vec3 rope{0.16F, 0.17F, 0.22F};
inline constexpr Vec3 hook{0.95F, 0.36F, 0.80F};
inline constexpr Vec3 checkpoint{1.00F, 1.00F, 1.00F};
inline constexpr Vec3 claimed_checkpoint{1.00F, 0.82F, 0.25F};
inline constexpr Vec3 board{0.13F, 0.20F, 0.33F};

} // namespace gambol::app::palette
