#pragma once

#include <gambol/math/ids.hpp>

namespace gambol {

/// The names of the built-in moves and layers.
namespace moves {
inline constexpr Name idle = "idle";
inline constexpr Name walk = "walk";
inline constexpr Name crouch = "crouch";
inline constexpr Name air = "air";
inline constexpr Name dodge = "dodge";
inline constexpr Name slide = "slide";
inline constexpr Name bullet_jump = "bullet_jump";
inline constexpr Name heavy_landing = "heavy_landing";
inline constexpr Name wall_run = "wall_run";
inline constexpr Name wall_climb = "wall_climb";
inline constexpr Name vault = "vault";
inline constexpr Name hook_pull = "hook_pull";
inline constexpr Name swing = "swing";
inline constexpr Name mantle = "mantle";
inline constexpr Name climb = "climb";
inline constexpr Name narrow = "narrow";
inline constexpr Name leap = "leap";
inline constexpr Name fly = "fly";
inline constexpr Name cruise = "cruise";
inline constexpr Name dive = "dive";
inline constexpr Name burrow = "burrow";
inline constexpr Name swim = "swim";
inline constexpr Name hang = "hang";
inline constexpr Name zip_line = "zip_line";
inline constexpr Name wall_slide = "wall_slide";
inline constexpr Name dash = "dash";
inline constexpr Name ground_pound = "ground_pound";
inline constexpr Name drop_through = "drop_through";   ///< A layer.
inline constexpr Name charged_jump = "charged_jump";   ///< A layer.
inline constexpr Name soar = "soar";                   ///< A layer.
inline constexpr Name tilt = "tilt";                   ///< A layer.
inline constexpr Name sprint = "sprint";               ///< A layer.
inline constexpr Name jump = "jump";                   ///< A layer.
inline constexpr Name wall_jump = "wall_jump";         ///< A layer.
inline constexpr Name glide = "glide";                 ///< A layer.
inline constexpr Name swap_shoulder = "swap_shoulder"; ///< A layer.
/// In a transition, stands for every move.
inline constexpr Name any = "any";
} // namespace moves

/// The names of the stances of the built-in body.
namespace stances {
inline constexpr Name stand = "stand";
inline constexpr Name crouch = "crouch";
inline constexpr Name prone = "prone";
inline constexpr Name climb = "climb";
inline constexpr Name narrow = "narrow";
inline constexpr Name astride = "astride";
inline constexpr Name leap = "leap";
inline constexpr Name fly = "fly";
} // namespace stances

} // namespace gambol
