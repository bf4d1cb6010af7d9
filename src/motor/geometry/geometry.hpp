#pragma once

#include <gambol/math/collision.hpp>
#include <gambol/math/vector.hpp>

#include <array>
#include <cstdint>
#include <limits>

// Exact tests between a capsule and one piece of the world. Coordinates are relative to the character.
namespace gambol::detail {

/// A capsule, or a sphere if both ends are the same.
struct Rod {
    DVec3 bottom;
    DVec3 top;
    double radius;

    [[nodiscard]] Rod moved(const DVec3& offset) const { return {bottom + offset, top + offset, radius}; }
};

/// A flat convex polygon of three or four corners, or a rounded line of two.
struct Piece {

    DVec3 normal; ///< Unit, with the corners anticlockwise around it. Zero if the piece has no area.
    std::array<DVec3, 4> corners;
    double rounding;
    std::uint32_t source; ///< For `Surroundings`: which body it is of.
    std::uint8_t corner_count;
    bool one_sided; ///< The face of a solid: other faces answer for what is behind it.
    Surface surface{};
};

Piece triangle_piece(const DVec3& a, const DVec3& b, const DVec3& c, bool one_sided);
/// The face of a box. `normal` is along `cross(half_u, half_v)`.
Piece rectangle_piece(const DVec3& center, const DVec3& half_u, const DVec3& half_v, const DVec3& normal);
Piece rounded_piece(const DVec3& start, const DVec3& end, double rounding);

/// Where a rod and a piece are closest.
struct Nearest {
    double gap = std::numeric_limits<double>::infinity(); ///< Negative where they overlap.
    DVec3 normal{0};                                      ///< From the piece to the rod.
    DVec3 point{0};                                       ///< On the piece.
    /// On an edge or a corner: that of the face there, or of several the most nearly level. Otherwise `normal`.
    DVec3 face_normal{0};
    bool on_face = false; ///< Not on an edge or a corner.

    bool pierced = false; ///< The rod's axis meets the piece, so `normal` is only a guess at the way out.
    bool curved = false;  ///< On a sphere or a capsule.
};

/// Distances (m) that differ by less than this are the same.
inline constexpr double same_distance = 1e-9;
/// A rod this near (m) to a shape already touches it.
inline constexpr double contact_tolerance = 1e-7;
/// A normal whose dot product with a face's is above this is that face's.
inline constexpr double on_face_cosine = 1 - 1e-10;

struct PointPair {
    DVec3 on_first;
    DVec3 on_second;
};

/// The closest points of two line segments. For parallel ones, the pair nearest to `first_end`.
PointPair closest_points(const DVec3& first_start, const DVec3& first_end, const DVec3& second_start,
                         const DVec3& second_end);

/// Whether `point`, dropped onto the plane of a piece that has an area, is on the piece.
bool is_over(const Piece& piece, const DVec3& point);

Nearest nearest(const Rod& rod, const Piece& piece);

/// The fraction of `path` after which the rod first touches the piece; 1 if it does not. A piece that it already
/// touches gives 0 if the path leads further in, and 1 otherwise. A time after `limit` may be given as 1.
double time_of_impact(const Rod& rod, const DVec3& path, const Piece& piece, double limit = 1);

/// A quick test that is false only if `nearest` would find a gap over `max_gap`, or the rod is behind a solid's face.
bool may_touch(const Rod& rod, const Piece& piece, double max_gap);

/// A quick test that is true only if the rod's axis, going along `path` and never nearer to the piece's plane than
/// `least_height`, stays more than `reach` from the piece.
bool passes_beside(const Piece& piece, const Rod& rod, const DVec3& path, double least_height, double reach);

/// The fraction of `path` after which a point at `offset` from a centre comes within `reach` of it; 1 if it does not.
double time_to_reach(const DVec3& offset, const DVec3& path, double reach);

/// Whether all of a piece is nearer to the rod's bottom than to the rest of its axis, wherever along `path` it is.
inline bool is_below(const Piece& piece, const Rod& rod, const DVec3& path) {
    const DVec3 axis = rod.top - rod.bottom;
    if (axis == DVec3(0)) {
        return true;
    }
    const double lowest = glm::min(0.0, glm::dot(axis, path));
    for (int i = 0; i < piece.corner_count; ++i) {
        if (glm::dot(axis, piece.corners[i] - rod.bottom) > lowest) {
            return false;
        }
    }
    return true;
}

inline const DVec3& corner_after(const Piece& piece, int index) {
    return piece.corners[index + 1 == piece.corner_count ? 0 : index + 1];
}

inline double length_squared(const DVec3& v) {
    return glm::dot(v, v);
}

} // namespace gambol::detail
