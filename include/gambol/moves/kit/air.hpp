#pragma once

#include <gambol/moves/move_context.hpp>

// The motion in the air that other moves share.
namespace gambol::parameters {

inline constexpr Number air_acceleration{
    "air.acceleration", 12, "m/s²", {0, 10'000}, "How quickly input adds speed in the air."};
inline constexpr Number air_control_speed{
    "air.control_speed",
    5,
    "m/s",
    {0, 1000},
    "Input adds speed in its own direction only up to this; it never brakes what is already faster."};
inline constexpr Number bend_rate{
    "air.bend_rate", 0, "degrees/s", {0, 3600}, "How quickly input turns the path in the air, at no cost in speed."};
inline constexpr Toggle surf{"air.surf", false,
                             "Whether slopes too steep to stand on can turn level speed into height."};
inline constexpr Number surf_control{
    "air.surf_control", 1, "", {1, 100}, "Scales `acceleration` into a slope that is too steep to stand on."};

} // namespace gambol::parameters

namespace gambol::kit {

struct Fall {
    float rising; ///< m/s along up, at the end.
    float rise;   ///< Metres along up.
};

/// `dt` seconds of a fall that starts at `rising`. Exact, also where it reaches `max_fall_speed` on the way.
Fall fall(float rising, float gravity, float max_fall_speed, float dt);

/// For a layer: gives the move the start and the steady gravity that end the tick at this height and speed.
void impose(MoveContext& context, const Fall& exact);

/// Falls, and keeps the level velocity.
void coast(MoveContext& context);
/// Falls, with the wish adding speed as in the air move.
void steer_and_fall(MoveContext& context);

/// For this tick: leaves the ground and does not land, however near to it the body goes.
inline void stay_airborne(MoveContext& context) {
    context.leave_ground();
    context.motor.use_legs(LegUse::tucked);
}

} // namespace gambol::kit
