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
inline constexpr Number grip_strength{
    "body.grip_strength", 4, "m/s", {0, 10'000}, "A harder `push` knocks it off a wall, ledge, ladder, rope or beam."};
inline constexpr Number separation_rate{
    "body.separation_rate", 30, "1/s", {0, 200}, "How quickly characters that overlap move apart."};
inline constexpr Number step_height{
    "ground.step_height", 0.35F, "m", {0, 5}, "The tallest step that it walks up or down without leaving the ground."};
inline constexpr Number max_slope{"ground.max_slope", 45, "degrees", {0, 85}, "The steepest slope that it stands on."};

inline constexpr std::array<const Parameter*, 9> of_motor{
    &scale, &radius, &height, &mass, &push_force, &grip_strength, &separation_rate, &step_height, &max_slope};

inline constexpr std::array<std::string_view, 2> motor_names{"capsule", "limbs"};
inline constexpr int limb_motor = 1;
inline constexpr Choice motor{"body.motor", 0, motor_names,
                              "Whether the body is a capsule, or a hull on sprung limbs."};
inline constexpr Text body_file{"body.file", "The body file of a body on limbs; without one, the built-in `human`."};
inline constexpr Number hull_give{"hull.give", 0.04F, "m", {0, 0.045F}, "How far the hull can sink into a surface."};
inline constexpr Number hull_time{
    "hull.settle_time", 0.3F, "s", {0.02F, 10}, "How long the hull takes to ease back out of a surface."};
inline constexpr Number righting_speed{
    "hull.righting_speed", 300, "degrees/s", {1, 100'000}, "How fast a body on limbs turns to a new gravity."};
inline constexpr Number leg_time{
    "legs.settle_time", 0.55F, "s", {0.05F, 2}, "How long the leg springs take to settle; longer is softer."};
inline constexpr Number leg_acceleration{
    "legs.max_acceleration",
    26,
    "m/s²",
    {1, 10'000},
    "The hardest that the legs lift or lower the torso at up to 8 m/s, unless they are running out of travel."};
inline constexpr Number arm_time{
    "arms.settle_time", 0.6F, "s", {0.05F, 2}, "How long the arm springs take to settle; longer is softer."};

inline constexpr std::array<const Parameter*, 8> of_limbs{&motor,          &body_file, &hull_give,        &hull_time,
                                                          &righting_speed, &leg_time,  &leg_acceleration, &arm_time};

} // namespace gambol::parameters
