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

    void set(unsigned lane, const Vec3& low, const Vec3& high) {
        for (int axis = 0; axis < 3; ++axis) {
            min[axis][lane] = low[axis];
            max[axis][lane] = high[axis];
        }
    }
    /// Makes one lane the bounds of all of `inner`'s.
    void enclose(unsigned lane, const LaneBounds& inner) {
        for (int axis = 0; axis < 3; ++axis) {
            const Lanes& low = inner.min[axis];
            const Lanes& high = inner.max[axis];
            min[axis][lane] = std::min(std::min(low[0], low[1]), std::min(low[2], low[3]));
            max[axis][lane] = std::max(std::max(high[0], high[1]), std::max(high[2], high[3]));
        }
    }
};

/// A few triangles, with their bounds.
struct TriangleBlock : LaneBounds {
    std::array<Triangle, lanes> triangles;
    std::array<Surface, lanes> surfaces{};
    std::uint16_t count = 0;
    bool one_sided = false;
    /// For `Surroundings`: the pieces that it has made of them, which hold for as long as `selection` is its own.
    std::array<std::uint32_t, lanes> pieces{};
    std::uint64_t selection = 0;

    explicit TriangleBlock(bool is_one_sided) : triangles{}, one_sided(is_one_sided) {}

    void add(const Triangle& triangle, const Vec3& low, const Vec3& high, const Surface& surface) {
        surfaces[count] = surface;
        set(count, low, high);
        triangles[count++] = triangle;
    }
};

/// A branch of a tree over blocks. Its lanes are the bounds of neighbouring blocks, or of neighbouring branches.
struct BlockBranch : LaneBounds {
    std::uint32_t first = 0; ///< The first lane's. The blocks are numbered first, and then the branches.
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

/// Finds the bounds that a box meets on its way along a path. It errs only toward finding more.
class PathFilter {
public:
    PathFilter(const Vec3& low, const Vec3& high, const Vec3& path) {
        constexpr float rounding = 1e-5F;
        for (int axis = 0; axis < 3; ++axis) {
            const float margin = (std::abs(low[axis]) + std::abs(high[axis]) + glm::length(path)) * rounding;
            const bool back = path[axis] < 0;
            back_[axis] = back;
            front_[axis] = back ? low[axis] - margin : high[axis] + margin;
            rear_[axis] = back ? high[axis] + margin : low[axis] - margin;
            per_metre_[axis] = (back ? -1.0F : 1.0F) / std::max(std::abs(path[axis]), margin * rounding);
        }
    }

    /// A bit for each that it meets within this share of the path.
    [[nodiscard]] unsigned lanes_met(const LaneBounds& block, float share) const {
#ifdef GAMBOL_SSE2
        __m128 enters = _mm_setzero_ps();
        __m128 leaves = _mm_set1_ps(share);
        for (int axis = 0; axis < 3; ++axis) {
            const auto time_to = [&](bool is_max, float from) {
                const __m128 side = _mm_loadu_ps((is_max ? block.max : block.min)[axis].data());
                return _mm_mul_ps(_mm_sub_ps(side, _mm_set1_ps(from)), _mm_set1_ps(per_metre_[axis]));
            };
            enters = _mm_max_ps(enters, time_to(back_[axis], front_[axis]));
            leaves = _mm_min_ps(leaves, time_to(!back_[axis], rear_[axis]));
        }
        return _mm_movemask_ps(_mm_cmple_ps(enters, leaves));
#else
        unsigned mask = 0;
        for (unsigned lane = 0; lane < LaneBounds::lanes; ++lane) {
            float enters = 0;
            float leaves = share;
            for (int axis = 0; axis < 3; ++axis) {
                const auto time_to = [&](bool is_max, float from) {
                    return ((is_max ? block.max : block.min)[axis][lane] - from) * per_metre_[axis];
                };
                enters = std::max(enters, time_to(back_[axis], front_[axis]));
                leaves = std::min(leaves, time_to(!back_[axis], rear_[axis]));
            }
            mask |= static_cast<unsigned>(enters <= leaves) << lane;
        }
        return mask;
#endif
    }

private:
    std::array<bool, 3> back_{};
    Vec3 front_{0};
    Vec3 rear_{0};
    Vec3 per_metre_{0};
};

} // namespace gambol::detail
