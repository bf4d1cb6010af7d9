#include "world/wrap.hpp"

#include <algorithm>
#include <utility>

namespace gambol::detail {
namespace {

constexpr int most_corners = 1024;

using Edge = std::pair<Vec3, Vec3>;

struct Face {
    Triangle corners;
    DVec3 normal;
    Vec3 furthest; ///< The shape's, along the normal.

    [[nodiscard]] double height_of(const Vec3& point) const {
        return glm::dot(normal, DVec3(point) - DVec3(corners[0]));
    }
    [[nodiscard]] double shortfall() const { return height_of(furthest); }
};

Face face_of(const Triangle& corners, const Support& support) {
    const DVec3 normal = normal_of(corners);
    return {corners, normal, normal == DVec3(0) ? corners[0] : support(normal)};
}

/// Three points of the shape that lie far apart.
Triangle first_triangle(const Support& support) {
    constexpr std::array<DVec3, 6> axes{{{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}}};
    const Vec3 start = support(axes[0]);
    const auto furthest = [&](const DVec3& line) {
        std::pair<double, Vec3> best{0, start};
        for (const DVec3& axis : axes) {
            const Vec3 point = support(direction_or(flatten(axis, line), axis));
            if (const double away = glm::length(flatten(DVec3(point) - DVec3(start), line)); away > best.first) {
                best = {away, point};
            }
        }
        return best.second;
    };
    const Vec3 end = furthest(DVec3(0));
    return {start, end, furthest(direction_or(DVec3(end) - DVec3(start), DVec3(0)))};
}

/// Grows a triangle within its plane, edge by edge.
std::vector<Triangle> wrap_flat(const Face& first, const Support& support, double tolerance) {
    const auto [a, b, c] = first.corners;
    std::vector<Triangle> faces{first.corners};
    std::vector<Edge> edges{{a, b}, {b, c}, {c, a}};
    for (std::size_t next = 0; next < edges.size() && faces.size() < most_corners; ++next) {
        const auto [from, to] = edges[next];
        const DVec3 outward = glm::normalize(glm::cross(DVec3(to) - DVec3(from), first.normal));
        if (const Vec3 point = support(outward); glm::dot(outward, DVec3(point) - DVec3(from)) > tolerance) {
            faces.push_back({from, point, to});
            edges.insert(edges.end(), {{from, point}, {point, to}});
        }
    }
    return faces;
}

/// Replaces the faces that `point` is above with a cone from it to their outline.
void add_corner(const Vec3& point, const Support& support, std::vector<Face>& faces) {
    constexpr double coplanar = 1e-10; // Metres.
    std::vector<Edge> outline;
    std::erase_if(faces, [&](const Face& face) {
        if (face.height_of(point) <= coplanar) {
            return false;
        }
        for (std::size_t corner = 0; corner < 3; ++corner) {
            const Edge edge{face.corners[corner], face.corners[(corner + 1) % 3]};
            if (std::erase(outline, Edge{edge.second, edge.first}) == 0) {
                outline.push_back(edge);
            }
        }
        return true;
    });
    for (const auto& [from, to] : outline) {
        faces.push_back(face_of({from, to, point}, support));
    }
}

} // namespace

DVec3 normal_of(const Triangle& face) {
    const DVec3 across = glm::cross(DVec3(face[1]) - DVec3(face[0]), DVec3(face[2]) - DVec3(face[0]));
    const double area = glm::length(across);
    return area > 0 ? across / area : DVec3(0);
}

std::vector<Triangle> wrap(const Support& support, double tolerance) {
    const auto [a, b, c] = first_triangle(support);
    if (!(glm::length(glm::cross(b - a, c - a)) > tolerance * glm::distance(a, b))) {
        return {};
    }
    std::vector<Face> faces{face_of({a, b, c}, support), face_of({a, c, b}, support)};
    for (int corners = 3; corners < most_corners; ++corners) {
        const Face worst = std::ranges::max(faces, {}, &Face::shortfall);
        if (!(worst.shortfall() > tolerance)) {
            break;
        }
        add_corner(worst.furthest, support, faces);
    }
    if (faces.size() == 2) {
        return wrap_flat(faces.front(), support, tolerance);
    }
    std::vector<Triangle> surface(faces.size());
    std::ranges::transform(faces, surface.begin(), &Face::corners);
    return surface;
}

std::vector<Triangle> wrap(std::span<const Vec3> points) {
    if (points.empty()) {
        return {};
    }
    double size = 0;
    for (const Vec3& point : points) {
        size = std::max(size, glm::distance(DVec3(point), DVec3(points[0])));
    }
    // Of the points on one face or edge, this favours its corners, and so keeps slivers out.
    const double bias = size > 0 ? 1e-6 / size : 0;
    const auto furthest = [&](const DVec3& direction) {
        return std::ranges::max(points, {}, [&](const Vec3& point) {
            const DVec3 offset = DVec3(point) - DVec3(points[0]);
            return glm::dot(offset, direction + offset * bias);
        });
    };
    return wrap(furthest, size * 4e-6);
}

} // namespace gambol::detail
