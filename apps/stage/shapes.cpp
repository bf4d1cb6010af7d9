#include "stage/shapes.hpp"

#include "stage/stage.hpp"

#include <Jolt/Physics/Collision/Shape/BoxShape.h>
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
/// A mesh is moved toward its own origin by a multiple of this many metres, which floats subtract exactly.
constexpr float recentring_step = 128;

using Triangles = std::span<JPH::Triangle>;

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

void add_pieces(Triangles triangles, int splits_left, JPH::StaticCompoundShapeSettings& pieces) {
    const JPH::Vec3 size = bounds_of(triangles).GetSize();
    if (size.ReduceMax() > widest_piece && splits_left > 0 && triangles.size() > 2) {
        const int axis = size.GetHighestComponentIndex();
        std::ranges::stable_sort(triangles, {}, [&](const JPH::Triangle& one) { return one.GetCentroid()[axis]; });
        add_pieces(triangles.first(triangles.size() / 2), splits_left - 1, pieces);
        add_pieces(triangles.subspan(triangles.size() / 2), splits_left - 1, pieces);
        return;
    }
    // This constructor drops repeated triangles and those without area.
    const JPH::MeshShapeSettings settings(JPH::TriangleList(triangles.data(), triangles.data() + triangles.size()));
    if (!settings.mIndexedTriangles.empty()) {
        pieces.AddShape(JPH::Vec3::sZero(), JPH::Quat::sIdentity(), create(settings));
    }
}

PlacedShape shape_of(const Mesh& mesh) {
    JPH::AABox bounds;
    for (const Vec3& vertex : mesh.vertices) {
        bounds.Encapsulate(to_jolt(vertex));
    }
    const Vec3 origin = glm::trunc(Vec3(from_jolt(bounds.GetCenter())) / recentring_step) * recentring_step;
    std::vector<JPH::Triangle> triangles;
    triangles.reserve(mesh.triangles.size());
    for (const auto& [a, b, c] : mesh.triangles) {
        triangles.emplace_back(to_jolt(mesh.vertices[a] - origin), to_jolt(mesh.vertices[b] - origin),
                               to_jolt(mesh.vertices[c] - origin));
    }
    JPH::StaticCompoundShapeSettings pieces;
    if (!triangles.empty()) {
        add_pieces(triangles, most_splits, pieces);
    }
    // Jolt hands back a lone piece as itself.
    return {pieces.mSubShapes.empty() ? create(JPH::EmptyShapeSettings()) : create(pieces), DVec3(origin)};
}

} // namespace

Mesh mesh_of(const HeightfieldShape& field) {
    Mesh mesh;
    const auto columns = static_cast<std::uint32_t>(field.columns);
    const auto rows = static_cast<std::uint32_t>(columns > 0 ? field.heights.size() / columns : 0);
    for (std::uint32_t row = 0; row < rows; ++row) {
        for (std::uint32_t column = 0; column < columns; ++column) {
            const std::uint32_t here = row * columns + column;
            mesh.vertices.emplace_back((column - (columns - 1) / 2.0) * field.cell.x, field.heights[here],
                                       (row - (rows - 1) / 2.0) * field.cell.y);
            if (row + 1 < rows && column + 1 < columns) {
                mesh.triangles.push_back({here, here + columns, here + columns + 1});
                mesh.triangles.push_back({here, here + columns + 1, here + 1});
            }
        }
    }
    return mesh;
}

PlacedShape ShapeMaker::operator()(const BoxShape& box) const {
    constexpr float sharp_edges = 0;
    return {new JPH::BoxShape(to_jolt(box.size / 2.0F), sharp_edges)};
}

PlacedShape ShapeMaker::operator()(const SphereShape& sphere) const {
    return {new JPH::SphereShape(sphere.radius)};
}

// Jolt's own heightfield is square and keeps 16 bits of height at best.
PlacedShape ShapeMaker::operator()(const HeightfieldShape& field) const {
    return shape_of(mesh_of(field));
}

PlacedShape ShapeMaker::operator()(const WaveSurface& surface) const {
    Mesh mesh = mesh_of(surface.ground);
    for (Vec3& vertex : mesh.vertices) {
        vertex.y = static_cast<float>(surface.height({vertex.x, vertex.z}, 0));
    }
    return shape_of(mesh);
}

PlacedShape ShapeMaker::operator()(const MeshShape& shape) {
    PlacedShape& made = meshes_[shape.mesh.get()];
    if (made.shape == nullptr) {
        made = shape.mesh ? shape_of(*shape.mesh) : shape_of({});
    }
    return made;
}

} // namespace gambol::app
