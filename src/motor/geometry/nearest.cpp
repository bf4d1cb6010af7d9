#include "motor/geometry/geometry.hpp"

#include <algorithm>

namespace gambol::detail {
namespace {

/// The share of `line` at which it passes closest to `offset`, both from the line's start.
double closest_share(const DVec3& offset, const DVec3& line) {
    const double along = glm::dot(offset, line);
    const double whole = length_squared(line);
    if (along <= 0) {
        return 0;
    }
    return along >= whole ? 1 : along / whole;
}

bool is_outside_edge(const Piece& piece, int index, const DVec3& point) {
    const DVec3& start = piece.corners[index];
    return glm::dot(glm::cross(corner_after(piece, index) - start, point - start), piece.normal) < 0;
}

/// The result if it lies within the face rather than on its border.
bool nearest_on_face(const Rod& rod, const Piece& piece, Nearest& result) {
    const double bottom = glm::dot(piece.normal, rod.bottom - piece.corners[0]);
    const double top = glm::dot(piece.normal, rod.top - piece.corners[0]);
    const bool crosses = bottom * top < 0;
    const bool top_is_nearer = std::abs(top) <= std::abs(bottom) + same_distance;
    const DVec3& nearer_end = top_is_nearer ? rod.top : rod.bottom;
    const double height = top_is_nearer ? top : bottom;
    const DVec3 point =
        crosses ? rod.bottom + (rod.top - rod.bottom) * (bottom / (bottom - top)) : nearer_end - piece.normal * height;
    if (!is_over(piece, point)) {
        return false;
    }
    const double side = bottom + top < 0 && !(crosses && piece.one_sided) ? -1 : 1;
    result = {.gap = std::min(bottom * side, top * side) - rod.radius,
              .normal = piece.normal * side,
              .point = point,
              .face_normal = piece.normal * side,
              .on_face = true,
              .pierced = crosses};
    return true;
}

PointPair nearest_on_border(const Rod& rod, const Piece& piece) {
    const bool only_bottom = is_below(piece, rod, DVec3(0));
    const int edge_count = piece.corner_count == 2 ? 1 : piece.corner_count;
    PointPair best{};
    double best_squared = std::numeric_limits<double>::infinity();
    for (int i = 0; i < edge_count; ++i) {
        const DVec3& start = piece.corners[i];
        const DVec3& end = corner_after(piece, i);
        const PointPair pair =
            only_bottom ? PointPair{rod.bottom, start + (end - start) * closest_share(rod.bottom - start, end - start)}
                        : closest_points(rod.bottom, rod.top, start, end);
        if (const double squared = length_squared(pair.on_first - pair.on_second); squared < best_squared) {
            best = pair;
            best_squared = squared;
        }
    }
    return best;
}

} // namespace

PointPair closest_points(const DVec3& first_start, const DVec3& first_end, const DVec3& second_start,
                         const DVec3& second_end) {
    constexpr double parallel_sine = 1e-9;
    const DVec3 first = first_end - first_start;
    const DVec3 second = second_end - second_start;
    const DVec3 between = second_start - first_start;
    const DVec3 across = glm::cross(first, second);
    const double skew = length_squared(across);
    const bool parallel = skew <= parallel_sine * parallel_sine * length_squared(first) * length_squared(second);
    // The best share for endless lines, then each segment's best answer to the other.
    const double guess = parallel ? 1 : std::clamp(glm::dot(glm::cross(between, second), across) / skew, 0.0, 1.0);
    const DVec3 on_second = second_start + second * closest_share(first * guess - between, second);
    return {first_start + first * closest_share(on_second - first_start, first), on_second};
}

bool is_over(const Piece& piece, const DVec3& point) {
    for (int i = 0; i < piece.corner_count; ++i) {
        if (is_outside_edge(piece, i, point)) {
            return false;
        }
    }
    return true;
}

bool passes_beside(const Piece& piece, const Rod& rod, const DVec3& path, double least_height, double reach) {
    // The margin keeps rounding from ruling out what the exact test would find.
    const double wider = reach + 10 * contact_tolerance;
    const double sideways_squared = wider * wider - least_height * least_height;
    for (int i = 0; i < piece.corner_count; ++i) {
        const DVec3 outward = glm::cross(corner_after(piece, i) - piece.corners[i], piece.normal);
        const double beyond = std::min(glm::dot(outward, rod.bottom), glm::dot(outward, rod.top)) -
                              glm::dot(outward, piece.corners[i]) + std::min(glm::dot(outward, path), 0.0);
        if (beyond > 0 && beyond * beyond > sideways_squared * length_squared(outward)) {
            return true;
        }
    }
    return false;
}

bool may_touch(const Rod& rod, const Piece& piece, double max_gap) {
    const double reach = rod.radius + max_gap;
    const double bottom = glm::dot(piece.normal, rod.bottom - piece.corners[0]);
    const double top = glm::dot(piece.normal, rod.top - piece.corners[0]);
    if (std::min(bottom, top) > reach || std::max(bottom, top) < (piece.one_sided ? 0 : -reach)) {
        return false;
    }
    if (is_below(piece, rod, DVec3(0))) {
        return !passes_beside(piece, {rod.bottom, rod.bottom, 0}, DVec3(0), bottom, reach);
    }
    const double least_height = bottom * top > 0 ? std::min(std::abs(bottom), std::abs(top)) : 0;
    return !passes_beside(piece, rod, DVec3(0), least_height, reach);
}

Nearest nearest(const Rod& rod, const Piece& piece) {
    const bool has_face = piece.normal != DVec3(0);
    Nearest result;
    if (has_face && nearest_on_face(rod, piece, result)) {
        return result;
    }
    const PointPair pair = nearest_on_border(rod, piece);
    const DVec3 apart = pair.on_first - pair.on_second;
    const double distance = glm::length(apart);
    result.pierced = distance < same_distance;
    if (result.pierced) {
        result.normal = has_face ? piece.normal : direction_or(rod.top - rod.bottom, DVec3(0, 1, 0));
    } else {
        result.normal = apart * (1 / distance);
    }
    result.gap = distance - rod.radius - piece.rounding;
    result.point = pair.on_second + result.normal * piece.rounding;
    const double facing = glm::dot(piece.normal, result.normal);
    result.curved = piece.rounding > 0;
    result.on_face = result.curved || std::abs(facing) > on_face_cosine;
    result.face_normal = result.on_face ? result.normal : piece.normal * (facing < 0 && !piece.one_sided ? -1.0 : 1.0);
    return result;
}

} // namespace gambol::detail
