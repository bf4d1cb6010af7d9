#pragma once

#include "stage/stage.hpp"

#include <gambol/net/bodies.hpp>
#include <gambol/world/body_traits.hpp>

#include <algorithm>
#include <cmath>

namespace gambol::app {

struct EngineOptions {
    bool backward = false; ///< Adds the bodies last first.
};

/// A level's bodies in one physics engine, each named by its index in `Level::bodies`. It has sand with carrying
/// waves only as it is at the start, for dynamic bodies to rest on, and hides it from characters.
class Engine {
public:
    static constexpr float body_friction = 0.5F;

    Engine() = default;
    Engine(const Engine&) = delete;
    Engine& operator=(const Engine&) = delete;
    virtual ~Engine() = default;

    [[nodiscard]] virtual World& world() = 0;
    virtual void apply(std::span<const Impulse> impulses) = 0;

    /// Gives a kinematic body its mean velocity between two poses, and a spin in rad/s.
    virtual void drive(std::size_t body, const BodyPose& from, const BodyPose& to, double seconds,
                       const Vec3& spin) = 0;
    virtual void place(std::size_t body, const BodyPose& pose) = 0;
    /// Moves the dynamic bodies. Kinematic ones may be left anywhere.
    virtual void simulate(double dt) = 0;
    /// The m/s² on dynamic bodies, along the world's field. It is 0 at first.
    virtual void set_gravity(float gravity) = 0;

    [[nodiscard]] virtual Resume::Body dynamic_body(std::size_t body) const = 0;
    virtual void set_dynamic_body(const Resume::Body& body) = 0;
    /// For a server and its clients: all but the level's kinematic bodies, which both sides move by the tick.
    [[nodiscard]] virtual net::MovingBodies& shared_bodies() = 0;
    [[nodiscard]] virtual Bounds bounds() const = 0;

    /// All that the next `simulate` depends on, but for kinematic bodies and gravity.
    [[nodiscard]] virtual std::string save() const = 0;
    virtual void restore(const std::string& saved) = 0;

protected:
    /// A long tick is simulated in this many parts.
    static int steps_in(double dt) {
        constexpr double longest_step = 1.0 / 60; // Seconds.
        return std::max(1, static_cast<int>(std::lround(dt / longest_step)));
    }
};

std::unique_ptr<Engine> make_engine(Backend backend, const Level& level, const EngineOptions& options);
std::unique_ptr<Engine> make_jolt_engine(const Level& level, const EngineOptions& options);
std::unique_ptr<Engine> make_bullet_engine(const Level& level, const EngineOptions& options);

BodyKind kind_of(const LevelBody& body);
BodyTraits traits_of(const Level& level, std::size_t index);
bool has_surfaces_by_triangle(const Level& level);
GravityField gravity_of(const Level& level);
/// The triangles of a mesh or heightfield, with any carrying waves as they are at the start. Null for other shapes.
std::shared_ptr<const Mesh> triangles_of(const Level& level, std::size_t index);

/// Where a mesh is best moved from for an engine that works in floats: a point near it which they subtract exactly.
Vec3 recentring_of(const Mesh& mesh);

} // namespace gambol::app
