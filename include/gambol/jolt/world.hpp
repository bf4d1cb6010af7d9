#pragma once

#include <gambol/world/body_traits.hpp>
#include <gambol/world/world.hpp>

#include <functional>
#include <span>

namespace JPH { // NOLINT(readability-identifier-naming)
class Body;
class BodyFilter;
class BroadPhaseLayerFilter;
class ObjectLayerFilter;
class PhysicsMaterial;
class PhysicsSystem;
class Shape;
} // namespace JPH

namespace gambol {

namespace detail {
class ShapeRegistry;
}

struct JoltWorldOptions {
    // Each filter must outlive the world. Null accepts everything. Sensors and proxies never collide.
    const JPH::BroadPhaseLayerFilter* broad_phase_filter = nullptr;
    const JPH::ObjectLayerFilter* object_layer_filter = nullptr;
    const JPH::BodyFilter* body_filter = nullptr;

    /// Called for each body near a character, on the thread that steps. Without it, a body's id is its
    /// `JPH::BodyID::GetIndexAndSequenceNumber`, which depends on the order in which bodies were made.
    std::function<BodyTraits(const JPH::Body&)> describe{};

    /// For speed: a `JPH::BroadPhaseLayer` of static bodies that characters may remember between ticks. Call
    /// `shapes_changed` after you add, remove or change one of them. Without it, such changes are noticed.
    std::optional<std::uint8_t> scenery_layer{};

    /// Turn it off if no thread changes bodies while characters step. Threads then contend less.
    bool lock_bodies = true;

    /// The surface of one part of a body, on top of the body's own. `part` is a shape with no children, and `material`
    /// that of its triangle, or its own. With this, shapes outside scenery are fetched on every step.
    std::function<Surface(const JPH::Shape& part, const JPH::PhysicsMaterial& material)> surface_of{};

    /// Says which sensors are volumes, and of what. The three filters do not apply to them.
    std::function<std::optional<VolumeTraits>(const JPH::Body& sensor)> volume_of{};
};

/// A `World` on the game's own physics system, which must outlive it. It answers for the bodies' present poses.
class JoltWorld : public World {
public:
    /// Stops the program with a message if `jolt_build_matches` is false.
    explicit JoltWorld(JPH::PhysicsSystem& physics, JoltWorldOptions options = {});
    ~JoltWorld() override;

    void gather(const Query& query, const Bounds& region, Gatherer& gatherer) const override;
    void gather_scenery(const Bounds& region, Gatherer& gatherer) const override;
    void gather_volumes(const Query& query, const Bounds& region, Gatherer& gatherer) const override;
    [[nodiscard]] std::optional<Hit> cast_ray(const Query& query, const DVec3& origin, const Vec3& path) const override;

    /// Applies a step's impulses and wakes their bodies. Call it once all characters have stepped.
    void apply(std::span<const Impulse> impulses);

private:
    friend class JoltBodies;

    JPH::PhysicsSystem* physics_;
    JoltWorldOptions options_;
    std::shared_ptr<detail::ShapeRegistry> shapes_;
};

/// Whether Gambol was compiled with the same Jolt version and defines as the Jolt library in use.
bool jolt_build_matches();

} // namespace gambol
