#pragma once

#include <gambol/world/body_traits.hpp>
#include <gambol/world/world.hpp>

#include <functional>
#include <span>

// NOLINTBEGIN(readability-identifier-naming)
class btCollisionObject;
class btCollisionShape;
class btCollisionWorld;
class btTransform;
// NOLINTEND(readability-identifier-naming)

namespace gambol {

struct BulletWorldOptions {
    // Characters collide with what an object of this group and mask would. Objects without contact response, and
    // proxies, never collide.
    int collision_group = -1;
    int collision_mask = -1;

    /// Called for each object near a character, on the thread that steps. Without it, an object's id is the
    /// `getUid` of its broadphase handle, which depends on the order in which objects were added.
    std::function<BodyTraits(const btCollisionObject&)> describe{};

    /// For speed: characters may remember the static objects of these collision groups between ticks. Call
    /// `shapes_changed` after you add, remove or change one of them. Without it, such changes are noticed.
    int scenery_groups = 0;

    /// For a game that moves an object's shapes about a new centre of mass, and the object the other way. Bullet keeps
    /// no trace of that, so riders would jump with the object. Return its world transform relative to the one that it
    /// would have without such moves, or null if there is no difference. Called on the thread that steps.
    std::function<const btTransform*(const btCollisionObject&)> recentering{};

    /// The surface of one part of an object, on top of the object's own. `part` is a shape with no children. For a
    /// triangle, the two numbers are those that Bullet gives a `btTriangleCallback`; otherwise they are -1. With this,
    /// shapes outside scenery are fetched on every step.
    std::function<Surface(const btCollisionShape& part, int mesh_part, int triangle)> surface_of{};

    /// Says which objects without contact response are volumes, and of what. The group and mask do not apply to them.
    std::function<std::optional<VolumeTraits>(const btCollisionObject& sensor)> volume_of{};
};

/// A `World` on the game's own collision or dynamics world, which must outlive it. It answers for the objects' present
/// poses. Bullet has no locks, so no thread may change that world while characters step.
class BulletWorld : public World {
public:
    explicit BulletWorld(btCollisionWorld& physics, BulletWorldOptions options = {});
    ~BulletWorld() override;

    void gather(const Query& query, const Bounds& region, Gatherer& gatherer) const override;
    void gather_scenery(const Bounds& region, Gatherer& gatherer) const override;
    void gather_volumes(const Query& query, const Bounds& region, Gatherer& gatherer) const override;
    [[nodiscard]] std::optional<Hit> cast_ray(const Query& query, const DVec3& origin, const Vec3& path) const override;

    /// Applies a step's impulses and wakes their bodies. Call it once all characters have stepped.
    void apply(std::span<const Impulse> impulses);

private:
    btCollisionWorld* physics_;
    BulletWorldOptions options_;
};

} // namespace gambol
