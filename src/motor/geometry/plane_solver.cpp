#include "motor/geometry/plane_solver.hpp"

#include <algorithm>
#include <limits>

// Planes are taken one at a time. If the answer so far breaks the next one, the new answer lies on that plane,
// which leaves the same problem in one dimension less. So the result is exact, with no iteration to converge.
namespace gambol::detail {
namespace {

constexpr double violation_tolerance = 1e-10;
constexpr double parallel_sine = 1e-9;

double shortfall(const Plane& plane, const DVec3& point) {
    return plane.least - glm::dot(plane.normal, point);
}

/// `start` is the point of the line nearest to the target.
std::optional<DVec3> solve_on_line(const DVec3& start, const DVec3& direction, std::span<const Plane> planes) {
    double low = -std::numeric_limits<double>::infinity();
    double high = std::numeric_limits<double>::infinity();
    for (const Plane& plane : planes) {
        const double needed = shortfall(plane, start) - violation_tolerance;
        const double gain = glm::dot(plane.normal, direction);
        if (gain > parallel_sine) {
            low = std::max(low, needed / gain);
        } else if (gain < -parallel_sine) {
            high = std::min(high, needed / gain);
        } else if (needed > 0) {
            return std::nullopt;
        }
    }
    if (low > high) {
        return std::nullopt;
    }
    return start + direction * std::clamp(0.0, low, high);
}

std::optional<DVec3> solve_on_plane(const DVec3& target, const Plane& on, std::span<const Plane> planes) {
    const DVec3 start = target + on.normal * shortfall(on, target);
    std::optional<DVec3> best = start;
    for (std::size_t i = 0; best && i < planes.size(); ++i) {
        if (shortfall(planes[i], *best) <= violation_tolerance) {
            continue;
        }
        const DVec3 crease = glm::cross(on.normal, planes[i].normal);
        const double sine = glm::length(crease);
        if (sine <= parallel_sine) {
            return std::nullopt;
        }
        const DVec3 direction = crease / sine;
        const DVec3 toward_crease = glm::cross(direction, on.normal);
        best = solve_on_line(start + toward_crease * (shortfall(planes[i], start) / sine), direction, planes.first(i));
    }
    return best;
}

} // namespace

std::optional<DVec3> nearest_allowed(const DVec3& target, std::span<const Plane> planes) {
    std::optional<DVec3> best = target;
    for (std::size_t i = 0; best && i < planes.size(); ++i) {
        if (shortfall(planes[i], *best) > violation_tolerance) {
            best = solve_on_plane(target, planes[i], planes.first(i));
        }
    }
    return best;
}

} // namespace gambol::detail
