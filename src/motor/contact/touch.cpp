#include "motor/contact/touch.hpp"
#include "motor/tolerances.hpp"

#include <algorithm>
#include <bit>
#include <compare>
#include <tuple>

namespace gambol::detail {
namespace {

/// Normals whose dot product is above this (0.01 degrees apart) belong to the same surface.
constexpr double same_direction = 1 - 1.5e-8;

/// Deepest first; the rest only makes the order total.
bool comes_before(const Touch& a, const Touch& b) {
    if (a.gap != b.gap) {
        return a.gap < b.gap;
    }
    const auto key = [](const Touch& t) {
        return std::tie(t.normal.x, t.normal.y, t.normal.z, t.point.x, t.point.y, t.point.z, t.face_normal.x,
                        t.face_normal.y, t.face_normal.z, t.id, t.surface.material, t.surface.flags);
    };
    // Triangles that lie in one plane can differ only in the signs of zeros, which reach the state.
    const auto bits = [](const Touch& t) {
        return std::bit_cast<std::array<std::uint64_t, 9>>(std::array{t.normal, t.point, t.face_normal});
    };
    const std::partial_ordering order = key(a) <=> key(b);
    return std::is_eq(order) ? bits(a) < bits(b) : std::is_lt(order);
}

/// Whether `touch` adds nothing to `surface`: it is the same plane, or an edge that lies in or behind that plane.
bool is_part_of(const Touch& touch, const Touch& surface, const Tolerances& tolerance) {
    if (glm::dot(touch.normal, surface.normal) > same_direction) {
        const bool moves_apart = touch.body != surface.body && (touch.moving || surface.moving);
        return !moves_apart && touch.gap >= surface.gap - rest_tolerance;
    }
    if (glm::dot(surface.normal, touch.point - surface.point) > tolerance.seam) {
        return false;
    }
    // An edge that stops sweeps must be kept, or nothing would steer the body round it. Sunk deep into a surface,
    // the body also meets the faces that are buried in it.
    return (!touch.on_face && !tolerance.blocks(touch.gap)) ||
           (tolerance.overlapping(surface.gap) && surface.gap <= touch.gap);
}

} // namespace

void TouchMerger::add(const Touch& touch) {
    if (sorted_.full()) {
        if (!comes_before(touch, sorted_[sorted_.size() - 1])) {
            return;
        }
        sorted_.pop_back();
    }
    sorted_.push_back(touch);
    for (std::size_t i = sorted_.size() - 1; i > 0 && comes_before(sorted_[i], sorted_[i - 1]); --i) {
        std::swap(sorted_[i], sorted_[i - 1]);
    }
}

void TouchMerger::merge(const DVec3& up, const Tolerances& tolerance, Touches& merged) const {
    merged.clear();
    if (sorted_.size() == 1) {
        merged.push_back(sorted_[0]);
        return;
    }
    // Faces go first, as they can hide edges that are deeper than they are.
    for (const bool faces : {true, false}) {
        for (const Touch& touch : sorted_) {
            if (touch.on_face != faces) {
                continue;
            }
            Touch* const surface = std::find_if(merged.begin(), merged.end(),
                                                [&](const Touch& kept) { return is_part_of(touch, kept, tolerance); });
            if (surface == merged.end()) {
                merged.push_back(touch);
            } else if (!surface->on_face && glm::dot(touch.face_normal, up) > glm::dot(surface->face_normal, up) &&
                       length_squared(touch.point - surface->point) < tolerance.seam * tolerance.seam) {
                surface->face_normal = touch.face_normal;
            }
        }
    }
    if (merged.size() > 1) {
        std::sort(merged.begin(), merged.end(), comes_before);
    }
}

} // namespace gambol::detail
