#include "stage/jolt/shapes.hpp"

#include "stage/engine.hpp"

#include <Jolt/Physics/Collision/PhysicsMaterial.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/EmptyShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Collision/Shape/StaticCompoundShape.h>

#include <algorithm>
#include <stdexcept>

namespace gambol::app {
namespace {

/// Jolt keeps 21 bits for each coordinate of a mesh, so a piece this many metres across is exact to 0.07 mm.
constexpr float widest_piece = 256;
/// Bounds the number of pieces, and with it the bits that Jolt needs to name a triangle.
constexpr int most_splits = 12;

using Triangles = std::span<JPH::Triangle>;

struct SurfaceMaterial final : JPH::PhysicsMaterial {
    Surface surface{};
};

JPH::ShapeRefC create(const JPH::ShapeSettings& settings) {
    const JPH::Shape::ShapeResult result = settings.Create();
    if (result.HasError()) {
        throw std::runtime_error(std::string("Jolt cannot build a mesh of this level: ") + result.GetError().c_str());
    }
    return result.Get();
}

JPH::AABox bounds_of(Triangles triangles) {
    JPH::AABox bounds;
    for (const JPH::Triangle& triangle : triangles) {
        bounds.Encapsulate(triangle);
    }
    return bounds;
}

void add_pieces(Triangles triangles, const JPH::PhysicsMaterialList& materials, int splits_left,
                JPH::StaticCompoundShapeSettings& pieces) {
    const JPH::Vec3 size = bounds_of(triangles).GetSize();
    if (size.ReduceMax() > widest_piece && splits_left > 0 && triangles.size() > 2) {
        const int axis = size.GetHighestComponentIndex();
        std::ranges::stable_sort(triangles, {}, [&](const JPH::Triangle& one) { return one.GetCentroid()[axis]; });
        add_pieces(triangles.first(triangles.size() / 2), materials, splits_left - 1, pieces);
        add_pieces(triangles.subspan(triangles.size() / 2), materials, splits_left - 1, pieces);
        return;
    }
    // This constructor drops repeated triangles and those without area.
    const JPH::MeshShapeSettings settings(JPH::TriangleList(triangles.data(), triangles.data() + triangles.size()),
                                          materials);
    if (!settings.mIndexedTriangles.empty()) {
        pieces.AddShape(JPH::Vec3::sZero(), JPH::Quat::sIdentity(), create(settings));
    }
}

PlacedShape mesh_shape_of(const Mesh& mesh) {
    const Vec3 origin = recentring_of(mesh);
    std::vector<JPH::Triangle> triangles;
    triangles.reserve(mesh.triangles.size());
    std::vector<Surface> known;
    JPH::PhysicsMaterialList materials;
    for (const auto& [a, b, c] : mesh.triangles) {
        std::size_t material = 0;
        if (!mesh.surfaces.empty()) {
            const Surface& surface = mesh.surfaces.at(triangles.size());
            material = std::ranges::find(known, surface) - known.begin();
            if (material == known.size()) {
                auto* made = new SurfaceMaterial;
                made->surface = known.emplace_back(surface);
                materials.emplace_back(made);
            }
        }
        triangles.emplace_back(to_jolt(mesh.vertices[a] - origin), to_jolt(mesh.vertices[b] - origin),
                               to_jolt(mesh.vertices[c] - origin), static_cast<JPH::uint32>(material));
    }
    JPH::StaticCompoundShapeSettings pieces;
    if (!triangles.empty()) {
        add_pieces(triangles, materials, most_splits, pieces);
    }
    // Jolt hands back a lone piece as itself.
    return {pieces.mSubShapes.empty() ? create(JPH::EmptyShapeSettings()) : create(pieces), DVec3(origin)};
}

} // namespace

Surface surface_of_part(const JPH::Shape& /*part*/, const JPH::PhysicsMaterial& material) {
    return &material == JPH::PhysicsMaterial::sDefault ? Surface{}
                                                       : static_cast<const SurfaceMaterial&>(material).surface;
}

PlacedShape ShapeMaker::shape_of(const Level& level, std::size_t index) {
    if (const auto* box = std::get_if<BoxShape>(&level.bodies[index].shape)) {
        constexpr float sharp_edges = 0;
        return {new JPH::BoxShape(to_jolt(box->size / 2.0F), sharp_edges)};
    }
    if (const auto* sphere = std::get_if<SphereShape>(&level.bodies[index].shape)) {
        return {new JPH::SphereShape(sphere->radius)};
    }
    // A heightfield too is a mesh: Jolt's own is square, and keeps 16 bits of height at best.
    const std::shared_ptr<const Mesh> mesh = triangles_of(level, index);
    if (level.bodies[index].mass > 0) {
        JPH::Array<JPH::Vec3> points;
        for (const Vec3& vertex : mesh->vertices) {
            points.push_back(to_jolt(vertex));
        }
        return {create(JPH::ConvexHullShapeSettings(points, 0))};
    }
    PlacedShape& made = meshes_[mesh];
    if (made.shape == nullptr) {
        made = mesh_shape_of(*mesh);
    }
    return made;
}

} // namespace gambol::app
