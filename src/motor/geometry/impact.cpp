#include "motor/geometry/geometry.hpp"
#include "motor/tolerances.hpp"

#include <algorithm>

// A moving rod first meets a piece with an end on its face, with an end on an edge or a corner, with its side on
// a corner, or with its side across an edge. Each case is a line against a plane, a cylinder or a sphere.
namespace gambol::detail {
namespace {

constexpr double no_impact = 1;

/// As `time_to_reach`, for the side of a cylinder around `line`, with `offset` from the line's start.
double time_to_side(const DVec3& offset, const DVec3& path, const DVec3& line, double reach) {
    const double whole = length_squared(line);
    if (whole == 0) {
        return no_impact;
    }
    const DVec3 per_length = line * (1 / whole);
    const double share = glm::dot(offset, per_length);
    const double share_change = glm::dot(path, per_length);
    const double time = time_to_reach(offset - line * share, path - line * share_change, reach);
    const double share_then = share + share_change * time;
    return share_then >= 0 && share_then <= 1 ? time : no_impact;
}

/// When `axis` and `edge`, whose starts are `offset` apart, come within `reach` away from the ends of either.
double time_to_cross(const DVec3& offset, const DVec3& path, const DVec3& axis, const DVec3& edge, double reach) {
    constexpr double parallel_sine = 1e-9;
    const DVec3 across = glm::cross(axis, edge);
    const double skew = length_squared(across);
    if (skew <= parallel_sine * parallel_sine * length_squared(axis) * length_squared(edge)) {
        return no_impact;
    }
    const double height = glm::dot(offset, across);
    const double closing = height < 0 ? glm::dot(path, across) : -glm::dot(path, across);
    const double excess = std::abs(height) - reach * std::sqrt(skew);
    if (excess < 0 || excess >= closing) {
        return no_impact;
    }
    const double time = excess / closing;
    const DVec3 between = -(offset + path * time);
    const double on_axis = glm::dot(glm::cross(between, edge), across);
    const double on_edge = glm::dot(glm::cross(between, axis), across);
    return on_axis >= 0 && on_axis <= skew && on_edge >= 0 && on_edge <= skew ? time : no_impact;
}

double time_to_border(const Rod& rod, const DVec3& path, const Piece& piece) {
    const double reach = rod.radius + piece.rounding;
    const bool only_bottom = is_below(piece, rod, path);
    const DVec3 axis = rod.top - rod.bottom;
    double time = no_impact;
    for (int i = 0; i < piece.corner_count; ++i) {
        const DVec3 edge = corner_after(piece, i) - piece.corners[i];
        const DVec3 bottom = rod.bottom - piece.corners[i];
        time = std::min({time, time_to_reach(bottom, path, reach), time_to_side(bottom, path, edge, reach)});
        if (!only_bottom) {
            const DVec3 top = rod.top - piece.corners[i];
            time =
                std::min({time, time_to_reach(top, path, reach), time_to_side(top, path, edge, reach),
                          time_to_side(-bottom, -path, axis, reach), time_to_cross(bottom, path, axis, edge, reach)});
        }
    }
    return time;
}

} // namespace

double time_to_reach(const DVec3& offset, const DVec3& path, double reach) {
    const double closing = -glm::dot(offset, path);
    const double excess = length_squared(offset) - reach * reach;
    if (closing <= 0 || excess < 0) {
        return no_impact;
    }
    const double discriminant = closing * closing - length_squared(path) * excess;
    return discriminant < 0 ? no_impact : std::min(no_impact, excess / (closing + std::sqrt(discriminant)));
}

double time_of_impact(const Rod& rod, const DVec3& path, const Piece& piece, double limit) {
    // The margin keeps rounding from ruling out a tie.
    const double share = std::min(limit + 1e-6, 1.0);
    if (piece.normal != DVec3(0)) {
        const double rise = glm::dot(piece.normal, path);
        if (piece.one_sided && rise >= 0) {
            return no_impact;
        }
        const double bottom = glm::dot(piece.normal, rod.bottom - piece.corners[0]);
        const double top = glm::dot(piece.normal, rod.top - piece.corners[0]);
        const double side = bottom + top < 0 ? -1 : 1;
        const double clearance = std::min(bottom * side, top * side) - rod.radius;
        const double closing = -rise * side;
        const bool clear_at_first = clearance > contact_tolerance;
        if (clear_at_first && clearance >= closing * share + (share < 1 ? contact_tolerance : 0)) {
            return no_impact;
        }
        const bool only_bottom = is_below(piece, rod, path);
        const double nearer = only_bottom ? bottom : std::min(bottom * side, top * side) * side;
        const double then = nearer + rise * share;
        const double least_height =
            nearer * then > 0 && (only_bottom || bottom * top > 0) ? std::min(std::abs(nearer), std::abs(then)) : 0;
        if (passes_beside(piece, only_bottom ? Rod{rod.bottom, rod.bottom, 0} : rod, path * share, least_height,
                          rod.radius)) {
            return no_impact;
        }
        if (clear_at_first) {
            const double time = std::min(clearance / closing, no_impact);
            const DVec3& leading_end = bottom * side <= top * side ? rod.bottom : rod.top;
            return is_over(piece, leading_end + path * time) ? time : time_to_border(rod, path, piece);
        }
    }
    const Nearest now = nearest(rod, piece);
    const double closing = -glm::dot(now.normal, path);
    if (now.gap <= contact_tolerance) {
        return closing > graze_tolerance ? 0 : no_impact;
    }
    // The gap between convex shapes never closes faster than it does at first.
    return now.gap >= closing ? no_impact : time_to_border(rod, path, piece);
}

} // namespace gambol::detail
