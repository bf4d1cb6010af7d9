#pragma once

#include <gambol/world/world.hpp>

#include <algorithm>
#include <array>
#include <limits>

#if defined(GAMBOL_SIMD) && (defined(__SSE2__) || defined(_M_X64))
#define GAMBOL_SSE2
#include <xmmintrin.h>
#endif

namespace gambol::detail {

/// A few bounds, laid out so that one instruction compares all of them.
struct LaneBounds {
    static constexpr unsigned lanes = 4;
    using Lanes = std::array<float, lanes>;

    std::array<Lanes, 3> min;
    std::array<Lanes, 3> max;

    LaneBounds() {
        // Unused lanes have bounds that nothing overlaps.
        for (int axis = 0; axis < 3; ++axis) {
            min[axis].fill(std::numeric_limits<float>::infinity());
            max[axis].fill(-std::numeric_limits<float>::infinity());
        }
    }

    /// Lane by lane.
    void include(const LaneBounds& other) {
        for (int axis = 0; axis < 3; ++axis) {
            for (unsigned lane = 0; lane < lanes; ++lane) {
                min[axis][lane] = std::min(min[axis][lane], other.min[axis][lane]);
                max[axis][lane] = std::max(max[axis][lane], other.max[axis][lane]);
            }
        }
    }
};

/// A few triangles, with their bounds.
struct TriangleBlock : LaneBounds {
    std::array<Triangle, lanes> triangles;
    std::array<Surface, lanes> surfaces{};
    std::uint16_t count = 0;
    bool one_sided = false;

    explicit TriangleBlock(bool is_one_sided) : triangles{}, one_sided(is_one_sided) {}

    void add(const Triangle& triangle, const Vec3& low, const Vec3& high, const Surface& surface) {
        surfaces[count] = surface;
        for (int axis = 0; axis < 3; ++axis) {
            min[axis][count] = low[axis];
            max[axis][count] = high[axis];
        }
        triangles[count++] = triangle;
    }
};

/// Finds the triangles whose bounds are within `reach` of a box. It errs only toward finding more.
class BlockFilter {
public:
    BlockFilter(const Vec3& low, const Vec3& high, float reach)
        : low_(low), high_(high), limit_(reach * reach * (1 + rounding)) {}

    /// A bit for each triangle that it finds.
    [[nodiscard]] unsigned lanes_near(const LaneBounds& block) const {
#ifdef GAMBOL_SSE2
        const auto squared_along = [&](int axis) {
            const __m128 above = _mm_sub_ps(_mm_loadu_ps(block.min[axis].data()), _mm_set1_ps(high_[axis]));
            const __m128 below = _mm_sub_ps(_mm_set1_ps(low_[axis]), _mm_loadu_ps(block.max[axis].data()));
            const __m128 apart = _mm_max_ps(_mm_max_ps(above, below), _mm_setzero_ps());
            return _mm_mul_ps(apart, apart);
        };
        const __m128 squared = _mm_add_ps(_mm_add_ps(squared_along(0), squared_along(1)), squared_along(2));
        return _mm_movemask_ps(_mm_cmple_ps(squared, _mm_set1_ps(limit_)));
#else
        unsigned mask = 0;
        for (unsigned lane = 0; lane < LaneBounds::lanes; ++lane) {
            float squared = 0;
            for (int axis = 0; axis < 3; ++axis) {
                const float apart =
                    std::max({block.min[axis][lane] - high_[axis], low_[axis] - block.max[axis][lane], 0.0F});
                squared += apart * apart;
            }
            mask |= static_cast<unsigned>(squared <= limit_) << lane;
        }
        return mask;
#endif
    }

private:
    static constexpr float rounding = 1e-5F;

    Vec3 low_;
    Vec3 high_;
    float limit_;
};

} // namespace gambol::detail
