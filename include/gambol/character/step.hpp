#pragma once

#include <gambol/character/profile.hpp>
#include <gambol/model/debug_draw.hpp>
#include <gambol/model/refusal.hpp>
#include <gambol/motor/cache.hpp>
#include <gambol/motor/crowd.hpp>
#include <gambol/motor/output.hpp>
#include <gambol/world/world.hpp>

namespace gambol {

/// The longest tick that `step` simulates, in seconds. A longer one is shortened to this.
inline constexpr float max_dt = 0.25F;
/// The highest speed that `step` simulates, in m/s.
inline constexpr float max_speed = 10'000;

struct Spawn {
    DVec3 position{0}; ///< Used as given. The first step resolves any overlap.
    Vec3 velocity{0};
    Look look{};
    BodyId id = no_body; ///< See `State::id`.
    Tick tick = 0;
    Controls controls{};
};

State spawn(const Profile& profile, const World& world, const Spawn& options = {});

struct StepOptions {
    const Crowd* crowd = nullptr; ///< Other characters to collide with.
    // These two change no result, and cost nothing while they are null.
    DebugDraw* debug_draw = nullptr; ///< Is given the moves' probes.
    /// Is filled with a reason for each move but the active one, and for each layer that did not act.
    std::vector<Refusal>* refusals = nullptr;
    /// For a game's own moves, as `MoveContext::user`. What they read through it must rewind with the state.
    void* user = nullptr;
};

/// Advances a character by one tick of `dt` seconds. Move the world's bodies through that tick first.
/// It changes only `state` and `cache`, and the same arguments always give the same bits.
Output step(const Profile& profile, const World& world, State& state, const Input& input, float dt, Cache& cache,
            const StepOptions& options = {});

struct Teleport {
    DVec3 position{0};
    Vec3 velocity{0};            ///< As it arrives: `rotation` does not turn it.
    Quat rotation = no_rotation; ///< Turns the body and the view, as a portal does. A tilt rights itself afterwards.
};

/// Puts the character somewhere else, without colliding on the way. Its move ends, and cameras cut.
void teleport(State& state, const Teleport& to);

/// Adds `offset` to every position in the state, for a game that moves its whole world by that much.
void shift_origin(State& state, const DVec3& offset);

/// Throws the character into the air at `velocity`, as a jump pad does. Its move ends.
void launch(State& state, const Vec3& velocity);

/// Adds `velocity_change`, as a blast does. It lifts the character if it points away from the ground.
void push(State& state, const Vec3& velocity_change);

} // namespace gambol
