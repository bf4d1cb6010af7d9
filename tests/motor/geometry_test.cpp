#include "memory/memory_world.hpp"
#include "motor/geometry/box.hpp"
#include "motor/geometry/plane_solver.hpp"
#include "motor/property.hpp"

namespace gambol::test::geometry_test {
namespace {

using namespace detail;

constexpr double search_error = 1e-6; // Metres.
constexpr int many = 3000;

/// Half of all cases lie on a coarse grid, where shapes are exactly parallel, level, touching or without area.
class Draw {
public:
    [[nodiscard]] double number(double reach) const {
        const int steps = coarse_ ? 4 : 1'000'000;
        return reach * (pick(2 * steps + 1) - steps) / steps;
    }
    [[nodiscard]] DVec3 point(double reach) const { return DVec3{number(reach), number(reach), number(reach)}; }
    [[nodiscard]] DVec3 direction() const { return direction_or(point(1), DVec3(0, 1, 0)); }

    /// A sphere, upright, or at any angle.
    [[nodiscard]] Rod rod() const {
        const DVec3 bottom = point(2);
        const int kind = pick(3);
        const DVec3 axis = kind == 2 ? point(2) : DVec3(0, kind * std::abs(number(2)), 0);
        return {bottom, bottom + axis, 0.125 + std::abs(number(0.5))};
    }
    /// Mostly toward the shapes.
    [[nodiscard]] DVec3 path(const Rod& rod) const { return point(2) - rod.bottom * static_cast<double>(pick(3)); }

    [[nodiscard]] Piece triangle(bool one_sided = false) const {
        const DVec3 a = point(2);
        const DVec3 b = pick(12) == 0 ? a : point(2);
        const int kind = pick(8);
        const DVec3 in_line = a + (b - a) * number(2);
        return triangle_piece(a, b, kind == 0 ? in_line : kind == 1 ? in_line + point(1e-5) : point(2), one_sided);
    }
    [[nodiscard]] Piece rounded() const {
        const DVec3 start = point(1);
        const DVec3 end = pick(3) == 0 ? start : point(2);
        return rounded_piece(start, end, 0.125 + std::abs(number(0.5)));
    }
    [[nodiscard]] Box box() const {
        Box box{};
        box.center = point(1);
        box.axes = pick(2) == 0 ? Axes() : Axes(Quat(0.5F, Vec3(point(1))));
        box.half = glm::abs(point(1)) + 1.0 / 64;
        const DVec3 extent = box.axes.turn_extent(box.half);
        box.bounds = {box.center - extent, box.center + extent};
        return box;
    }

private:
    bool coarse_ = pick(2) == 0;
};

double distance_to(const DVec3& point, const Piece& piece) {
    return distance_to_triangle(point, piece.corners[0], piece.corners[1], piece.corners[2]) - piece.rounding;
}

double distance_to(const DVec3& point, const Box& box) {
    const DVec3 local = box.axes.unturn(point - box.center);
    return glm::distance(local, glm::clamp(local, -box.half, box.half));
}

template <class Shape> double true_gap(const Rod& rod, const Shape& shape) {
    return least_of([&](double share) { return distance_to(glm::mix(rod.bottom, rod.top, share), shape); }) -
           rod.radius;
}

template <class Shape> void check_nearest(const Rod& rod, const Shape& shape, const Nearest& found, double rounding) {
    const double gap = true_gap(rod, shape);
    RC_ASSERT(std::abs(glm::length(found.normal) - 1) < 1e-6);
    if (gap + rod.radius + rounding < search_error) {
        RC_ASSERT(found.gap < search_error - rod.radius);
        return;
    }
    RC_ASSERT(!found.pierced);
    RC_ASSERT(std::abs(found.gap - gap) < search_error);
    RC_ASSERT(std::abs(distance_to(found.point, shape)) < search_error);
    const DVec3 on_axis = found.point + found.normal * (found.gap + rod.radius);
    RC_ASSERT(distance_to_segment(on_axis, rod.bottom, rod.top) < search_error);
}

/// Nothing is cut on the way to the impact, and at the impact the two touch.
template <class Shape> void check_impact(const Rod& rod, const DVec3& path, const Shape& shape) {
    const double start_gap = true_gap(rod, shape);
    RC_PRE(start_gap > -rod.radius / 2);
    const double time = time_of_impact(rod, path, shape);
    RC_ASSERT(time >= 0.0 && time <= 1.0);
    const double least = least_of([&](double share) { return true_gap(rod.moved(path * (share * time)), shape); });
    RC_ASSERT(least > std::min(start_gap, 0.0) - search_error);
    if (time < 1) {
        RC_ASSERT(true_gap(rod.moved(path * time), shape) < search_error);
    }
    if (time == 0) {
        RC_ASSERT(true_gap(rod.moved(path * 1e-5), shape) < start_gap + 1e-8);
    }
}

TEST(Nearest, MatchesSearchOnTrianglesAndRoundedPieces) {
    for_all(many, [] {
        const Draw draw;
        const Rod rod = draw.rod();
        const Piece piece = pick(3) == 0 ? draw.rounded() : draw.triangle();
        check_nearest(rod, piece, nearest(rod, piece), piece.rounding);
    });
}

TEST(Nearest, MatchesSearchOnBoxes) {
    for_all(many, [] {
        const Draw draw;
        const Rod rod = draw.rod();
        const Box box = draw.box();
        const Nearest found = nearest(rod, box, {0, 1, 0});
        check_nearest(rod, box, found, 0);
        RC_ASSERT(nearest(rod, box, {0, 1, 0}, std::max(found.gap, 0.0) + search_error).gap == found.gap);
    });
}

TEST(TimeOfImpact, MatchesSearchOnTrianglesAndRoundedPieces) {
    for_all(many / 4, [] {
        const Draw draw;
        const Rod rod = draw.rod();
        const DVec3 path = draw.path(rod);
        check_impact(rod, path, pick(3) == 0 ? draw.rounded() : draw.triangle());
    });
}

TEST(TimeOfImpact, MatchesSearchOnBoxes) {
    for_all(many / 4, [] {
        const Draw draw;
        const Rod rod = draw.rod();
        const DVec3 path = draw.path(rod);
        check_impact(rod, path, draw.box());
    });
}

TEST(QuickTests, MayTouchKeepsEveryPieceInReach) {
    for_all(many, [] {
        const Draw draw;
        const Rod rod = draw.rod();
        const Piece piece = pick(4) == 0 ? draw.rounded() : draw.triangle(pick(2) == 0);
        const auto height = [&](const DVec3& end) { return glm::dot(piece.normal, end - piece.corners[0]); };
        RC_PRE(!piece.one_sided || std::max(height(rod.bottom), height(rod.top)) >= 0);
        RC_ASSERT(may_touch(rod, piece, std::max(true_gap(rod, piece), 0.0) + search_error));
    });
}

TEST(QuickTests, NothingInReachPassesBeside) {
    for_all(many, [] {
        const Draw draw;
        const Piece piece = draw.triangle();
        const DVec3 start = draw.point(2);
        const DVec3 path = draw.point(2);
        const double from = glm::dot(piece.normal, start - piece.corners[0]);
        const double to = from + glm::dot(piece.normal, path);
        const double least_height = from * to > 0 ? std::min(std::abs(from), std::abs(to)) : 0;
        const double reach = true_gap({start, start + path, 0}, piece) + search_error;
        RC_ASSERT(!passes_beside(piece, {start, start, 0}, path, least_height, reach));
    });
}

TEST(QuickTests, ALimitHidesOnlyLaterImpacts) {
    for_all(many, [] {
        const Draw draw;
        const Rod rod = draw.rod();
        const Piece piece = pick(4) == 0 ? draw.rounded() : draw.triangle(pick(2) == 0);
        const DVec3 path = draw.path(rod);
        const double time = time_of_impact(rod, path, piece);
        RC_ASSERT(time_of_impact(rod, path, piece, time) == time);
        const double earlier = time_of_impact(rod, path, piece, time * std::abs(draw.number(1)));
        RC_ASSERT(earlier == time || earlier == 1);
    });
}

/// Tries the point nearest to `target` on each plane, each crease and each corner.
std::optional<DVec3> best_of_all_corners(const DVec3& target, const std::vector<Plane>& planes) {
    std::optional<DVec3> best;
    const auto consider = [&](const DVec3& point) {
        const auto allows = [&](const Plane& plane) { return glm::dot(plane.normal, point) >= plane.least - 1e-11; };
        if (std::ranges::all_of(planes, allows) &&
            (!best || glm::distance(point, target) < glm::distance(*best, target))) {
            best = point;
        }
    };
    const auto consider_corner = [&](const Plane& a, const Plane& b, const Plane& c) {
        const DVec3 crease = glm::cross(b.normal, c.normal);
        if (const double volume = glm::dot(a.normal, crease); std::abs(volume) > 1e-12) {
            consider((crease * a.least + glm::cross(c.normal, a.normal) * b.least +
                      glm::cross(a.normal, b.normal) * c.least) /
                     volume);
        }
    };
    consider(target);
    for (const Plane& a : planes) {
        consider(target + a.normal * (a.least - glm::dot(a.normal, target)));
        for (const Plane& b : planes) {
            const DVec3 along = glm::cross(a.normal, b.normal);
            consider_corner(a, b, {along, glm::dot(along, target)});
            for (const Plane& c : planes) {
                consider_corner(a, b, c);
            }
        }
    }
    return best;
}

TEST(NearestAllowed, MatchesTryingEveryCorner) {
    for_all(many, [] {
        const Draw draw;
        const bool through_origin = pick(2) == 0;
        std::vector<Plane> planes;
        for (int left = pick(8); left > 0; --left) {
            const bool parallel = !planes.empty() && pick(5) == 0;
            const DVec3 normal = parallel ? planes[0].normal * (pick(2) == 0 ? 1.0 : -1.0) : draw.direction();
            planes.push_back({normal, through_origin ? 0 : draw.number(1) - 0.5});
        }
        const DVec3 target = draw.point(2);
        const std::optional<DVec3> expected = best_of_all_corners(target, planes);
        const std::optional<DVec3> found = nearest_allowed(target, planes);
        RC_ASSERT(found.has_value() == expected.has_value());
        if (found) {
            RC_ASSERT(glm::distance(*found, *expected) < search_error * (1 + glm::length(*expected)));
        }
    });
}

} // namespace
} // namespace gambol::test::geometry_test
