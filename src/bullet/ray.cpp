#include "bullet/ray.hpp"

#include "world/wrap.hpp"

#include <algorithm>
#include <tuple>

namespace gambol::detail {
namespace {

/// Cuts a ray down to what is behind each of some planes.
struct Clipper {
    RaySpan span;
    DVec3 entry_normal{0}; ///< Zero if it starts behind them all.

    /// The ray starts `height` in front of the plane, and rises by `rise` along its path.
    void keep_behind(const DVec3& normal, double height, double rise) {
        if (rise > 0) {
            span.to = std::min(span.to, -height / rise);
        } else if (rise == 0) {
            span.to = height > 0 ? -1 : span.to;
        } else if (-height / rise >= span.from) {
            span.from = -height / rise;
            entry_normal = normal;
        }
    }

    void keep_in(const DVec3& origin, const DVec3& path, const Bounds& box) {
        for (int axis = 0; axis < 3; ++axis) {
            DVec3 normal(0);
            normal[axis] = 1;
            keep_behind(normal, origin[axis] - box.max[axis], path[axis]);
            keep_behind(-normal, box.min[axis] - origin[axis], -path[axis]);
        }
    }
};

/// The fraction at which `offset + path * fraction` comes within `radius` of zero from outside; negative for never.
double entry_into_circle(const DVec3& offset, const DVec3& path, double radius) {
    const double speed = glm::dot(path, path);
    if (speed == 0) {
        return -1;
    }
    const double nearest = -glm::dot(offset, path) / speed;
    const DVec3 miss = offset + path * nearest;
    const double room = radius * radius - glm::dot(miss, miss);
    return room < 0 ? -1 : nearest - std::sqrt(room / speed);
}

} // namespace

RaySpan clip(const DVec3& origin, const DVec3& path, const Bounds& box) {
    Clipper clipper;
    clipper.keep_in(origin, path, box);
    return clipper.span;
}

void RayGatherer::meet(double fraction, const DVec3& normal) {
    if (std::isnan(fraction) || fraction < 0 || fraction > std::min(fraction_, 1.0)) {
        return;
    }
    const DVec3 unit = glm::normalize(normal == DVec3(0) ? path_ : normal);
    const DVec3 facing = glm::dot(unit, path_) > 0 ? -unit : unit;
    // On an edge, the order of the faces must not choose between them.
    if (fraction < fraction_ || std::tie(facing.x, facing.y, facing.z, next_surface_.material, next_surface_.flags) >
                                    std::tie(normal_.x, normal_.y, normal_.z, surface_.material, surface_.flags)) {
        fraction_ = fraction;
        normal_ = facing;
        surface_ = next_surface_;
    }
}

void RayGatherer::add_triangles(std::span<const Triangle> triangles) {
    for (const Triangle& triangle : triangles) {
        const DVec3 a = DVec3(triangle[0]) - origin_;
        const DVec3 b = DVec3(triangle[1]) - origin_;
        const DVec3 c = DVec3(triangle[2]) - origin_;
        // Two triangles get exactly opposite numbers for the edge that they share, so no ray slips between them.
        const auto [least, most] = std::minmax(
            {glm::dot(glm::cross(a, b), path_), glm::dot(glm::cross(b, c), path_), glm::dot(glm::cross(c, a), path_)});
        const double slack = (most - least) * 1e-9; // For a ray through a corner.
        if (least < -slack && most > slack) {
            continue;
        }
        const DVec3 across = glm::cross(b - a, c - a);
        if (const double approach = glm::dot(across, path_); approach != 0) {
            meet(glm::dot(across, a) / approach, across);
        }
    }
}

void RayGatherer::add_hull(std::span<const Triangle> surface) {
    DVec3 middle(0);
    for (const Triangle& face : surface) {
        middle += DVec3(face[0]) + DVec3(face[1]) + DVec3(face[2]);
    }
    middle /= 3.0 * static_cast<double>(surface.size());
    const auto has_origin_behind = [&](const Triangle& face) {
        constexpr double thinnest = 1e-4; // Metres. A flat hull has no inside.
        const DVec3 normal = normal_of(face);
        const double depth = glm::dot(normal, middle - DVec3(face[0]));
        return normal == DVec3(0) ||
               (std::abs(depth) > thinnest && depth * glm::dot(normal, origin_ - DVec3(face[0])) > 0);
    };
    if (!surface.empty() && std::ranges::all_of(surface, has_origin_behind)) {
        meet(0, DVec3(0));
    } else {
        add_triangles(surface);
    }
}

void RayGatherer::add_box(const Vec3& center, const Quat& rotation, const Vec3& half_size) {
    const DQuat turn = glm::normalize(DQuat(rotation));
    const DQuat back = glm::conjugate(turn);
    Clipper clipper;
    clipper.keep_in(back * (origin_ - DVec3(center)), back * path_, {-DVec3(half_size), DVec3(half_size)});
    if (!clipper.span.empty()) {
        meet(clipper.span.from, turn * clipper.entry_normal);
    }
}

void RayGatherer::add_ball(const DVec3& center, double radius) {
    const double fraction = entry_into_circle(origin_ - center, path_, radius);
    meet(fraction, origin_ - center + path_ * fraction);
}

void RayGatherer::add_capsule(const Vec3& start, const Vec3& end, float radius) {
    const double length = glm::distance(DVec3(start), DVec3(end));
    const DVec3 axis = length > 0 ? (DVec3(end) - DVec3(start)) / length : DVec3(0);
    const DVec3 offset = origin_ - DVec3(start);
    if (glm::distance(offset, axis * std::clamp(glm::dot(offset, axis), 0.0, length)) < radius) {
        meet(0, DVec3(0));
        return;
    }
    add_ball(start, radius);
    add_ball(end, radius);
    const double fraction = entry_into_circle(flatten(offset, axis), flatten(path_, axis), radius);
    const DVec3 on_side = offset + path_ * fraction;
    if (const double along = glm::dot(on_side, axis); along > 0 && along < length) {
        meet(fraction, flatten(on_side, axis));
    }
}

} // namespace gambol::detail
