#pragma once

#include <gambol/model/parameter.hpp>

#include <array>

namespace gambol::parameters {

inline constexpr Number radius{"body.radius", 0.3F, "m", {0.05F, 5}, "Half the width of the body."};
inline constexpr Number height{"body.height", 1.8F, "m", {0.1F, 20}, "The standing height, at least twice the radius."};
inline constexpr Number mass{"body.mass",
                             80,
                             "kg",
                             {0.1F, 100'000},
                             "How much it weighs on loose objects, and how hard they have to hit to move it."};
inline constexpr Number push_force{
    "body.push_force", 800, "N", {0, 1'000'000}, "The hardest that it pushes loose objects."};
inline constexpr Number separation_rate{
    "body.separation_rate", 30, "1/s", {0, 200}, "How quickly characters that overlap move apart."};
inline constexpr Number step_height{
    "ground.step_height", 0.35F, "m", {0, 5}, "The tallest step that it walks up or down without leaving the ground."};
inline constexpr Number max_slope{"ground.max_slope", 45, "degrees", {0, 85}, "The steepest slope that it stands on."};

inline constexpr std::array<const Parameter*, 7> of_motor{&radius,          &height,      &mass,     &push_force,
                                                          &separation_rate, &step_height, &max_slope};

} // namespace gambol::parameters
