#pragma once

#include <gambol/math/collision.hpp>
#include <gambol/math/vector.hpp>

#include <array>

namespace gambol {

/// Something that happened during a step, for sound, effects and game rules.
struct Event {
    Name kind;
    float value = 0;       ///< Its meaning depends on the kind.
    BodyId body = no_body; ///< The other body, if there is one.
};

struct TimedEvent {
    Tick tick = 0;
    Event event;
};

/// The built-in kinds of event. A game's move may emit any other name.
namespace events {
inline constexpr Name jump = "jump";                   ///< Value: the take-off speed.
inline constexpr Name double_jump = "double_jump";     ///< Value: the take-off speed.
inline constexpr Name fall = "fall";                   ///< The ground ended under it.
inline constexpr Name land = "land";                   ///< Value: the speed into the ground.
inline constexpr Name footstep = "footstep";           ///< From an `Animator`, not a step. Value: the speed.
inline constexpr Name dodge = "dodge";                 ///< Value: its speed.
inline constexpr Name side_spring = "side_spring";     ///< A dodge while aiming. Value: its speed.
inline constexpr Name slide = "slide";                 ///< Value: the speed that its boost added.
inline constexpr Name jump_kick = "jump_kick";         ///< A slide that starts in the air. Value: as for `slide`.
inline constexpr Name bullet_jump = "bullet_jump";     ///< Value: its speed.
inline constexpr Name glide = "glide";                 ///< Sent as it starts. Value: the seconds of it that are left.
inline constexpr Name heavy_landing = "heavy_landing"; ///< Value: the speed into the ground.
inline constexpr Name wall_run = "wall_run";           ///< Value: the speed along the wall.
inline constexpr Name wall_climb = "wall_climb";       ///< Value: the speed up the wall.
inline constexpr Name wall_jump = "wall_jump";         ///< Value: the speed along the wall.
inline constexpr Name vault = "vault";                 ///< Value: the height of the ledge above the feet.
inline constexpr Name vault_failed = "vault_failed";   ///< It was cancelled or blocked.
inline constexpr Name hook_pull = "hook_pull";         ///< Value: the distance. Body: the hook's id.
inline constexpr Name grapple = "grapple";             ///< The line attached. Value: its length.
inline constexpr Name grapple_jump = "grapple_jump";   ///< Value: the take-off speed.
inline constexpr Name grapple_snap = "grapple_snap";   ///< The line broke by itself. Value: its length.
inline constexpr Name grapple_release = "grapple_release"; ///< The line was let go. Value: its length.
inline constexpr Name mantle = "mantle";                   ///< Value: the height of the ledge above the feet.
inline constexpr Name mantle_failed = "mantle_failed";     ///< It was given up or blocked, and is being let down.
inline constexpr Name climb = "climb";                     ///< It took hold of a ladder.
inline constexpr Name leap = "leap";                       ///< Value: its forward speed.
inline constexpr Name fly = "fly";                         ///< A flight began.
inline constexpr Name full_charge = "full_charge";         ///< The charged jump can charge no further.
inline constexpr Name full_jump = "full_jump"; ///< Sent with `jump` after a full charge. Value: as for `jump`.
inline constexpr Name dive = "dive";
inline constexpr Name burrow = "burrow";     ///< It went under the ground. Value: its speed.
inline constexpr Name surface = "surface";   ///< It came up again. Value: its speed.
inline constexpr Name skid = "skid";         ///< It brakes for a reversal. Value: its speed.
inline constexpr Name launch = "launch";     ///< A jump pad threw it. Value: its speed.
inline constexpr Name drop = "drop";         ///< It let go of a ledge or a line, or drops through one-way ground.
inline constexpr Name swim = "swim";         ///< It began to swim.
inline constexpr Name hang = "hang";         ///< It caught a ledge.
inline constexpr Name zip_line = "zip_line"; ///< Value: its speed along the line. Body: the line's id.
inline constexpr Name wall_slide = "wall_slide";
inline constexpr Name dash = "dash";                   ///< Value: its speed.
inline constexpr Name ground_pound = "ground_pound";   ///< Sent as the fall starts. Value: its speed.
inline constexpr Name pound_landing = "pound_landing"; ///< Sent in the tick after a ground pound lands.

// The body of each of these is a volume's id. Value: its speed through the volume, or 0 for `exit`.
inline constexpr Name enter = "enter";
inline constexpr Name exit = "exit";
inline constexpr Name splash = "splash"; ///< Sent with `enter`, for water.
inline constexpr Name killed = "killed"; ///< Sent with `enter`, for a kill zone.

// At most one of these is sent with `land`. Value: the height fallen.
inline constexpr Name soft_landing = "soft_landing";
inline constexpr Name high_landing = "high_landing";
inline constexpr Name soft_dive_landing = "soft_dive_landing";
inline constexpr Name high_dive_landing = "high_dive_landing";

inline constexpr Name crushed = "crushed"; ///< A kinematic or heavier body left no room. Sent as it starts.
inline constexpr Name stuck = "stuck";     ///< Inside geometry with no way out. Sent once, as it starts.
/// The input, `dt` or the state held a value that cannot be simulated, which was replaced or ignored.
inline constexpr Name bad_input = "bad_input";
/// The active move ended and no row of the transition table led out of it.
inline constexpr Name bad_transition = "bad_transition";
/// A move or layer wrote memory that is not its own, which was ignored.
inline constexpr Name bad_memory = "bad_memory";

inline constexpr std::array all{jump,
                                double_jump,
                                fall,
                                land,
                                footstep,

                                dodge,
                                side_spring,
                                slide,
                                jump_kick,
                                bullet_jump,
                                glide,
                                heavy_landing,
                                wall_run,
                                wall_climb,
                                wall_jump,
                                vault,
                                vault_failed,
                                hook_pull,
                                grapple,
                                grapple_jump,
                                grapple_snap,
                                grapple_release,
                                mantle,
                                mantle_failed,
                                climb,
                                leap,
                                fly,
                                full_charge,
                                full_jump,
                                dive,
                                burrow,
                                surface,
                                skid,
                                launch,
                                drop,
                                swim,
                                hang,
                                zip_line,
                                wall_slide,
                                dash,
                                ground_pound,
                                pound_landing,
                                enter,
                                exit,
                                splash,
                                killed,
                                soft_landing,
                                high_landing,
                                soft_dive_landing,
                                high_dive_landing,
                                crushed,
                                stuck,
                                bad_input,
                                bad_transition,
                                bad_memory};
} // namespace events

/// A body that the character touched during a step.
struct Contact {
    BodyId body = no_body;
    Surface surface{};
    DVec3 point{0};
    Vec3 normal{0}; ///< Unit, away from the body.
};

} // namespace gambol
