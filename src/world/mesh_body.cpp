#include "world/mesh_body.hpp"

#include <algorithm>
#include <string>
#include <tuple>
#include <utility>

namespace gambol::detail {
namespace {

constexpr std::size_t most_convex_triangles = 512;
constexpr std::size_t most_triangles = std::size_t{1} << 30U;
/// Metres. Sums of such coordinates still fit a float.
constexpr double farthest = 1e12;

bool is_within_reach(const DVec3& point) {
    return glm::dot(point, point) < farthest * farthest;
}

std::size_t corner_count(const TriangleMesh& mesh) {
    return mesh.indices.empty() ? mesh.vertices.size() : mesh.indices.size();
}

std::vector<Triangle> triangles_of(const TriangleMesh& mesh) {
    std::vector<Triangle> triangles(corner_count(mesh) / 3);
    for (std::size_t corner = 0; corner < corner_count(mesh); ++corner) {
        triangles[corner / 3][corner % 3] = mesh.vertices[mesh.indices.empty() ? corner : mesh.indices[corner]];
    }
    return triangles;
}

Bounds bounds_of(std::span<const Triangle> triangles) {
    Vec3 low = triangles[0][0];
    Vec3 high = low;
    for (const auto& [a, b, c] : triangles) {
        low = glm::min(glm::min(low, a), glm::min(b, c));
        high = glm::max(glm::max(high, a), glm::max(b, c));
    }
    return {DVec3(low), DVec3(high)};
}

/// Its normal, twice its area long.
DVec3 across(const Triangle& face) {
    return glm::cross(DVec3(face[1]) - DVec3(face[0]), DVec3(face[2]) - DVec3(face[0]));
}

void turn_outward(std::span<Triangle> surface) {
    DVec3 middle{0};
    for (const auto& [a, b, c] : surface) {
        middle += (DVec3(a) + DVec3(b) + DVec3(c)) / (3 * static_cast<double>(surface.size()));
    }
    for (Triangle& face : surface) {
        if (glm::dot(across(face), DVec3(face[0]) - middle) < 0) {
            std::swap(face[1], face[2]);
        }
    }
}

Status check_convex(std::vector<Triangle> surface) {
    // A share of the solid's size. Exported models are rounded more coarsely than floats are.
    constexpr double tolerance = 1e-3;
    turn_outward(surface);
    const Bounds bounds = bounds_of(surface);
    const double size = glm::distance(bounds.min, bounds.max);
    DVec3 opening{0};
    double area = 0;
    for (const Triangle& face : surface) {
        const DVec3 normal = across(face);
        opening += normal;
        area += glm::length(normal);
        // A sliver's plane is mostly rounding.
        const double allowed = tolerance * size * std::max(glm::length(normal), tolerance * size * size);
        const auto is_in_front = [&](const Vec3& at) { return glm::dot(normal, DVec3(at) - DVec3(face[0])) > allowed; };
        if (std::ranges::any_of(surface,
                                [&](const Triangle& other) { return std::ranges::any_of(other, is_in_front); })) {
            return {"the mesh is marked convex, but is not: a vertex is in front of triangle " +
                    std::to_string(&face - surface.data())};
        }
    }
    return {glm::length(opening) < tolerance * area ? "" : "the mesh is marked convex, but is not closed"};
}

bool holds(std::span<const Triangle> surface, const DVec3& point) {
    return std::ranges::all_of(surface, [&](const Triangle& face) {
        const DVec3 normal = across(face);
        return normal == DVec3(0) || glm::dot(normal, point - DVec3(face[0])) < 0;
    });
}

/// Two directions across `path`.
std::array<DVec3, 2> axes_across(const DVec3& path) {
    const DVec3 first = std::abs(path.x) > std::abs(path.z) ? DVec3(-path.y, path.x, 0) : DVec3(0, -path.z, path.y);
    return {first, glm::cross(path, first)};
}

/// How far along the whole line of `segment` it crosses `face`.
std::optional<double> crossing(const Segment& segment, const std::array<DVec3, 2>& axes, const Triangle& face) {
    // Seen along the ray, a corner is at the same place in every triangle that shares it, and rounding cannot turn
    // the sign of `side`. So no ray slips between triangles.
    const auto seen = [&](const Vec3& corner) {
        const DVec3 offset = DVec3(corner) - segment.origin;
        return glm::dvec2(glm::dot(offset, axes[0]), glm::dot(offset, axes[1]));
    };
    const auto side = [](const glm::dvec2& from, const glm::dvec2& to) { return from.x * to.y - from.y * to.x; };
    const glm::dvec2 a = seen(face[0]);
    const glm::dvec2 b = seen(face[1]);
    const glm::dvec2 c = seen(face[2]);
    const auto [least, most] = std::minmax({side(a, b), side(b, c), side(c, a)});
    if (least < 0 && most > 0) {
        return std::nullopt;
    }
    const DVec3 normal = across(face);
    const double approach = glm::dot(normal, segment.path);
    // For a ray in the triangle's plane, those three numbers are only rounding.
    constexpr double least_sine = 1e-9;
    if (std::abs(approach) <= least_sine * glm::length(normal) * glm::length(segment.path)) {
        return std::nullopt;
    }
    return glm::dot(normal, DVec3(face[0]) - segment.origin) / approach;
}

} // namespace

Status check(const MeshPlacement& placement, bool moves) {
    constexpr float unit_tolerance = 1e-2F;
    if (!is_within_reach(placement.position)) {
        return {"the position must be finite, and within 1e12 m"};
    }
    if (!(std::abs(glm::dot(placement.rotation, placement.rotation) - 1) < unit_tolerance)) {
        return {"the rotation must be a unit quaternion"};
    }
    if (!is_finite(placement.velocity) || !is_finite(placement.spin)) {
        return {"the velocity and the spin must be finite"};
    }
    const bool still = placement.velocity == Vec3(0) && placement.spin == Vec3(0);
    return {moves || still ? "" : "only a mesh that moves can have a velocity or a spin"};
}

Status check(const TriangleMesh& mesh) {
    using std::to_string;
    if (mesh.id == no_body) {
        return {"a mesh's id cannot be the one that means no body"};
    }
    const std::size_t corners = corner_count(mesh);
    if (corners == 0 || corners % 3 != 0) {
        return {"a mesh needs three " + std::string(mesh.indices.empty() ? "vertices" : "indices") +
                " for each triangle, and has " + to_string(corners)};
    }
    if (const std::size_t most = mesh.convex ? most_convex_triangles : most_triangles; corners / 3 > most) {
        return {std::string(mesh.convex ? "a convex" : "a") + " mesh may have " + to_string(most) + " triangles, not " +
                to_string(corners / 3)};
    }
    if (!mesh.surfaces.empty() && (mesh.convex || mesh.surfaces.size() != corners / 3)) {
        return {mesh.convex ? "a convex mesh has one surface, not one for each triangle"
                            : "the mesh has " + to_string(corners / 3) + " triangles, but " +
                                  to_string(mesh.surfaces.size()) + " surfaces"};
    }
    if (!is_finite(mesh.effects.surface_velocity + mesh.effects.one_way + mesh.effects.launch)) {
        return {"the effects must be finite"};
    }
    for (std::size_t at = 0; at < mesh.indices.size(); ++at) {
        if (mesh.indices[at] >= mesh.vertices.size()) {
            return {"indices[" + to_string(at) + "] is " + to_string(mesh.indices[at]) + ", but there are only " +
                    to_string(mesh.vertices.size()) + " vertices"};
        }
    }
    for (std::size_t at = 0; at < mesh.vertices.size(); ++at) {
        if (!is_within_reach(DVec3(mesh.vertices[at]))) {
            return {"vertices[" + to_string(at) + "] must be finite, and within 1e12 m"};
        }
    }
    Status status = check(mesh.placement, mesh.moves);
    return status.ok() && mesh.convex ? check_convex(triangles_of(mesh)) : status;
}

void RaySearch::offer(double fraction, const Vec3& normal, const Body& body, const Surface& part) {
    const Surface surface = body.surface.with(part);
    if (fraction < 0 || fraction > segment.reach) {
        return;
    }
    if (hit && fraction == segment.reach &&
        std::tie(hit->body, hit->normal.x, hit->normal.y, hit->normal.z, hit->surface.material, hit->surface.flags) <=
            std::tie(body.id, normal.x, normal.y, normal.z, surface.material, surface.flags)) {
        return;
    }
    segment.reach = fraction;
    // Adding zero turns -0 into 0, so that hits that compare equal have the same bits.
    hit = {static_cast<float>(fraction) + 0.0F, segment.origin + segment.path * fraction + 0.0, normal + 0.0F, body.id,
           surface};
}

MeshBody::MeshBody(const TriangleMesh& mesh, std::uint64_t shape_version)
    : body_{.id = mesh.id,
            .shape_version = shape_version,
            .groups = mesh.groups,
            .surface = mesh.surface,
            .kind = mesh.moves ? BodyKind::kinematic : BodyKind::fixed,
            .effects = mesh.effects},
      convex_(mesh.convex) {
    std::vector<Triangle> given = triangles_of(mesh);
    if (convex_) {
        turn_outward(given);
    }
    std::vector<Bounds> boxes(given.size());
    std::ranges::transform(given, boxes.begin(), [](const Triangle& face) { return bounds_of({&face, 1}); });
    triangles_.reserve(given.size());
    for (const std::uint32_t index : tree_.build(boxes)) {
        triangles_.push_back(given[index]);
        if (!mesh.surfaces.empty()) {
            surfaces_.push_back(mesh.surfaces[index]);
        }
    }
    own_bounds_ = bounds_of(triangles_);
    place(mesh.placement);
}

void MeshBody::place(const MeshPlacement& placement) {
    rotation_ = glm::normalize(DQuat(placement.rotation));
    constexpr float rounding = 1e-6F;
    const bool is_unit = std::abs(glm::dot(placement.rotation, placement.rotation) - 1) < rounding;
    body_.rotation = is_unit ? placement.rotation : Quat(rotation_);
    body_.position = placement.position;
    body_.velocity = placement.velocity;
    body_.spin = placement.spin;

    const DVec3 half = (own_bounds_.max - own_bounds_.min) / 2.0;
    const DVec3 center = body_.position + rotation_ * (own_bounds_.min + half);
    const DVec3 extent = glm::abs(rotation_ * DVec3(half.x, 0, 0)) + glm::abs(rotation_ * DVec3(0, half.y, 0)) +
                         glm::abs(rotation_ * DVec3(0, 0, half.z)) +
                         (glm::length(own_bounds_.min) + glm::length(own_bounds_.max)) * rounding;
    bounds_ = {center - extent, center + extent};
}

void MeshBody::gather(const Bounds& region, Gatherer& gatherer, float dt) const {
    const std::optional<Bounds> wanted =
        touches(dt > 0 ? swept_bounds(body_, bounds_, dt) : bounds_, region) ? gatherer.add_body(body_) : std::nullopt;
    if (wanted && convex_) {
        gatherer.add_hull(triangles_);
    } else if (wanted) {
        tree_.search(*wanted, [&](std::size_t first, std::size_t count) {
            const std::size_t run = surfaces_.empty() ? count : 1;
            for (std::size_t index = first; index < first + count; index += run) {
                if (!surfaces_.empty()) {
                    gatherer.set_surface(surfaces_[index]);
                }
                gatherer.add_triangles(std::span(triangles_).subspan(index, run));
            }
        });
    }
}

void MeshBody::cast_ray(const CollisionFilter& filter, RaySearch& search) const {
    if (!filter.accepts(body_.id, body_.groups) || !touches(bounds_, search.segment)) {
        return;
    }
    const DQuat back = glm::conjugate(rotation_);
    Segment own{back * (search.segment.origin - body_.position), back * search.segment.path, search.segment.reach};
    if (convex_ && holds(triangles_, own.origin)) {
        search.offer(0, Vec3(-glm::normalize(search.segment.path)), body_);
        return;
    }
    const std::array<DVec3, 2> axes = axes_across(own.path);
    tree_.search(own, [&](std::size_t first, std::size_t count) {
        for (const Triangle& face : std::span(triangles_).subspan(first, count)) {
            if (const std::optional<double> fraction = crossing(own, axes, face)) {
                const DVec3 normal = glm::normalize(across(face));
                const bool from_behind = glm::dot(normal, own.path) > 0;
                // A ray that starts on a solid and leaves it has hit nothing.
                if (!convex_ || !from_behind) {
                    search.offer(*fraction, Vec3(rotation_ * (from_behind ? -normal : normal)), body_,
                                 surfaces_.empty() ? Surface{} : surfaces_[&face - triangles_.data()]);
                }
            }
        }
        own.reach = search.segment.reach;
    });
}

} // namespace gambol::detail
