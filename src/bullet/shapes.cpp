#include "bullet/shapes.hpp"

#include "bullet/convex.hpp"

#include <gambol/math/fixed_list.hpp>
#include <gambol/math/rotation.hpp>

#include <BulletCollision/CollisionShapes/btCompoundShape.h>
#include <BulletCollision/CollisionShapes/btStaticPlaneShape.h>
#include <BulletCollision/Gimpact/btGImpactShape.h>
#include <BulletSoftBody/btSoftBody.h>

#include <algorithm>
#include <utility>

namespace gambol::detail {
namespace {

/// Where shapes go.
struct Sink {
    Gatherer& gatherer;
    const PartSurfaces& surface_of;
};

void gather_shape(const btCollisionShape& shape, const ShapePlace& place, const Bounds& region, const Sink& sink);

/// Passes triangles on in batches.
class Sheets final : public btTriangleCallback {
public:
    Sheets(const btCollisionShape& shape, const ShapePlace& place, const Sink& sink)
        : shape_(shape), place_(place), gatherer_(sink.gatherer), surface_of_(sink.surface_of) {}
    Sheets(const Sheets&) = delete;
    Sheets& operator=(const Sheets&) = delete;
    ~Sheets() override { gatherer_.add_triangles(batch_); }

    void processTriangle(btVector3* corners, int part, int index) override {
        const std::optional<Surface> surface =
            surface_of_ ? std::optional(surface_of_(shape_, part, index)) : std::nullopt;
        if (batch_.full() || surface != surface_) {
            gatherer_.add_triangles(batch_);
            batch_.clear();
        }
        if (std::exchange(surface_, surface) != surface) {
            gatherer_.set_surface(*surface);
        }
        batch_.push_back({placed(corners[0]), placed(corners[1]), placed(corners[2])});
    }

private:
    [[nodiscard]] Vec3 placed(const btVector3& corner) const {
        return in_place_ ? Vec3(from_bullet(corner)) : place_(from_bullet(corner));
    }

    const btCollisionShape& shape_;
    const ShapePlace& place_;
    Gatherer& gatherer_;
    const PartSurfaces& surface_of_;
    std::optional<Surface> surface_;
    bool in_place_ = place_.position == DVec3(0) && place_.rotation == DQuat(no_rotation);
    FixedList<Triangle, 64> batch_;
};

/// All behind a plane is solid. It is tiled with boxes, which are the same wherever they are asked for from.
void add_plane(const btStaticPlaneShape& plane, const ShapePlace& place, const Bounds& region, Gatherer& gatherer) {
    constexpr double tile = 256;       // Metres.
    constexpr double most_tiles = 256; // Along each side of a region.
    constexpr double last_tile = 1e9;
    const DVec3 normal = from_bullet(plane.getPlaneNormal());
    const ShapePlace top{place.position + place.rotation * (normal * static_cast<double>(plane.getPlaneConstant())),
                         place.rotation * glm::normalize(DQuat(turn_between({0, 1, 0}, Vec3(normal), {1, 0, 0})))};
    const Bounds own = top.localise(region);
    if (own.min.y > 0 || own.max.y < -tile) {
        return;
    }
    const DVec3 middle = glm::clamp((own.min + own.max) / (2 * tile), -last_tile, last_tile);
    const glm::ivec3 first(glm::round(glm::clamp(own.min / tile, middle - most_tiles / 2, middle)));
    const glm::ivec3 last(glm::round(glm::clamp(own.max / tile, middle, middle + most_tiles / 2)));
    for (int x = first.x; x <= last.x; ++x) {
        for (int z = first.z; z <= last.z; ++z) {
            gatherer.add_box(top(DVec3(x, -0.5, z) * tile), Quat(top.rotation), Vec3(tile / 2));
        }
    }
}

void add_compound(const btCompoundShape& compound, const ShapePlace& place, const Bounds& region, const Sink& sink) {
    const auto add_child = [&](int index) {
        gather_shape(*compound.getChildShape(index), place.child(compound.getChildTransform(index)), region, sink);
    };
    const btDbvt* tree = compound.getDynamicAabbTree();
    if (tree == nullptr) {
        for (int index = 0; index < compound.getNumChildShapes(); ++index) {
            add_child(index);
        }
        return;
    }
    struct Children final : btDbvt::ICollide {
        explicit Children(decltype(add_child)& action) : add(action) {}
        using ICollide::Process;
        // NOLINTNEXTLINE(modernize-use-override): it is not virtual where Bullet passes policies as templates.
        void Process(const btDbvtNode* leaf) { add(leaf->dataAsInt); }
        decltype(add_child)& add;
    } children(add_child);
    const Bounds own = place.localise(region);
    tree->collideTV(tree->m_root, btDbvtVolume::FromMM(to_bullet(own.min), to_bullet(own.max)), children);
}

/// The part's own query counts locks in the shape, which threads would race for. This counts them in a copy.
void add_gimpact_part(const btCollisionShape& whole, const btGImpactMeshShapePart& part, const ShapePlace& place,
                      const Bounds& region, const Sink& sink) {
    using Reader = btGImpactMeshShapePart::TrimeshPrimitiveManager;
    Reader reader(*static_cast<const Reader*>(part.getPrimitiveManager()));
    reader.lock();
    const Bounds own = place.localise(region);
    btAABB wanted;
    wanted.m_min = to_bullet(own.min);
    wanted.m_max = to_bullet(own.max);
    const btGImpactBoxSet& tree = *part.getBoxSet();
    Sheets sheets(whole, place, sink);
    for (int node = 0; node < tree.getNodeCount();) {
        btAABB box;
        tree.getNodeBound(node, box);
        const bool touches = box.has_collision(wanted);
        if (touches && tree.isLeafNode(node)) {
            btPrimitiveTriangle triangle;
            reader.get_primitive_triangle(tree.getNodeData(node), triangle);
            sheets.processTriangle(triangle.m_vertices, part.getPart(), tree.getNodeData(node));
        }
        node += touches || tree.isLeafNode(node) ? 1 : tree.getEscapeNodeIndex(node);
    }
    reader.unlock();
}

void add_gimpact(const btGImpactShapeInterface& shape, const ShapePlace& place, const Bounds& region,
                 const Sink& sink) {
    if (shape.getGImpactShapeType() == CONST_GIMPACT_TRIMESH_SHAPE_PART) {
        add_gimpact_part(shape, static_cast<const btGImpactMeshShapePart&>(shape), place, region, sink);
    } else if (shape.getGImpactShapeType() == CONST_GIMPACT_TRIMESH_SHAPE) {
        const auto& mesh = static_cast<const btGImpactMeshShape&>(shape);
        for (int part = 0; part < mesh.getMeshPartCount(); ++part) {
            add_gimpact_part(shape, *mesh.getMeshPart(part), place, region, sink);
        }
    } else {
        for (int child = 0; child < shape.getNumChildShapes(); ++child) {
            gather_shape(*shape.getChildShape(child),
                         shape.childrenHasTransform() ? place.child(shape.getChildTransform(child)) : place, region,
                         sink);
        }
    }
}

void gather_shape(const btCollisionShape& shape, const ShapePlace& place, const Bounds& region, const Sink& sink) {
    if (sink.surface_of && (shape.isConvex() || shape.getShapeType() == STATIC_PLANE_PROXYTYPE)) {
        sink.gatherer.set_surface(sink.surface_of(shape, -1, -1));
    }
    if (shape.isConvex()) {
        gather_convex(static_cast<const btConvexShape&>(shape), place, sink.gatherer);
    } else if (shape.isCompound()) {
        add_compound(static_cast<const btCompoundShape&>(shape), place, region, sink);
    } else if (shape.getShapeType() == STATIC_PLANE_PROXYTYPE) {
        add_plane(static_cast<const btStaticPlaneShape&>(shape), place, region, sink.gatherer);
    } else if (shape.getShapeType() == GIMPACT_SHAPE_PROXYTYPE) {
        add_gimpact(static_cast<const btGImpactShapeInterface&>(shape), place, region, sink);
    } else if (shape.isConcave()) {
        const Bounds own = place.localise(region);
        Sheets sheets(shape, place, sink);
        static_cast<const btConcaveShape&>(shape).processAllTriangles(&sheets, to_bullet(own.min), to_bullet(own.max));
    }
}

/// Its nodes are in world space.
void add_soft_body(const btSoftBody& body, const ShapePlace& own, const Sink& sink) {
    const ShapePlace place = own.child(body.getWorldTransform().inverse());
    Sheets sheets(*body.getCollisionShape(), place, sink);
    for (int index = 0; index < body.m_faces.size(); ++index) {
        const auto& nodes = body.m_faces[index].m_n;
        std::array<btVector3, 3> corners{nodes[0]->m_x, nodes[1]->m_x, nodes[2]->m_x};
        sheets.processTriangle(corners.data(), 0, index);
    }
}

} // namespace

void gather_shapes(const btCollisionObject& object, const ShapePlace& place, const Bounds& region,
                   const PartSurfaces& surface_of, Gatherer& gatherer) {
    if (const btSoftBody* soft = btSoftBody::upcast(&object)) {
        add_soft_body(*soft, place, {gatherer, surface_of});
    } else {
        gather_shape(*object.getCollisionShape(), place, region, {gatherer, surface_of});
    }
}

} // namespace gambol::detail
