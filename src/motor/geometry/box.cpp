#include "motor/geometry/box.hpp"
#include "motor/tolerances.hpp"

#include <algorithm>

// All work is in the box's own space, where the nearest point to a point is that point clamped.
namespace gambol::detail {
namespace {

inline DVec3 clamp_to(const DVec3& half, const DVec3& point) {
    return glm::min(glm::max(point, -half), half);
}

/// Whether a rod's axis runs along one of the box's, as on any box that is only turned about up.
inline bool is_aligned(const DVec3& axis) {
    constexpr double tolerance = 1e-7;
    const DVec3 size = magnitudes(axis);
    return size.x + size.y + size.z - std::max({size.x, size.y, size.z}) < tolerance;
}

template <class Visit> void each_face(const DVec3& half, Visit visit) {
    for (int i = 0; i < 3; ++i) {
        for (const double side : {1.0, -1.0}) {
            DVec3 normal{0};
            DVec3 half_u{0};
            DVec3 half_v{0};
            normal[i] = side;
            half_u[(i + 1) % 3] = half[(i + 1) % 3] * side;
            half_v[(i + 2) % 3] = half[(i + 2) % 3];
            visit(rectangle_piece(normal * half[i], half_u, half_v, normal));
        }
    }
}

/// The point of the rod's axis that is nearest to the box; of several, the one nearest to its top.
DVec3 nearest_on_axis(const Rod& rod, const DVec3& half) {
    const DVec3 axis = rod.top - rod.bottom;
    const DVec3 under_top = clamp_to(half, rod.top);
    if (is_aligned(axis)) {
        return glm::min(glm::max(under_top, glm::min(rod.bottom, rod.top)), glm::max(rod.bottom, rod.top));
    }
    if (glm::dot(axis, under_top - rod.top) >= 0) {
        return rod.top;
    }
    if (glm::dot(axis, clamp_to(half, rod.bottom) - rod.bottom) <= 0) {
        return rod.bottom;
    }
    DVec3 best = rod.bottom;
    double least = std::numeric_limits<double>::infinity();
    each_face(half, [&](const Piece& face) {
        if (std::max(glm::dot(face.normal, rod.bottom - face.corners[0]),
                     glm::dot(face.normal, rod.top - face.corners[0])) < 0) {
            return;
        }
        if (const Nearest found = nearest(rod, face); found.gap < least) {
            least = found.gap;
            best = found.pierced ? found.point : found.point + found.normal * (found.gap + rod.radius);
        }
    });
    return best;
}

/// For a rod whose axis is in the box: the face that it can leave by soonest.
Nearest way_out(const Rod& rod, const DVec3& half) {
    const DVec3 middle = (rod.bottom + rod.top) * 0.5;
    const DVec3 depths = half + magnitudes(rod.top - middle) - magnitudes(middle);
    const int axis = depths.y <= depths.x && depths.y <= depths.z ? 1 : (depths.x <= depths.z ? 0 : 2);
    Nearest result{.gap = -std::max(depths[axis], 0.0) - rod.radius,
                   .point = clamp_to(half, middle),
                   .on_face = true,
                   .pierced = true};
    result.normal[axis] = middle[axis] < 0 ? -1 : 1;
    result.point[axis] = half[axis] * result.normal[axis];
    result.face_normal = result.normal;
    return result;
}

/// Of the faces that meet where the normal is `normal`, the most nearly level.
DVec3 levellest_face(const DVec3& normal, const DVec3& up) {
    DVec3 best{0};
    double highest = -2;
    for (int i = 0; i < 3; ++i) {
        const double side = normal[i] < 0 ? -1 : 1;
        if (normal[i] != 0 && up[i] * side > highest) {
            highest = up[i] * side;
            best = DVec3(0);
            best[i] = side;
        }
    }
    return best;
}

/// When a point comes within `reach` of the box. Between the times at which it crosses the planes of the faces,
/// its squared distance is a quadratic.
double time_to_box(const DVec3& start, const DVec3& path, const DVec3& half, double reach) {
    if (const DVec3 along(path.x != 0, path.y != 0, path.z != 0); along.x + along.y + along.z == 1) {
        const DVec3 apart = start - clamp_to(half, start);
        const double left = reach * reach - length_squared(apart * (1.0 - along));
        const double distance = std::abs(glm::dot(apart, along));
        return left < 0 ? 1 : std::min((distance - std::sqrt(left)) / std::abs(glm::dot(path, along)), 1.0);
    }
    std::array<double, 6> crossings{};
    for (std::size_t i = 0; i < 3; ++i) {
        const int axis = static_cast<int>(i);
        if (path[axis] != 0) {
            const double per_metre = 1 / path[axis];
            crossings[2 * i] = (half[axis] - start[axis]) * per_metre;
            crossings[2 * i + 1] = (-half[axis] - start[axis]) * per_metre;
        }
    }
    for (double from = 0; from < 1;) {
        double to = 1;
        for (const double crossing : crossings) {
            to = crossing > from ? std::min(to, crossing) : to;
        }
        const DVec3 midway = start + path * ((from + to) / 2);
        const DVec3 on_box = clamp_to(half, midway);
        const DVec3 outside(midway.x != on_box.x, midway.y != on_box.y, midway.z != on_box.z);
        const DVec3 offset = (start + path * from - on_box) * outside;
        if (length_squared(offset) <= reach * reach) {
            return from;
        }
        if (const double time = from + time_to_reach(offset, path * outside, reach); time <= to) {
            return time;
        }
        from = to;
    }
    return 1;
}

inline Rod localise(const Rod& rod, const Box& box) {
    return {box.axes.unturn(rod.bottom - box.center), box.axes.unturn(rod.top - box.center), rod.radius};
}

} // namespace

Nearest nearest(const Rod& rod, const Box& box, const DVec3& up, double max_gap) {
    const Rod local = localise(rod, box);
    const DVec3 on_axis = nearest_on_axis(local, box.half);
    const DVec3 on_box = clamp_to(box.half, on_axis);
    const double squared = length_squared(on_axis - on_box);
    if (squared > (rod.radius + max_gap) * (rod.radius + max_gap)) {
        return {};
    }
    if (squared < same_distance * same_distance) {
        const Nearest out = way_out(local, box.half);
        const DVec3 normal = box.axes.turn(out.normal);
        return {out.gap, normal, box.center + box.axes.turn(out.point), normal, true, true};
    }
    const double distance = std::sqrt(squared);
    const DVec3 local_normal = (on_axis - on_box) * (1 / distance);
    const DVec3 size = magnitudes(local_normal);
    const bool on_face = std::max({size.x, size.y, size.z}) > on_face_cosine;
    const DVec3 normal = box.axes.turn(local_normal);
    return {.gap = distance - rod.radius,
            .normal = normal,
            .point = box.center + box.axes.turn(on_box),
            .face_normal = on_face ? normal : box.axes.turn(levellest_face(local_normal, box.axes.unturn(up))),
            .on_face = on_face};
}

double time_of_impact(const Rod& rod, const DVec3& world_path, const Box& box) {
    const Rod local = localise(rod, box);
    const DVec3 path = box.axes.unturn(world_path);
    // A rod along one of the box's axes meets it as its middle would meet a longer box.
    const DVec3 half_axis = (local.top - local.bottom) * 0.5;
    const bool aligned = is_aligned(local.top - local.bottom);
    const DVec3 half = aligned ? box.half + magnitudes(half_axis) : box.half;
    const DVec3 on_axis = aligned ? local.bottom + half_axis : nearest_on_axis(local, half);
    const DVec3 apart = on_axis - clamp_to(half, on_axis);
    const double squared = length_squared(apart);
    // Like `apart`, this is scaled by the distance.
    const double closing = -glm::dot(apart, path);
    if (closing <= 0) {
        return 1;
    }
    const double distance = std::sqrt(squared);
    const double gap = distance - rod.radius;
    if (gap <= contact_tolerance) {
        return closing > graze_tolerance * distance && distance >= same_distance ? 0 : 1;
    }
    if (gap * distance >= closing) {
        return 1;
    }
    if (aligned) {
        return time_to_box(on_axis, path, half, rod.radius);
    }
    double time = 1;
    each_face(box.half, [&](const Piece& face) { time = std::min(time, time_of_impact(local, path, face)); });
    return time;
}

} // namespace gambol::detail
