#pragma once

#include <gambol/moves/move_context.hpp>

// Measures each fall from its top, and grades the landing by it.
namespace gambol::parameters::landing {

inline constexpr Number soft_height{
    "landing.soft_height", 2, "m", {0, 10'000}, "A fall from this height or more is a soft landing."};
inline constexpr Number high_height{
    "landing.high_height", 17, "m", {0, 10'000}, "A fall from this height or more is a high landing."};

} // namespace gambol::parameters::landing

namespace gambol::kit {

/// Counts this tick's `travel` through the air, as far as the ground lets it go.
void measure_fall(MoveContext& context, const Vec3& travel);
[[nodiscard]] bool has_landing_to_grade(const State& state);
/// Sends the grade's event if a fall has ended on the ground, and forgets that fall.
void grade_landing(MoveContext& context);

} // namespace gambol::kit
