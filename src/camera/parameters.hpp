#pragma once

#include <gambol/camera/camera.hpp>

namespace gambol::parameters::camera {

inline constexpr Choice kind{"camera.kind", 1, camera_kind_names, "Which camera follows the character."};
inline constexpr Number fov{"camera.fov", 90, "degrees", {10, 160}, "The horizontal field of view on a 16:9 screen."};
inline constexpr Number near_plane{
    "camera.near_plane",
    0.1F,
    "m",
    {0.001F, 1},
    "The nearest that anything is drawn; it is made less where the body has no room for it."};
inline constexpr Number pivot_depth{"camera.pivot_depth",
                                    0.28F,
                                    "m",
                                    {0.02F, 10},
                                    "How far below the top of the body the point is that the other cameras circle."};
inline constexpr Number step_time{
    "camera.step_time", 0.33F, "s", {0, 2}, "How long the view takes to settle after a step."};
inline constexpr Number stance_time{
    "camera.stance_time", 0.25F, "s", {0, 2}, "How long the view takes to settle after crouching or standing."};
inline constexpr Number gravity_time{
    "camera.gravity_time", 0.7F, "s", {0, 10}, "How long the view takes to settle after a sudden change of gravity."};
inline constexpr Number distance{"camera.distance", 4, "m", {0, 100}, "How far behind the character the camera is."};
inline constexpr Number distance_time{
    "camera.distance_time", 0.6F, "s", {0, 10}, "How long the camera takes to settle at another move's distance."};
inline constexpr Number return_time{
    "camera.return_time", 0.7F, "s", {0, 10}, "How long the camera takes to ease back out once a wall is gone."};
inline constexpr Number look_ahead{"camera.look_ahead",
                                   0.6F,
                                   "s",
                                   {0, 5},
                                   "How long before a wall would block the view the camera starts to ease in."};
inline constexpr Number pull_speed{"camera.pull_speed",
                                   12,
                                   "m/s",
                                   {0.01F, 10'000},
                                   "The fastest that the camera gives way to a wall, on top of travel and turning."};
inline constexpr Number thin_width{"camera.thin_width",
                                   0.15F,
                                   "m",
                                   {0, 10},
                                   "Poles, rails and wires up to this far across pass in front of the view."};
inline constexpr Number fade_distance{
    "camera.fade_distance", 1, "m", {0, 100}, "The body starts to fade when the camera is this near its surface."};
inline constexpr Number blend_time{
    "camera.blend_time", 0.6F, "s", {0, 10}, "How long a change to this camera from another takes."};
inline constexpr Number shake{"camera.shake", 1, "", {0, 10}, "Scales every shake of the feedback table."};

inline constexpr Number shoulder_offset{
    "shoulder.offset", 0.7F, "m", {-10, 10}, "How far to the right of the character the camera starts."};
inline constexpr Number swap_time{"shoulder.swap_time", 0.4F, "s", {0, 10}, "How long a change of shoulder takes."};
inline constexpr Number crouch_share{
    "shoulder.crouch_share", 0.6F, "", {0.1F, 1}, "The share of its height that the pivot keeps while crouching."};
inline constexpr Number crouch_time{
    "shoulder.crouch_time", 0.35F, "s", {0, 10}, "How long the pivot takes to go down or up."};
inline constexpr Number aim_fov{
    "shoulder.aim_fov", 60, "degrees", {10, 160}, "The field of view while aiming on the ground."};
inline constexpr Number air_aim_share{
    "shoulder.air_aim_share", 0.6F, "", {0, 1}, "How much of that narrowing aiming gives in the air."};
inline constexpr Number aim_time{
    "shoulder.aim_time", 0.25F, "s", {0, 10}, "How long any change of the field of view takes."};
inline constexpr Number trail_speed{
    "shoulder.trail_speed", 8, "m/s", {0, 1000}, "The speed above which the camera trails."};
inline constexpr Number trail_lag{
    "shoulder.trail_lag", 0.08F, "s", {0, 2}, "The metres that it trails for each m/s above that speed."};
inline constexpr Number trail_limit{"shoulder.trail_limit", 1.5F, "m", {0, 100}, "The farthest that it trails."};
inline constexpr Number catch_up_time{
    "shoulder.catch_up_time", 0.6F, "s", {0, 10}, "How long it takes to fall behind or catch up."};

/// The distance for `move`: the number "camera_distance.MOVE" if there is one above 0, or else `distance`.
float distance_for(const Profile& profile, NameId move);

} // namespace gambol::parameters::camera
