#pragma once

#include <gambol/motor/parameters.hpp>
#include <gambol/moves/move_context.hpp>

#include <array>

// What the ordinary moves share: their parameters, the stance, the facing and the way they gain and lose speed.
namespace gambol::parameters {

inline constexpr Number crouch_height{"body.crouch_height",
                                      1,
                                      "m",
                                      {0.1F, 20},
                                      "The height while crouched: from twice the radius to the standing height."};
inline constexpr Number eye_depth{
    "body.eye_depth",
    0.18F,
    "m",
    {0.02F, 10},
    "How far below the top of the body the eye is, from which it aims and sees in first person."};
inline constexpr Number turn_rate{
    "body.turn_rate", 25, "1/s", {0, 1000}, "How quickly the body turns to face its motion."};
inline constexpr Toggle face_view{"body.face_view", false, "Whether the body faces the view instead of its motion."};
inline constexpr Toggle face_aim{"body.face_aim", false, "Whether the body turns toward the view while aim is held."};
inline constexpr Number gravity{"air.gravity", 20, "m/s²", {0, 1000}, "How fast a fall gains speed."};
inline constexpr Number walk_speed{"ground.walk_speed", 5, "m/s", {0, 1000}, "The speed at full input."};
inline constexpr Number sprint_speed{"ground.sprint_speed", 8, "m/s", {0, 1000}, "The speed while sprint is held."};
inline constexpr Number crouch_speed{"ground.crouch_speed", 2.5F, "m/s", {0, 1000}, "The speed while crouched."};
inline constexpr Number start_time{"ground.start_time", 0.08F, "s", {0, 60}, "The time from rest to full speed."};
inline constexpr Number stop_time{"ground.stop_time", 0.08F, "s", {0, 60}, "The time from full speed to rest."};
inline constexpr Number skid_time{"ground.skid_time",
                                  0,
                                  "s",
                                  {0, 5},
                                  "Above 0, a reversal at speed first skids to a stop, from a walk in this long."};
inline constexpr Number ground_give{
    "ground.give",
    0.1F,
    "s",
    {0, 10},
    "The m/s at which it drifts over the ground, for each m/s² of an outside force or a wind."};
inline constexpr Number wind_drag{
    "air.wind_drag", 2, "1/s", {0, 1000}, "How quickly a wind brings it up to the wind's speed."};
inline constexpr Number chest_depth{
    "water.chest_depth", 0.75F, "", {0.1F, 1}, "The share of its height up to which it wades, and at which it floats."};
inline constexpr Number wading_share{
    "water.wading_share", 0.5F, "", {0.01F, 1}, "The share of its speed that is left when it wades chest deep."};
inline constexpr CurveParameter slope_speed{"ground.slope_speed",
                                            Curve{Curve::Point{0, 1}},
                                            "factor by degrees uphill",
                                            {0, 10},
                                            "Scales the speed by how steeply the path climbs; downhill is negative."};
inline constexpr std::array<std::string_view, 2> ground_rules{"direct", "classic"};
inline constexpr Choice ground_rule{"ground.rule", 0, ground_rules,
                                    "Direct heads for the wanted velocity in `start_time` and `stop_time`; classic "
                                    "uses the `classic_` keys, and lets strafing gain speed."};
inline constexpr Number classic_friction{
    "ground.classic_friction", 6, "1/s", {0, 1000}, "The share of its speed that the classic rule takes each second."};
inline constexpr Number classic_stop_speed{
    "ground.classic_stop_speed", 2.54F, "m/s", {0, 1000}, "Below this speed, classic friction is as strong as at it."};
inline constexpr Number classic_acceleration{"ground.classic_acceleration",
                                             10,
                                             "1/s",
                                             {0, 1000},
                                             "How many times its full speed the classic rule adds each second."};
inline constexpr Toggle crouch_enabled{"crouch.enabled", true, "Whether it can crouch."};

inline constexpr std::array<const Parameter*, 21> on_foot{
    &crouch_height, &eye_depth,        &turn_rate,          &face_view,
    &face_aim,      &gravity,          &walk_speed,         &sprint_speed,
    &crouch_speed,  &start_time,       &stop_time,          &slope_speed,
    &ground_rule,   &classic_friction, &classic_stop_speed, &classic_acceleration,
    &skid_time,     &ground_give,      &wind_drag,          &chest_depth,
    &wading_share};

inline constexpr Number material_speed{"speed", 1, "", {0, 10}, "Scales the walking speed on this material."};
inline constexpr Number material_acceleration{
    "acceleration", 1, "", {0, 10}, "Scales how quickly speed is gained on this material."};
inline constexpr Number material_friction{
    "friction", 1, "", {0, 10}, "Scales how quickly speed is lost on this material."};

inline constexpr std::array<const Parameter*, 3> of_material{&material_speed, &material_acceleration,
                                                             &material_friction};

/// The table of a profile that has a row for each stance.
inline constexpr Name stance_table = "stances";
inline constexpr Number stance_speed{
    "speed",
    0,
    "m/s",
    {0, 1000},
    "The speed in this stance; 0 leaves it to the move, or lying down means half of a crouch's."};
inline constexpr Number stance_slow_speed{
    "slow_speed", 0, "m/s", {0, 1000}, "The speed while slow is held; 0 means 40% of the normal one."};
inline constexpr Number stance_sprint_speed{
    "sprint_speed", 0, "m/s", {0, 1000}, "The speed while sprint is held; 0 leaves it to the move."};

inline constexpr std::array<const Parameter*, 3> of_stance{&stance_slow_speed, &stance_speed, &stance_sprint_speed};

} // namespace gambol::parameters

namespace gambol::kit {

/// Whether the player asks to crouch, and may.
bool wants_crouch(const MoveContext& context);
/// Whether the body is to be low: by choice, or for lack of room.
bool must_crouch(const MoveContext& context);
/// The opposite, which says why not.
bool may_stand(const MoveContext& context);
/// Keeps this press of crouch from starting a slide.
inline void take_crouch(MoveContext& context) {
    context.state.memory.crouch_taken = 1;
}
/// The height of the body, standing or crouched.
float height_for(const MoveContext& context, bool crouched);

/// Crouches, or stands if there is room.
void set_crouched(MoveContext& context, bool crouched);

/// Where the view looks, on the level.
Vec3 ahead_of(const State& state);
/// Relative to the feet.
Vec3 middle_of(const State& state);
Vec3 eye_of(const Tuning& tuning, const State& state);
bool is_walkable(const MoveContext& context, const Vec3& normal);
/// Sweeps the ball at the bottom of the body, at `share` of its radius.
std::optional<Hit> sweep_foot(const MoveContext& context, float share, const Vec3& path);
/// Sweeps a ball from `offset` from the feet.
std::optional<Hit> sweep_ball(const MoveContext& context, const Vec3& offset, float radius, const Vec3& path);
/// The same for an upright bar, from `low` to `high` above there.
std::optional<Hit> sweep_bar(const MoveContext& context, const Vec3& offset, float low, float high, float radius,
                             const Vec3& path);
/// Whether the body is clear of all that it passes through.
bool can_surface(const MoveContext& context);
/// Whether the stick is pushed forward, wherever the view looks.
bool holds_forward(const MoveContext& context);

/// `level`, tilted into the plane of the ground with its length and its heading kept.
Vec3 along_ground(const State& state, const Vec3& level);

/// `material_acceleration` or `material_friction` of the ground, times `Controls::traction`.
inline float traction(const MoveContext& context, const Number& of_material) {
    return (*context.surface)[of_material] * context.state.controls.traction;
}

/// A move that has this variable is borne along at that velocity, which its pose leaves out.
inline constexpr Variable<Vec3> borne{"borne"};

/// Metres of water in which it stops wading, and floats.
inline float floating_depth(const MoveContext& context) {
    return context.tuning[parameters::height] * context.tuning[parameters::chest_depth];
}

/// Speeds up or slows down over the ground, toward the wish at `full_speed`.
void walk_toward_wish(MoveContext& context, float full_speed);

/// Limits its own speed, and with it that of a torso on its legs.
void slow_to(MoveContext& context, float speed);

/// Turns the body toward `direction`, or to the view if the profile says so.
void face(MoveContext& context, const Vec3& direction);

/// A change at a constant rate that may be complete before the tick is.
struct Ramp {
    float change;   ///< At the end of the tick.
    float distance; ///< The integral of the change over the tick.
};

/// Changes a speed by up to `gap` at `rate` a second. Exact, so that any tick rate covers the same ground.
Ramp ramp(float gap, float rate, float dt);

/// The one of a stance's three speeds that the buttons ask for. Those that `figures` leave out follow from `normal`,
/// which a sprint multiplies by `sprint_share`.
float chosen_speed(const MoveContext& context, const Tuning& figures, float normal, float sprint_share);

/// `full_speed` for a body that has stances.
float speed_in_stance(const MoveContext& context, float normal, float sprint);

/// The full speed that the buttons ask for. The stance's figures take the place of the move's own two.
inline float full_speed(const MoveContext& context, const Number& normal, const Number& sprint) {
    return context.stance == nullptr ? context.tuning[context.sprinting ? sprint : normal]
                                     : speed_in_stance(context, context.tuning[normal], context.tuning[sprint]);
}

} // namespace gambol::kit
