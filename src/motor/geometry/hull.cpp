#include "motor/geometry/hull.hpp"
#include "motor/tolerances.hpp"

#include <algorithm>

// The distance between two convex shapes is that from the origin to the set of their differences. A simplex of such
// differences walks toward the origin (Gilbert, Johnson and Keerthi).
namespace gambol::detail {
namespace {

/// A normal whose dot product with a face's is above this is taken to be that face's.
constexpr double same_normal_cosine = 1 - 1e-9;

struct Corner {
    DVec3 apart; ///< From the shape to the hull.
    DVec3 on_shape;
};

struct Simplex {
    std::array<Corner, 4> corners;
    int count = 0;
    Corner closest; ///< The blend of the corners that is nearest to the origin.
};

Simplex nearer(const Simplex& a, const Simplex& b) {
    return length_squared(b.closest.apart) < length_squared(a.closest.apart) ? b : a;
}

// In each of these `a` is the newest corner, which is always part of the answer.
Simplex reduce(const Corner& a, const Corner& b) {
    const DVec3 edge = b.apart - a.apart;
    const double along = -glm::dot(a.apart, edge);
    if (along <= 0) {
        return {{a}, 1, a};
    }
    const double share = std::min(along / length_squared(edge), 1.0);
    return {{a, b}, 2, {a.apart + edge * share, a.on_shape + (b.on_shape - a.on_shape) * share}};
}

Simplex reduce(const Corner& a, const Corner& b, const Corner& c) {
    constexpr double least_area = 1e-12;
    const DVec3 to_b = b.apart - a.apart;
    const DVec3 to_c = c.apart - a.apart;
    const DVec3 normal = glm::cross(to_b, to_c);
    if (const double whole = length_squared(normal); whole > least_area * least_area) {
        const double of_b = glm::dot(glm::cross(to_c, a.apart), normal) / whole;
        const double of_c = glm::dot(glm::cross(a.apart, to_b), normal) / whole;
        if (of_b >= 0 && of_c >= 0 && of_b + of_c <= 1) {
            return {{a, b, c},
                    3,
                    {normal * (glm::dot(a.apart, normal) / whole),
                     a.on_shape + (b.on_shape - a.on_shape) * of_b + (c.on_shape - a.on_shape) * of_c}};
        }
    }
    return nearer(reduce(a, b), reduce(a, c));
}

/// With `known_apart` the origin cannot be inside, whatever rounding makes of a flat simplex.
Simplex reduce(const Corner& a, const Corner& b, const Corner& c, const Corner& d, bool known_apart) {
    const auto is_inside = [](const Corner& p, const Corner& q, const Corner& r, const Corner& opposite) {
        const DVec3 normal = glm::cross(q.apart - p.apart, r.apart - p.apart);
        const double volume = glm::dot(normal, opposite.apart - p.apart);
        return volume * volume > same_distance * same_distance * length_squared(normal) &&
               glm::dot(normal, p.apart) * volume <= 0;
    };
    if (!known_apart && is_inside(a, b, c, d) && is_inside(a, c, d, b) && is_inside(a, d, b, c) &&
        is_inside(b, c, d, a)) {
        return {{a}, 1, {DVec3(0), a.on_shape}};
    }
    return nearer(nearer(reduce(a, b, c), reduce(a, c, d)), reduce(a, d, b));
}

DVec3 farthest(const Piece& piece, const DVec3& direction) {
    return *std::ranges::max_element(std::span(piece.corners).first(piece.corner_count), {},
                                     [&](const DVec3& corner) { return glm::dot(corner, direction); });
}

DVec3 farthest(const Box& box, const DVec3& direction) {
    const DVec3 local = box.axes.unturn(direction);
    return box.center + box.axes.turn({local.x < 0 ? -box.half.x : box.half.x, local.y < 0 ? -box.half.y : box.half.y,
                                       local.z < 0 ? -box.half.z : box.half.z});
}

double rounding_of(const Piece& piece) {
    return piece.rounding;
}

double rounding_of(const Box& /*box*/) {
    return 0;
}

/// A first guess at the way from the shape to the hull.
DVec3 way_from(const Piece& piece, const DVec3& center) {
    const DVec3 offset = center - piece.corners[0];
    return piece.normal == DVec3(0) ? offset : piece.normal * (glm::dot(offset, piece.normal) < 0 ? -1.0 : 1.0);
}

DVec3 way_from(const Box& box, const DVec3& center) {
    const DVec3 local = box.axes.unturn(center - box.center);
    return box.axes.turn(local - glm::min(glm::max(local, -box.half), box.half));
}

/// Where the shapes are closest without their rounding; nothing if that is farther than `reach`.
template <class Shape> std::optional<Corner> closest(const RoundedHull& hull, const Shape& shape, double reach) {
    constexpr int max_steps = 32;
    constexpr double least_progress = 1e-13;
    const auto corner_against = [&](const DVec3& way) {
        const DVec3 on_shape = farthest(shape, way);
        return Corner{hull.farthest(-way) - on_shape, on_shape};
    };
    const auto is_out_of_reach = [&](const DVec3& way, const Corner& corner) {
        const double least = glm::dot(way, corner.apart);
        return least > 0 && least * least > reach * reach * length_squared(way);
    };
    const DVec3 guess = way_from(shape, hull.center);
    const Corner first = corner_against(guess);
    if (is_out_of_reach(guess, first)) {
        return std::nullopt;
    }
    Simplex simplex{{first}, 1, first};
    for (int i = 0; i < max_steps; ++i) {
        const DVec3 way = simplex.closest.apart;
        const double squared = length_squared(way);
        const Corner next = corner_against(way);
        if (is_out_of_reach(way, next)) {
            return std::nullopt;
        }
        if (squared < same_distance * same_distance ||
            squared - glm::dot(way, next.apart) <= least_progress * squared) {
            break;
        }
        const auto& old = simplex.corners;
        const Simplex grown = simplex.count == 1 ? reduce(next, old[0])
                              : simplex.count == 2
                                  ? reduce(next, old[0], old[1])
                                  : reduce(next, old[0], old[1], old[2], glm::dot(way, next.apart) > 0);
        if (length_squared(grown.closest.apart) >= squared) {
            break;
        }
        simplex = grown;
    }
    return simplex.closest;
}

void name_face(Nearest& found, const Piece& piece, const DVec3& /*up*/) {
    const double facing = glm::dot(piece.normal, found.normal);
    found.curved = piece.rounding > 0;
    found.on_face = found.curved || std::abs(facing) > same_normal_cosine;
    found.face_normal = piece.normal == DVec3(0) ? found.normal : piece.normal * (facing < 0 ? -1.0 : 1.0);
}

void name_face(Nearest& found, const Box& box, const DVec3& up) {
    constexpr double least_lean = 1e-4;
    double highest = -2;
    for (const DVec3& axis : {box.axes.x, box.axes.y, box.axes.z}) {
        const double facing = glm::dot(axis, found.normal);
        const DVec3 face = facing < 0 ? -axis : axis;
        if (std::abs(facing) > same_normal_cosine) {
            found.on_face = true;
            found.face_normal = face;
            return;
        }
        if (std::abs(facing) > least_lean && glm::dot(face, up) > highest) {
            highest = glm::dot(face, up);
            found.face_normal = face;
        }
    }
}

/// For a hull whose points enclose part of the shape: the way out is a guess.
template <class Shape> Nearest pierced(const RoundedHull& hull, const Shape& shape, const DVec3& up) {
    const Rod middle{hull.center, hull.center, hull.radius};
    Nearest found;
    if constexpr (std::is_same_v<Shape, Box>) {
        found = nearest(middle, shape, up);
    } else {
        found = nearest(middle, shape);
    }
    found.gap = std::min(glm::dot(hull.farthest(-found.normal) - found.point, found.normal), 0.0) - hull.radius;
    found.pierced = true;
    return found;
}

template <class Shape>
Nearest nearest_to(const RoundedHull& hull, const Shape& shape, const DVec3& up, double max_gap) {
    const double rounding = rounding_of(shape);
    const std::optional<Corner> pair = closest(hull, shape, hull.radius + rounding + max_gap);
    if (!pair) {
        return {};
    }
    const double distance = glm::length(pair->apart);
    if (distance < contact_tolerance) {
        return pierced(hull, shape, up);
    }
    Nearest found{.gap = distance - hull.radius - rounding, .normal = pair->apart / distance};
    found.point = pair->on_shape + found.normal * rounding;
    name_face(found, shape, up);
    if (found.on_face) {
        found.normal = found.face_normal;
    }
    return found;
}

/// The gap between convex shapes never closes faster than it does at first, so each step stays short of the impact.
template <class Shape> double time_to(const RoundedHull& hull, const DVec3& path, const Shape& shape) {
    constexpr int max_steps = 24;
    const double length = glm::length(path);
    double time = 0;
    for (int i = 0; i < max_steps; ++i) {
        const Nearest now = nearest_to(hull.moved(path * time), shape, DVec3(0), length * (1 - time));
        const double closing = -glm::dot(now.normal, path);
        if (now.pierced || closing <= graze_tolerance) {
            return now.pierced && time > 0 ? time : 1;
        }
        if (now.gap <= contact_tolerance) {
            break;
        }
        time += now.gap / closing;
        if (time >= 1) {
            return 1;
        }
    }
    return time;
}

} // namespace

DVec3 RoundedHull::farthest(const DVec3& direction) const {
    const DVec3* best = points.data();
    double reach = glm::dot(*best, direction);
    for (const DVec3& point : points.subspan(1)) {
        if (const double along = glm::dot(point, direction); along > reach) {
            reach = along;
            best = &point;
        }
    }
    return center + *best;
}

Nearest nearest(const RoundedHull& hull, const Piece& piece, const DVec3& up, double max_gap) {
    const bool behind = piece.one_sided && glm::dot(hull.farthest(piece.normal) - piece.corners[0], piece.normal) < 0;
    return behind ? Nearest{} : nearest_to(hull, piece, up, max_gap);
}

Nearest nearest(const RoundedHull& hull, const Box& box, const DVec3& up, double max_gap) {
    return nearest_to(hull, box, up, max_gap);
}

double time_of_impact(const RoundedHull& hull, const DVec3& path, const Piece& piece) {
    return piece.one_sided && glm::dot(piece.normal, path) >= 0 ? 1 : time_to(hull, path, piece);
}

double time_of_impact(const RoundedHull& hull, const DVec3& path, const Box& box) {
    return time_to(hull, path, box);
}

} // namespace gambol::detail
