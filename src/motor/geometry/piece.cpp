#include "motor/geometry/geometry.hpp"

namespace gambol::detail {

Piece triangle_piece(const DVec3& a, const DVec3& b, const DVec3& c, bool one_sided) {
    // Below this sine of its corner angle, rounding would choose a triangle's normal.
    constexpr double thinnest = 1e-9;
    const DVec3 across = glm::cross(b - a, c - a);
    const double area_squared = length_squared(across);
    const bool has_area = area_squared > thinnest * thinnest * length_squared(b - a) * length_squared(c - a);
    return {.normal = has_area ? across * (1 / std::sqrt(area_squared)) : DVec3(0),
            .corners = {a, b, c, c},
            .rounding = 0,
            .source = 0,
            .corner_count = 3,
            .one_sided = one_sided && has_area};
}

Piece rectangle_piece(const DVec3& center, const DVec3& half_u, const DVec3& half_v, const DVec3& normal) {
    return {.normal = normal,
            .corners = {center - half_u - half_v, center + half_u - half_v, center + half_u + half_v,
                        center - half_u + half_v},
            .rounding = 0,
            .source = 0,
            .corner_count = 4,
            .one_sided = true};
}

Piece rounded_piece(const DVec3& start, const DVec3& end, double rounding) {
    return {.normal = DVec3(0),
            .corners = {start, end, end, end},
            .rounding = rounding,
            .source = 0,
            .corner_count = 2,
            .one_sided = false};
}

} // namespace gambol::detail
