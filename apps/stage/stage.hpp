#pragma once

#include <gambol/character/profile.hpp>
#include <gambol/io/level.hpp>
#include <gambol/jolt/proxy.hpp>
#include <gambol/jolt/world.hpp>

#include <memory>

namespace gambol::app {

struct BodyPose {
    DVec3 position{0};
    Quat rotation = no_rotation;
};

/// The value of a number that every profile has, such as "air.gravity".
float tuned(const Profile& profile, std::string_view key);

/// The triangles that a heightfield collides as, facing its +Y.
Mesh mesh_of(const HeightfieldShape& field);

/// The sand of `Level::bodies[index]`, which must have some.
WaveSurface wave_surface_of(const Level& level, std::size_t index);

/// Jolt's bodies, and the waves that carry.
class StageWorld final : public WaveWorld {
public:
    StageWorld(JoltWorld& bodies, std::vector<WaveSurface> surfaces, double tick_rate)
        : WaveWorld(bodies, std::move(surfaces), tick_rate), bodies_(&bodies) {}

    void apply(std::span<const Impulse> impulses) { bodies_->apply(impulses); }

private:
    JoltWorld* bodies_;
};

/// A level, alive in a Jolt physics system of its own.
class Stage {
public:
    // The `JPH::ObjectLayer`s. A moving body collides with both.
    static constexpr std::uint16_t fixed_layer = 0;
    static constexpr std::uint16_t moving_layer = 1;

    /// `gravity` (m/s²) pulls the dynamic bodies, and `tick_rate` times the waves. With `backward`, Jolt is given the
    /// bodies last first, which must change nothing for a character.
    explicit Stage(const Level& level, float gravity = 20, double tick_rate = 60, bool backward = false);
    Stage(const Stage&) = delete;
    Stage& operator=(const Stage&) = delete;
    ~Stage();

    /// Moves kinematic and dynamic bodies through the next tick. Call it before characters step.
    void advance(double dt);
    /// Puts kinematic bodies where `tick` calls of `advance(dt)` leave them. Dynamic ones cannot be rewound, and stay.
    void seek(Tick tick, double dt);
    /// Puts every body back as it was at the start.
    void restart();

    [[nodiscard]] StageWorld& world();
    [[nodiscard]] const StageWorld& world() const;
    [[nodiscard]] JPH::PhysicsSystem& physics();
    /// Where `Level::bodies[index]` is now.
    [[nodiscard]] BodyPose pose(std::size_t index) const;
    [[nodiscard]] JPH::BodyID jolt_id(std::size_t index) const;
    /// Around every body as it is now.
    [[nodiscard]] Bounds bounds() const;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

} // namespace gambol::app
