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
inline constexpr Number air_braking{
    "air.braking", 0, "m/s²", {0, 10'000}, "How quickly a jump loses the speed that the input does not ask for."};
inline constexpr Number fall_gravity{"air.fall_gravity", 1, "", {0.1F, 10}, "Scales gravity on the way down."};
inline constexpr Number apex_gravity{
    "air.apex_gravity", 1, "", {0.1F, 1}, "Scales gravity near the top of a flight, so that it hangs there."};
inline constexpr Number apex_speed{
    "air.apex_speed", 2, "m/s", {0, 100}, "It is near the top while it rises or falls slower than this."};
inline constexpr Number max_fall_speed{
    "air.max_fall_speed", 0, "m/s", {0, 10'000}, "The fastest that it falls; 0 sets no limit."};
inline constexpr Toggle crouch_tucks{
    "air.crouch_tucks", false,
    "Whether a capsule that crouches in the air draws its feet up instead of lowering its head."};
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

/// Makes this flight one that the player did not jump into: no air braking takes its speed, and no jump lowers it.
inline void throw_body(MoveContext& context) {
    context.state.memory.thrown = 1;
    context.state.memory.jump_surplus = 0;
}

/// For `upkeep`: whether moves that have so many uses in the air get them back now.
inline bool is_refilled(const MoveContext& context) {
    return context.state.grounded() || context.state.memory.bounced != 0 || context.has(Trait::refills_all);
}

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
