#include "motor/geometry/one_way.hpp"

#include <algorithm>

namespace gambol::detail {

namespace {

/// A face that is turned further than this (60 degrees) from a side is not on that side.
constexpr double same_side_cosine = 0.5;

/// Whether it was in front of the face through `point`. `gap` measures how far it was from the whole shape.
template <class Gap>
bool was_in_front(const Passer& passer, const DVec3& normal, const DVec3& point, const Tolerances& tolerance, Gap gap) {
    double least = std::min(glm::dot(passer.rod.bottom, normal), glm::dot(passer.rod.top, normal));
    for (const DVec3& corner : passer.corners) {
        least = std::min(least, glm::dot(corner, normal));
    }
    const double height = std::min(least - passer.rod.radius, 0.0) - glm::dot(point, normal);
    const double allowance = 3 * tolerance.slop;
    if (glm::dot(normal, passer.up) < same_side_cosine) {
        return height >= -allowance;
    }
    if (passer.dropping > 0) {
        return height > passer.dropping + passer.rod.radius / 2;
    }
    return height >= -allowance || (height >= -passer.step - tolerance.step && passer.step > 0 && gap() >= -allowance);
}

} // namespace

bool Passer::is_blocked_by(const Box& box, const DVec3& way, const DVec3& moved, const Tolerances& tolerance) const {
    const DVec3 own = box.axes.unturn(way);
    const DVec3 lean = magnitudes(own);
    const int axis = lean.y >= std::max(lean.x, lean.z) ? 1 : lean.x >= lean.z ? 0 : 2;
    DVec3 side(0);
    side[axis] = std::copysign(1.0, own[axis]);
    const DVec3 normal = box.axes.turn(side);
    return was_in_front(*this, normal, box.center + normal * box.half[axis] - moved, tolerance,
                        [&] { return nearest(rod.moved(moved), box, way).gap; });
}

bool Passer::is_blocked_by(const Piece& piece, const DVec3& way, const DVec3& moved,
                           const Tolerances& tolerance) const {
    const auto find_nearest = [&] { return nearest(rod.moved(moved), piece); };
    DVec3 normal = piece.one_sided || glm::dot(piece.normal, way) > 0 ? piece.normal : -piece.normal;
    DVec3 point = piece.corners[0];
    if (piece.corner_count == 2) {
        const Nearest found = find_nearest();
        normal = found.normal;
        point = found.point;
    }
    return glm::dot(normal, way) >= same_side_cosine &&
           was_in_front(*this, normal, point - moved, tolerance, [&] { return find_nearest().gap; });
}

} // namespace gambol::detail
