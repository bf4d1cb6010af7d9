#pragma once

#include <gambol/math/collision.hpp>
#include <gambol/model/input.hpp>
#include <gambol/model/limb_memory.hpp>
#include <gambol/model/move_mask.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace gambol {

/// What the character stands on.
struct Ground {
    BodyId body = no_body;
    DVec3 body_position{0}; ///< With `body_rotation`: where the body was, to tell how far it has carried us.
    Quat body_rotation = no_rotation;
    Surface surface{};
    Vec3 normal{0};          ///< Of the surface: on the nose of a stair, the tread's.
    Vec3 point{0};           ///< Where the foot touches, relative to the feet.
    Vec3 velocity{0};        ///< Of what is under the feet. In the air, of what it last stood on or held.
    std::uint32_t notes = 0; ///< For the library's own use.
};

/// What a move holds on to: a wall, a ledge, a ladder, a hook or the far end of a rope.
struct Grip {
    BodyId body = no_body; ///< For a hook point, its `Hook::id`.
    NameId move = 0;       ///< The move that took it, or 0. It outlasts that move until the character lands.
    Vec3 point{0};         ///< Relative to the feet.
    Vec3 normal{0};        ///< Of the surface.
    Vec3 on_body{0};       ///< `point` in the body's own space.
};

enum class RootMotionMode : std::uint32_t {
    add,     ///< On top of the move's own motion.
    replace, ///< In place of it across the ground; gravity and jumps still act.
    fly,     ///< In place of all motion, gravity included.
};

/// Motion from an animation, for one tick. It collides like any other.
struct RootMotion {
    Vec3 travel{0}; ///< Metres, in world space.
    float turn = 0; ///< Degrees added to the facing.
    RootMotionMode mode = RootMotionMode::add;
};

/// Keeps the feet where `dot(position, normal) == offset`, as a side-scroller does. With no normal it does nothing.
struct PlaneLock {
    DVec3 normal{0}; ///< Unit, and level.
    double offset = 0;
};

/// The game's say in a character's movement. It is part of the state, so it rewinds. Set it between steps.
struct Controls {
    MoveMask forbidden = 0; ///< These do not start, and end if they are active.
    CollisionFilter filter{};
    float speed_scale = 1;
    float jump_scale = 1;     ///< Scales the height of jumps.
    float gravity_scale = 1;  ///< Jumps keep their take-off speed, so less gravity makes them higher.
    RootMotion root_motion{}; ///< Each step uses it up.
    Vec3 force{0};            ///< m/s² from outside, as a gale gives. It acts until it is set again.
    float traction = 1;       ///< Scales how quickly speed is gained and lost on the ground, and a force resisted.
    PlaneLock plane{};
};

/// What the kit and the motor remember for all moves. Only layers and the active move may change it. A game may read
/// `charge`, `other_shoulder` and `air_jumps_used`; the rest may change in any release.
struct SharedMemory {
    float gait_speed = 0;   ///< m/s that walking last aimed for, which sets how hard it brakes.
    float jump_buffer = 0;  ///< Seconds for which an early jump press still counts.
    float coyote_time = 0;  ///< Seconds for which a jump still counts as from the ground.
    float jet_time = 0;     ///< Seconds of thrust that a jet jump has left.
    float reeling = 0;      ///< Seconds for which it takes no hold, after a push has knocked it off one.
    float jump_surplus = 0; ///< (m/s)² of a rising jump's speed that letting go of the button would take back.
    float drop_depth = 0;   ///< Metres that it has yet to sink through the one-way ground that it left.
    Vec3 pushed{0};         ///< The part of the velocity that `push` gave, and that a hold has yet to take up.
    LimbMemory limbs{};
    float charge = 0;         ///< How full a charged jump is, from 0 to 1.
    std::uint32_t fallen = 0; ///< How far below the top of this flight, in 65,536ths of a metre.
    std::uint8_t air_jumps_used = 0;
    // Each of these is 0 or 1.
    std::uint8_t jump_queued = 0;    ///< A jump waits for the active move to end.
    std::uint8_t crouch_taken = 0;   ///< This press of crouch has gone to a move, so it starts no slide.
    std::uint8_t move_over = 0;      ///< The active move has come to its end.
    std::uint8_t on_wall = 0;        ///< A jump would be a wall jump.
    std::uint8_t wall_jumped = 0;    ///< It left the wall of its grip by a jump.
    std::uint8_t other_shoulder = 0; ///< The shoulder was swapped an odd number of times.
    std::uint8_t orbiting = 0;       ///< Sideways input has turned it to that side, and now turns it on round.
    std::uint8_t thrown = 0;         ///< This flight began with a pad, a line, `launch` or `push`, and not with a jump.
    std::uint8_t bounced = 0;        ///< A pad threw it in the last tick, which refills what a landing does.
    std::uint8_t arriving = 0;       ///< It has been spawned or teleported since the last step.
    std::uint8_t skidding = 0;
};

/// All of one character. Copy it to save; assign it to rewind.
struct State {
    Tick tick = 0;       ///< Steps taken, counted from the spawn's tick.
    BodyId id = no_body; ///< Tells characters apart in a `Crowd`.
    DVec3 position{0};   ///< The feet: the lowest point of the body.
    /// Total rise, less descent, over steps: the travel along `up` that `velocity` does not explain.
    double stepped = 0;
    Vec3 velocity{0}; ///< In the world. A move sees it relative to `MoveContext::frame_velocity`.
    Vec3 up{0, 1, 0};
    /// Yaw and pitch are relative to this. It follows `up` by the smallest turn.
    Quat frame = no_rotation;
    float turn = 0;   ///< Degrees by which platforms have turned the character. The view's yaw is `look.yaw + turn`.
    float facing = 0; ///< The yaw of the body in `frame`.
    /// How the body lies, leans or banks, relative to standing upright at `facing`.
    Quat attitude = no_rotation;
    Look look{}; ///< From the last input.
    float radius = 0;
    float height = 0; ///< At present: less while crouched.

    NameId stance = 0;           ///< 0 for a body that has no stances.
    std::uint32_t passes = 0;    ///< The active move passes through bodies with any of these `Surface::flags`.
    NameId move = 0;             ///< The active move. Compare it with `moves::walk` and the like.
    float move_time = 0;         ///< Seconds since it started.
    MoveMask layers = 0;         ///< The layers that acted in the last step, such as sprint.
    Buttons held{};              ///< In the last input.
    Buttons spent{};             ///< Used up by a move until they are let go.
    float air_time = 0;          ///< Seconds since it left the ground.
    float stuck_time = 0;        ///< Seconds inside geometry with no way out.
    std::uint32_t teleports = 0; ///< Changes with each `teleport`, so that drawing cuts instead of blending.
    NameId cancelled = 0;        ///< The move that `teleport` or `launch` ended, until the next step has stopped it.
    BodyId crushed_by = no_body; ///< The moving body that it is caught in.

    /// The volumes that it is in, and then `no_body`. Any more act on it too, but are not listed.
    std::array<BodyId, 6> volumes{no_body, no_body, no_body, no_body, no_body, no_body};

    Ground ground{};
    Grip grip{};
    Controls controls{};
    SharedMemory memory{};
    // The profile lays out each move's variables in these three. `Profile::recall` reads them.
    std::array<std::byte, 48> active_variables{};  ///< The active move's, cleared as it ends.
    std::array<std::byte, 92> lasting_variables{}; ///< The built-in moves' and layers'.
    std::uint32_t layout_of_variables = 0;         ///< Tells one layout of a game's lasting variables from another.
    /// A game's own: what its moves share from the front, and their lasting variables from the back.
    std::array<std::byte, 256> game{};

    [[nodiscard]] bool grounded() const { return ground.body != no_body; }
    /// Whether the active move holds `grip`.
    [[nodiscard]] bool gripping() const { return grip.move == move; }
};

static_assert(std::is_trivially_copyable_v<State> && sizeof(State) <= 1024);

/// The upright body's rotation: its +Y is up and it faces its -Z. `State::attitude` comes on top.
Quat orientation(const State& state);

/// The rotation of a view that looks `look` from this character.
Quat view_rotation(const State& state, const Look& look);

/// Equal states give equal hashes, on every little-endian platform.
std::uint64_t hash(const State& state);

/// The state to draw `alpha` (0 to 1) of the way from one tick to the next. Do not step it.
State blend(const State& previous, const State& current, float alpha);

} // namespace gambol
