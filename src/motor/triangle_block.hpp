#pragma once

#include <gambol/world/world.hpp>

#include <array>
#include <limits>

#if defined(GAMBOL_SIMD) && (defined(__SSE2__) || defined(_M_X64))
#define GAMBOL_SSE2
#include <xmmintrin.h>
#endif

namespace gambol::detail {

/// A few triangles, with their bounds laid out so that one instruction compares all of them.
struct TriangleBlock {
    static constexpr unsigned lanes = 4;
    using Lanes = std::array<float, lanes>;

    std::array<Lanes, 3> min;
    std::array<Lanes, 3> max;
    std::array<Triangle, lanes> triangles;
    std::uint16_t count = 0;
    bool one_sided = false;

    explicit TriangleBlock(bool is_one_sided) : triangles{}, one_sided(is_one_sided) {
        // Unused lanes have bounds that nothing overlaps.
        for (int axis = 0; axis < 3; ++axis) {
            min[axis].fill(std::numeric_limits<float>::infinity());
            max[axis].fill(-std::numeric_limits<float>::infinity());
        }
    }

    void add(const Triangle& triangle, const Vec3& low, const Vec3& high) {
        for (int axis = 0; axis < 3; ++axis) {
            min[axis][count] = low[axis];
            max[axis][count] = high[axis];
        }
        triangles[count++] = triangle;
    }

    /// A bit for each triangle whose bounds overlap the box from `low` to `high`.
    [[nodiscard]] unsigned overlapping(const Vec3& low, const Vec3& high) const {
#ifdef GAMBOL_SSE2
        const auto overlap_along = [&](int axis) {
            return _mm_and_ps(_mm_cmple_ps(_mm_loadu_ps(min[axis].data()), _mm_set1_ps(high[axis])),
                              _mm_cmpge_ps(_mm_loadu_ps(max[axis].data()), _mm_set1_ps(low[axis])));
        };
        return _mm_movemask_ps(_mm_and_ps(_mm_and_ps(overlap_along(0), overlap_along(1)), overlap_along(2)));
#else
        unsigned mask = 0;
        for (unsigned lane = 0; lane < lanes; ++lane) {
            bool overlaps = true;
            for (int axis = 0; axis < 3; ++axis) {
                overlaps = overlaps && min[axis][lane] <= high[axis] && max[axis][lane] >= low[axis];
            }
            mask |= static_cast<unsigned>(overlaps) << lane;
        }
        return mask;
#endif
    }
};

} // namespace gambol::detail
