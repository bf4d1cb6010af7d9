#pragma once

#include "world/box_tree.hpp"

#include <gambol/world/triangle_world.hpp>

namespace gambol::detail {

/// Names the first thing that is wrong.
Status check(const TriangleMesh& mesh);
Status check(const MeshPlacement& placement, bool moves);

/// The nearest hit of a ray so far. A tie goes the same way in whatever order the hits are offered.
struct RaySearch {
    Segment segment; ///< In the world. Its reach ends at `hit`.
    std::optional<Hit> hit{};

    void offer(double fraction, const Vec3& normal, const Body& body, const Surface& part = {});
};

/// One mesh of a `TriangleWorld`.
class MeshBody {
public:
    /// `mesh` has passed `check`.
    MeshBody(const TriangleMesh& mesh, std::uint64_t shape_version);

    void place(const MeshPlacement& placement);

    [[nodiscard]] bool moves() const { return body_.kind == BodyKind::kinematic; }
    /// In the world.
    [[nodiscard]] const Bounds& bounds() const { return bounds_; }

    /// See `Query::dt`.
    void gather(const Bounds& region, Gatherer& gatherer, float dt = 0) const;
    void cast_ray(const CollisionFilter& filter, RaySearch& search) const;

private:
    Body body_;
    DQuat rotation_{};
    Bounds own_bounds_;
    Bounds bounds_;
    std::vector<Triangle> triangles_; ///< In the tree's order. A convex solid's face outward.
    std::vector<Surface> surfaces_;   ///< Likewise, or none.
    BoxTree tree_;
    bool convex_;
};

} // namespace gambol::detail
