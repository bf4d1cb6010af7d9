#pragma once

#include "stage/backend.hpp"

#include <gambol/io/scenario.hpp>

#include <memory>

namespace gambol::app {

class Engine;
class JoltEngine;

struct BodyPose {
    DVec3 position{0};
    Quat rotation = no_rotation;
};

/// Along its axis, and as long as its angle in radians, by the shorter way.
DVec3 turn_vector(const DQuat& turn);

/// On standard error.
void print_notes(const Scenario& scenario);

/// The value of a number that every profile has, such as "air.gravity".
float tuned(const Profile& profile, std::string_view key);

/// The triangles that a heightfield collides as, facing its +Y.
Mesh mesh_of(const Heightfield& field);

/// The sand of `Level::bodies[index]`, which must have some.
WaveSurface wave_surface_of(const Level& level, std::size_t index);

/// An engine's bodies, and the waves that carry.
class StageWorld final : public WaveWorld {
public:
    StageWorld(Engine& engine, std::vector<WaveSurface> surfaces, double tick_rate);

    void apply(std::span<const Impulse> impulses);

private:
    Engine* engine_;
};

/// A level, alive in a physics engine of its own.
class Stage {
public:
    /// Time is a product, not a running sum, so that it does not drift while the tick length stays the same.
    struct Clock {
        double start = 0;
        double dt = 0;
        double ticks = 0;
        std::optional<double> previous{}; ///< The time before the last tick, if there was one.

        [[nodiscard]] double now() const { return start + ticks * dt; }
    };

    /// Every body at one moment. Only the stage that made it can restore it.
    struct Snapshot {
        Clock clock;
        std::string dynamics; ///< The engine's own bytes; none in a level without dynamic bodies.
    };

    /// `gravity` (m/s²) pulls the dynamic bodies, and `tick_rate` times the waves. With `backward`, the engine is given
    /// the bodies last first, which must change nothing for a character.
    explicit Stage(const Level& level, float gravity = 20, double tick_rate = 60, bool backward = false,
                   Backend backend = chosen_backend());
    /// With the gravity of its profile.
    explicit Stage(const Scenario& scenario, Backend backend = chosen_backend())
        : Stage(scenario.level, tuned(scenario.profile, "air.gravity"), scenario.tick_rate, false, backend) {}
    Stage(const Stage&) = delete;
    Stage& operator=(const Stage&) = delete;
    ~Stage();

    /// Moves kinematic and dynamic bodies through the next tick. Call it before characters step.
    void advance(double dt);
    /// Puts kinematic bodies where `tick` calls of `advance(dt)` leave them. Dynamic ones stay, and so do any that
    /// are not among `only`.
    void seek(Tick tick, double dt, std::optional<std::span<const std::size_t>> only = {});
    [[nodiscard]] Snapshot snapshot() const;
    /// Goes back or forward to a snapshot. What follows is the same bits as what followed it before.
    void restore(const Snapshot& snapshot);
    /// Puts every body back as it was at the start.
    void restart();
    /// The m/s² on dynamic bodies from now on. It is no part of a snapshot.
    void set_gravity(float gravity);

    /// In the engine's own bits. Unlike a snapshot they suit any stage of the level, but lack its contacts.
    [[nodiscard]] std::vector<Resume::Body> dynamic_bodies() const;
    void set_dynamic_bodies(std::span<const Resume::Body> bodies);

    [[nodiscard]] Backend backend() const;
    [[nodiscard]] StageWorld& world();
    [[nodiscard]] const StageWorld& world() const;
    /// Where `Level::bodies[index]` is now.
    [[nodiscard]] BodyPose pose(std::size_t index) const;
    /// Those of the level, where they are now.
    [[nodiscard]] std::span<const Volume> volumes() const;
    [[nodiscard]] std::span<const Polyline> lines() const;
    /// Around every body as it is now.
    [[nodiscard]] Bounds bounds() const;

    [[nodiscard]] Engine& engine();
    /// The bodies as they are now, for Jolt's own queries. On another backend it is a copy, made when first asked for.
    [[nodiscard]] JoltEngine& jolt();

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

} // namespace gambol::app
