#pragma once

#include <gambol/math/status.hpp>
#include <gambol/world/world.hpp>

#include <cstdint>
#include <memory>
#include <span>

namespace gambol {

/// Where a mesh is at the end of a tick, and how it moved over that tick.
struct MeshPlacement {
    DVec3 position{0};
    Quat rotation = no_rotation;
    Vec3 velocity{0}; ///< m/s. Only a mesh that `moves` has one.
    Vec3 spin{0};     ///< rad/s. Only a mesh that `moves` has one.
};

/// One body of a `TriangleWorld`.
struct TriangleMesh {
    BodyId id = 0;
    std::span<const Vec3> vertices{};         ///< In its own space.
    std::span<const std::uint32_t> indices{}; ///< Three for each triangle. Without any, the vertices go in threes.
    MeshPlacement placement{};
    Surface surface{};
    std::uint64_t groups = ~std::uint64_t{0}; ///< See `CollisionFilter`.
    /// The triangles, at most 512, are the whole surface of a convex solid. If not, they are sheets with no inside.
    bool convex = false;
    bool moves = false; ///< A platform, door or lift, which `TriangleWorld::place` moves.
    /// One for each triangle, on top of `surface`, or none. A convex solid has none.
    std::span<const Surface> surfaces{};
    BodyEffects effects{};
};

/// A world for a game with no physics engine. Meshes and their triangles are kept in trees; only the meshes that move
/// are looked through one by one. Nothing in it can be pushed. Do not change it while a character steps.
class TriangleWorld : public World {
public:
    TriangleWorld();
    ~TriangleWorld() override;

    /// Copies the triangles, which may be wound either way.
    Status add(const TriangleMesh& mesh);
    Status remove(BodyId id);
    /// For a mesh that `moves`. Call it before characters step, and once more when the mesh stops.
    Status place(BodyId id, const MeshPlacement& placement);

    void gather(const Query& query, const Bounds& region, Gatherer& gatherer) const override;
    void gather_scenery(const Bounds& region, Gatherer& gatherer) const override;
    [[nodiscard]] std::optional<Hit> cast_ray(const Query& query, const DVec3& origin, const Vec3& path) const override;

private:
    struct Meshes;
    std::unique_ptr<Meshes> meshes_;
};

} // namespace gambol
