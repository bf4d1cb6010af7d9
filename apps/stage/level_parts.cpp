#include "stage/engine.hpp"

#include <limits>

namespace gambol::app {

Mesh mesh_of(const Heightfield& field) {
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

WaveSurface wave_surface_of(const Level& level, std::size_t index) {
    const LevelBody& body = level.bodies.at(index);
    return {.id = index,
            .ground = std::get<Heightfield>(body.shape),
            .waves = body.sand.value().waves,
            .shore = body.sand->shore,
            .position = body.position,
            .rotation = body.rotation,
            .surface = body.surface};
}

BodyKind kind_of(const LevelBody& body) {
    if (body.mass > 0) {
        return BodyKind::dynamic;
    }
    return body.moves() ? BodyKind::kinematic : BodyKind::fixed;
}

BodyTraits traits_of(const Level& level, std::size_t index) {
    const LevelBody& body = level.bodies[index];
    return {index, body.surface, body.has_carrying_waves() ? 0 : ~std::uint64_t{0}, body.effects};
}

bool has_surfaces_by_triangle(const Level& level) {
    return std::ranges::any_of(level.bodies, [](const LevelBody& body) {
        const auto* shape = std::get_if<MeshShape>(&body.shape);
        return shape != nullptr && shape->mesh && !shape->mesh->surfaces.empty();
    });
}

GravityField gravity_of(const Level& level) {
    return level.gravity_center ? gravity_toward(*level.gravity_center) : gravity_along(level.gravity_direction);
}

std::shared_ptr<const Mesh> triangles_of(const Level& level, std::size_t index) {
    const LevelBody& body = level.bodies[index];
    if (const auto* shape = std::get_if<MeshShape>(&body.shape)) {
        return shape->mesh ? shape->mesh : std::make_shared<Mesh>();
    }
    const auto* field = std::get_if<Heightfield>(&body.shape);
    if (field == nullptr) {
        return nullptr;
    }
    auto mesh = std::make_shared<Mesh>(mesh_of(*field));
    if (body.has_carrying_waves()) {
        const WaveSurface surface = wave_surface_of(level, index);
        for (Vec3& vertex : mesh->vertices) {
            vertex.y = static_cast<float>(surface.height({vertex.x, vertex.z}, 0));
        }
    }
    return mesh;
}

Vec3 recentring_of(const Mesh& mesh) {
    constexpr float step = 128; // Metres.
    Vec3 low(std::numeric_limits<float>::max());
    Vec3 high = -low;
    for (const Vec3& vertex : mesh.vertices) {
        low = glm::min(low, vertex);
        high = glm::max(high, vertex);
    }
    return glm::trunc((low + high) / 2.0F / step) * step;
}

} // namespace gambol::app
