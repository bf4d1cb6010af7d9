#include "io/scene/loose_shape.hpp"

#include "io/model/convex_hull.hpp"

#include <algorithm>

namespace gambol::io {

bool give_loose_shape(LevelBody& body, std::span<const Vec3> points) {
    Mesh hull = convex_hull(points);
    if (hull.triangles.empty()) {
        return false;
    }
    DVec3 moment(0);
    double volume = 0;
    const DVec3 apex(hull.vertices[0]);
    for (const auto& [a, b, c] : hull.triangles) {
        const glm::dmat3 edges(DVec3(hull.vertices[a]) - apex, DVec3(hull.vertices[b]) - apex,
                               DVec3(hull.vertices[c]) - apex);
        volume += glm::determinant(edges) / 6;
        moment += edges * DVec3(glm::determinant(edges) / 24);
    }
    const DVec3 center = apex + moment / volume;
    body.position += DQuat(body.rotation) * center;
    Vec3 half(0);
    double radius = 0;
    for (Vec3& vertex : hull.vertices) {
        vertex = Vec3(DVec3(vertex) - center);
        half = glm::max(half, glm::abs(vertex));
        radius = std::max<double>(radius, glm::length(vertex));
    }
    // A modelling tool's usual ball fills 98% of its sphere, and one of 320 faces 96%.
    if (volume > 0.999 * 8 * half.x * half.y * half.z) {
        body.shape = BoxShape{2.0F * half};
    } else if (volume > 0.95 * 4 / 3 * std::numbers::pi * radius * radius * radius) {
        body.shape = SphereShape{static_cast<float>(radius)};
    } else {
        body.shape = MeshShape{std::make_shared<const Mesh>(std::move(hull))};
    }
    return true;
}

} // namespace gambol::io
