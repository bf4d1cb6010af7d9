#include "bullet/convex.hpp"

#include "math/hashing.hpp"
#include "world/lathe.hpp"
#include "world/wrap.hpp"

#include <BulletCollision/CollisionShapes/btBoxShape.h>
#include <BulletCollision/CollisionShapes/btCapsuleShape.h>
#include <BulletCollision/CollisionShapes/btConeShape.h>
#include <BulletCollision/CollisionShapes/btConvex2dShape.h>
#include <BulletCollision/CollisionShapes/btConvexPointCloudShape.h>
#include <BulletCollision/CollisionShapes/btConvexTriangleMeshShape.h>
#include <BulletCollision/CollisionShapes/btCylinderShape.h>
#include <BulletCollision/CollisionShapes/btMinkowskiSumShape.h>
#include <BulletCollision/CollisionShapes/btMultiSphereShape.h>
#include <BulletCollision/CollisionShapes/btSphereShape.h>
#include <BulletCollision/CollisionShapes/btStridingMeshInterface.h>
#include <BulletCollision/CollisionShapes/btUniformScalingShape.h>

#include <unordered_map>

namespace gambol::detail {
namespace {

template <std::size_t Count>
void add_round(const std::array<Rim, Count>& rims, int axis, const ShapePlace& place, Gatherer& gatherer) {
    const auto about_axis = [&](const Vec3& point) {
        DVec3 turned(0);
        turned[(axis + 2) % 3] = point.x;
        turned[axis] = point.y;
        turned[(axis + 1) % 3] = point.z;
        return place(turned);
    };
    add_lathe(rims, place.length(1), about_axis, gatherer);
}

void add_cylinder(const btCylinderShape& cylinder, const ShapePlace& place, Gatherer& gatherer) {
    const int axis = cylinder.getUpAxis();
    const auto half = static_cast<float>(std::abs(cylinder.getHalfExtentsWithMargin()[axis]));
    const auto radius = static_cast<float>(std::abs(cylinder.getRadius()));
    add_round(std::array<Rim, 2>{{{-half, radius}, {half, radius}}}, axis, place, gatherer);
}

void add_cone(const btConeShape& cone, const ShapePlace& place, Gatherer& gatherer) {
    const auto half = static_cast<float>(cone.getHeight() / 2);
    const auto radius = static_cast<float>(cone.getRadius());
    const auto margin = static_cast<float>(cone.getMargin());
    if (margin <= 0) {
        add_round(std::array<Rim, 2>{{{-half, radius}, {half, 0}}}, cone.getConeUpIndex(), place, gatherer);
        return;
    }
    const Vec2 out = direction_or(Vec2(2 * half, radius), Vec2(1, 0)) * margin;
    const std::array<Rim, 4> rims{
        {{-half - margin, radius}, {out.y - half, radius + out.x}, {half + out.y, out.x}, {half + margin, 0}}};
    add_round(rims, cone.getConeUpIndex(), place, gatherer);
}

/// One sphere, or two alike, are how games often make a ball or a capsule.
bool add_as_capsule(const btMultiSphereShape& spheres, const ShapePlace& place, Gatherer& gatherer) {
    const int last = spheres.getSphereCount() - 1;
    const btVector3& scale = spheres.getLocalScaling();
    if (last < 0 || last > 1 || spheres.getSphereRadius(0) != spheres.getSphereRadius(last) || scale.x() != scale.y() ||
        scale.x() != scale.z()) {
        return false;
    }
    gatherer.add_capsule(place(from_bullet(spheres.getSpherePosition(0) * scale)),
                         place(from_bullet(spheres.getSpherePosition(last) * scale)),
                         place.length(spheres.getSphereRadius(0) * scale.x()));
    return true;
}

/// Under an uneven scale each is an ellipsoid, of which Bullet gives a point but not the furthest.
Vec3 furthest_of_spheres(const btMultiSphereShape& spheres, const DVec3& direction) {
    const DVec3 scale = from_bullet(spheres.getLocalScaling());
    const DVec3 unscaled = direction_or(direction * scale, direction);
    std::optional<DVec3> furthest;
    for (int index = 0; index < spheres.getSphereCount(); ++index) {
        const double radius = spheres.getSphereRadius(index);
        const DVec3 point = (from_bullet(spheres.getSpherePosition(index)) + unscaled * radius) * scale;
        furthest = furthest && glm::dot(*furthest - point, direction) >= 0 ? furthest : point;
    }
    return {furthest.value_or(DVec3(0))};
}

Vec3 furthest_of(const btConvexShape& shape, const DVec3& direction) {
    if (shape.getShapeType() == MULTI_SPHERE_SHAPE_PROXYTYPE) {
        return furthest_of_spheres(static_cast<const btMultiSphereShape&>(shape), direction);
    }
    const DVec3 core = from_bullet(shape.localGetSupportingVertexWithoutMargin(to_bullet(direction)));
    return Vec3(core + direction * static_cast<double>(shape.getMargin()));
}

/// Calls `take` with each corner of a polyhedron. Other shapes have none.
template <class Take> void for_each_corner(const btConvexShape& shape, Take take) {
    if (shape.getShapeType() == CONVEX_POINT_CLOUD_SHAPE_PROXYTYPE) {
        const auto& cloud = static_cast<const btConvexPointCloudShape&>(shape);
        for (int index = 0; index < cloud.getNumPoints(); ++index) {
            take(Vec3(from_bullet(cloud.getScaledPoint(index))));
        }
    } else if (shape.isPolyhedral() || shape.getShapeType() == BOX_2D_SHAPE_PROXYTYPE) {
        const auto& polyhedron = static_cast<const btPolyhedralConvexShape&>(shape);
        for (int index = 0; index < polyhedron.getNumVertices(); ++index) {
            btVector3 corner;
            polyhedron.getVertex(index, corner);
            take(Vec3(from_bullet(corner)));
        }
    }
}

/// Moves each face out by the margin. The edges between become bevels, where Bullet's are round.
std::vector<Triangle> with_margin(const std::vector<Triangle>& core, double margin) {
    const bool flat = std::ranges::none_of(
        core, [&](const Triangle& face) { return glm::dot(normal_of(face), normal_of(core.front())) < 0; });
    std::vector<Vec3> points;
    for (const Triangle& face : core) {
        const DVec3 out = normal_of(face) * margin;
        for (const Vec3& corner : face) {
            points.emplace_back(DVec3(corner) + out);
            if (flat) {
                points.emplace_back(DVec3(corner) - out);
            }
        }
    }
    return wrap(points);
}

std::vector<Triangle> surface_of(const btConvexShape& shape) {
    std::vector<Vec3> corners;
    for_each_corner(shape, [&](const Vec3& corner) { corners.push_back(corner); });
    if (corners.empty() && shape.getShapeType() == CONVEX_HULL_SHAPE_PROXYTYPE) {
        return {};
    }
    if (const std::vector<Triangle> core = wrap(corners); !core.empty()) {
        return shape.getMargin() > 0 ? with_margin(core, shape.getMargin()) : core;
    }
    return wrap([&](const DVec3& direction) { return furthest_of(shape, direction); }, curve_tolerance);
}

std::uint64_t mix_triangles(std::uint64_t first, const btStridingMeshInterface& mesh) {
    struct Mixer final : btInternalTriangleIndexCallback {
        void internalProcessTriangleIndex(btVector3* corners, int /*part*/, int /*index*/) override {
            hash =
                mix_bytes(hash, std::array{from_bullet(corners[0]), from_bullet(corners[1]), from_bullet(corners[2])});
        }
        std::uint64_t hash = 0;
    } mixer;
    mixer.hash = first;
    const btVector3 everywhere(BT_LARGE_FLOAT, BT_LARGE_FLOAT, BT_LARGE_FLOAT);
    mesh.InternalProcessAllTriangles(&mixer, -everywhere, everywhere);
    return mixer.hash;
}

/// For a polyhedron, or a shape of which nothing is known.
std::uint64_t mix_outline(std::uint64_t hash, const btConvexShape& shape) {
    bool has_corners = false;
    for_each_corner(shape, [&](const Vec3& corner) {
        hash = mix_bytes(hash, corner);
        has_corners = true;
    });
    if (has_corners) {
        return hash;
    }
    // All that a curved shape shows of itself is how far it reaches.
    hash = mix_hash(hash, reinterpret_cast<std::uintptr_t>(&shape));
    for (int index = 0; index < 27; ++index) {
        const DVec3 direction(glm::ivec3(index % 3, index / 3 % 3, index / 9) - 1);
        hash = mix_bytes(hash, furthest_of(shape, direction_or(direction, DVec3(1, 0, 0))));
    }
    return hash;
}

/// Bullet keeps no faces for such shapes, and finding them is slow. Each thread remembers its own, so none waits.
void add_wrapped(const btConvexShape& shape, const ShapePlace& place, Gatherer& gatherer) {
    constexpr std::size_t most_triangles = 250'000; // 9 MB.
    thread_local std::unordered_map<std::uint64_t, std::vector<Triangle>> surfaces;
    thread_local std::size_t triangle_count = 0;
    thread_local std::vector<Triangle> placed;
    if (triangle_count > most_triangles) {
        surfaces.clear();
        triangle_count = 0;
    }
    const auto [entry, is_new] = surfaces.try_emplace(fingerprint_of(shape));
    if (is_new) {
        entry->second = surface_of(shape);
        triangle_count += entry->second.size() + 1;
    }
    placed.clear();
    for (const auto& [a, b, c] : entry->second) {
        placed.push_back({place(a), place(b), place(c)});
    }
    gatherer.add_hull(placed);
}

} // namespace

std::uint64_t fingerprint_of(const btConvexShape& shape) {
    std::uint64_t hash = mix_bytes(mix_hash(0, shape.getShapeType()), shape.getMargin());
    const auto mix = [&](const auto&... values) { return ((hash = mix_bytes(hash, values)), ...); };
    switch (shape.getShapeType()) {
    case BOX_SHAPE_PROXYTYPE:
        return mix(from_bullet(static_cast<const btBoxShape&>(shape).getHalfExtentsWithoutMargin()));
    case SPHERE_SHAPE_PROXYTYPE:
        return mix(static_cast<const btSphereShape&>(shape).getRadius());
    case CAPSULE_SHAPE_PROXYTYPE: {
        const auto& capsule = static_cast<const btCapsuleShape&>(shape);
        return mix(capsule.getUpAxis(), capsule.getHalfHeight(), capsule.getRadius());
    }
    case CYLINDER_SHAPE_PROXYTYPE: {
        const auto& cylinder = static_cast<const btCylinderShape&>(shape);
        return mix(cylinder.getUpAxis(), from_bullet(cylinder.getHalfExtentsWithoutMargin()));
    }
    case CONE_SHAPE_PROXYTYPE: {
        const auto& cone = static_cast<const btConeShape&>(shape);
        return mix(cone.getConeUpIndex(), cone.getHeight(), cone.getRadius());
    }
    case UNIFORM_SCALING_SHAPE_PROXYTYPE: {
        const auto& scaled = static_cast<const btUniformScalingShape&>(shape);
        return mix(scaled.getUniformScalingFactor(), fingerprint_of(*scaled.getChildShape()));
    }
    case MULTI_SPHERE_SHAPE_PROXYTYPE: {
        const auto& spheres = static_cast<const btMultiSphereShape&>(shape);
        for (int index = 0; index < spheres.getSphereCount(); ++index) {
            mix(from_bullet(spheres.getSpherePosition(index)), spheres.getSphereRadius(index));
        }
        return mix(from_bullet(spheres.getLocalScaling()));
    }
    case MINKOWSKI_DIFFERENCE_SHAPE_PROXYTYPE: {
        const auto& sum = static_cast<const btMinkowskiSumShape&>(shape);
        hash = mix_transform(mix_transform(hash, sum.getTransformA()), sum.GetTransformB());
        return mix(fingerprint_of(*sum.getShapeA()), fingerprint_of(*sum.getShapeB()));
    }
    case CONVEX_2D_SHAPE_PROXYTYPE:
        return mix(fingerprint_of(*static_cast<const btConvex2dShape&>(shape).getChildShape()));
    case CONVEX_TRIANGLEMESH_SHAPE_PROXYTYPE:
        return mix_triangles(hash, *static_cast<const btConvexTriangleMeshShape&>(shape).getMeshInterface());
    default:
        return mix_outline(hash, shape);
    }
}

void gather_convex(const btConvexShape& shape, const ShapePlace& place, Gatherer& gatherer) {
    const Vec3 center(place.position);
    switch (shape.getShapeType()) {
    case BOX_SHAPE_PROXYTYPE: {
        const DVec3 half = from_bullet(static_cast<const btBoxShape&>(shape).getHalfExtentsWithMargin());
        gatherer.add_box(center, Quat(place.rotation), Vec3(glm::abs(half * place.scale)));
        break;
    }
    case SPHERE_SHAPE_PROXYTYPE:
        gatherer.add_capsule(center, center, place.length(static_cast<const btSphereShape&>(shape).getRadius()));
        break;
    case CAPSULE_SHAPE_PROXYTYPE: {
        const auto& capsule = static_cast<const btCapsuleShape&>(shape);
        DVec3 end(0);
        end[capsule.getUpAxis()] = capsule.getHalfHeight();
        gatherer.add_capsule(place(-end), place(end), place.length(capsule.getRadius()));
        break;
    }
    case CYLINDER_SHAPE_PROXYTYPE:
        add_cylinder(static_cast<const btCylinderShape&>(shape), place, gatherer);
        break;
    case CONE_SHAPE_PROXYTYPE:
        add_cone(static_cast<const btConeShape&>(shape), place, gatherer);
        break;
    case UNIFORM_SCALING_SHAPE_PROXYTYPE: {
        const auto& scaled = static_cast<const btUniformScalingShape&>(shape);
        gather_convex(*scaled.getChildShape(),
                      {place.position, place.rotation, place.scale * scaled.getUniformScalingFactor()}, gatherer);
        break;
    }
    case MULTI_SPHERE_SHAPE_PROXYTYPE:
        if (add_as_capsule(static_cast<const btMultiSphereShape&>(shape), place, gatherer)) {
            break;
        }
        [[fallthrough]];
    default:
        add_wrapped(shape, place, gatherer);
    }
}

} // namespace gambol::detail
