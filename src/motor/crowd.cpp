#include "math/hashing.hpp"
#include "motor/crowd_reader.hpp"
#include "motor/geometry.hpp"

#include <gambol/math/rotation.hpp>

#include <algorithm>
#include <bit>
#include <numeric>
#include <tuple>

// A hashed grid, sorted by counting: building it and each search cost the same however large the crowd is.
namespace gambol {
namespace {

using Cell = glm::vec<3, std::int64_t>;

/// Beyond this (m) a cell's number would not fit.
constexpr double farthest = 1e15;

Cell cell_of(const DVec3& position, double cells_per_metre) {
    const auto index = [&](double coordinate) {
        const double scaled = coordinate * cells_per_metre;
        const auto truncated = static_cast<std::int64_t>(scaled);
        return truncated - static_cast<std::int64_t>(scaled < static_cast<double>(truncated));
    };
    return {index(position.x), index(position.y), index(position.z)};
}

std::size_t bucket_of(const Cell& cell, std::size_t bucket_count) {
    return detail::mix_hash(detail::mix_hash(detail::mix_hash(0, cell.x), cell.y), cell.z) & (bucket_count - 1);
}

/// For two characters on the same spot: opposite ways, at an angle that differs from pair to pair.
DVec3 parting_direction(const State& state, BodyId other) {
    const std::uint64_t pair =
        detail::mix_hash(detail::mix_hash(0, std::min(state.id, other)), std::max(state.id, other));
    const DVec3 direction(state.frame * look_rotation(static_cast<float>(pair % 360)) * Vec3(1, 0, 0));
    return state.id < other ? direction : -direction;
}

void keep_nearest(const detail::Neighbour& neighbour, FixedList<detail::Neighbour, 8>& neighbours) {
    const auto nearer = [](const detail::Neighbour& a, const detail::Neighbour& b) {
        return std::tie(a.gap, a.id) < std::tie(b.gap, b.id);
    };
    if (neighbours.full() && nearer(neighbour, neighbours[neighbours.size() - 1])) {
        neighbours.pop_back();
    }
    if (neighbours.push_back(neighbour)) {
        std::rotate(std::upper_bound(neighbours.begin(), neighbours.end() - 1, neighbour, nearer), neighbours.end() - 1,
                    neighbours.end());
    }
}

} // namespace

void Crowd::clear() {
    added_.clear();
    members_.clear();
    bucket_starts_.clear();
}

void Crowd::add(const State& state, std::uint64_t groups) {
    const detail::Spine spine = detail::spine_of(state);
    const Member member{spine.center, spine.half_axis, state.radius, state.id, groups, state.controls.filter};
    if (detail::length_squared(member.center) < farthest * farthest && is_finite(member.half_axis)) {
        added_.push_back(member);
    }
}

void Crowd::build() {
    largest_extent_ = DVec3(0);
    for (const Member& member : added_) {
        largest_extent_ = glm::max(largest_extent_, DVec3(glm::abs(member.half_axis) + member.radius));
    }
    constexpr double smallest_cell = 2;
    cells_per_metre_ =
        1 / std::max({smallest_cell, 3 * largest_extent_.x, 3 * largest_extent_.y, 3 * largest_extent_.z});
    const std::size_t bucket_count = std::bit_ceil(added_.size() * 2);
    const auto bucket = [&](const Member& member) {
        return bucket_of(cell_of(member.center, cells_per_metre_), bucket_count);
    };
    bucket_starts_.assign(bucket_count + 1, 0);
    for (const Member& member : added_) {
        ++bucket_starts_[bucket(member)];
    }
    // Each entry is now the end of its bucket, and is counted down to the start as the bucket fills.
    std::partial_sum(bucket_starts_.begin(), bucket_starts_.end(), bucket_starts_.begin());
    members_.resize(added_.size());
    for (const Member& member : added_) {
        members_[--bucket_starts_[bucket(member)]] = member;
    }
}

void detail::CrowdReader::find(const Crowd& crowd, const State& state, const Spine& spine, double reach,
                               FixedList<Neighbour, 8>& neighbours) {
    if (crowd.members_.empty()) {
        return;
    }
    const DVec3& center = spine.center;
    const DVec3 half_axis(spine.half_axis);
    const DVec3 range = glm::abs(half_axis) + crowd.largest_extent_ + (state.radius + reach);
    const auto each_in_range = [&](const DVec3& within, const auto& visit) {
        const Cell low = cell_of(center - within, crowd.cells_per_metre_);
        const Cell high = cell_of(center + within, crowd.cells_per_metre_);
        for (Cell cell = low; cell.z <= high.z;) {
            const std::size_t bucket = bucket_of(cell, crowd.bucket_starts_.size() - 1);
            for (std::uint32_t i = crowd.bucket_starts_[bucket]; i < crowd.bucket_starts_[bucket + 1]; ++i) {
                const Crowd::Member& other = crowd.members_[i];
                const DVec3 apart = glm::abs(other.center - center);
                // Two cells may share a bucket.
                if (apart.x <= range.x && apart.y <= range.y && apart.z <= range.z &&
                    cell_of(other.center, crowd.cells_per_metre_) == cell) {
                    visit(other);
                }
            }
            if (++cell.x > high.x) {
                cell.x = low.x;
                if (++cell.y > high.y) {
                    cell.y = low.y;
                    ++cell.z;
                }
            }
        }
    };
    const auto is_accepted_by = [&](const Crowd::Member& other) {
        std::uint64_t own_groups = ~std::uint64_t{0};
        each_in_range(DVec3(0), [&](const Crowd::Member& member) {
            own_groups = member.id == state.id ? member.groups : own_groups;
        });
        return other.filter.accepts(state.id, own_groups);
    };
    const auto consider = [&](const Crowd::Member& other) {
        if (!state.controls.filter.accepts(other.id, other.groups) || !is_accepted_by(other)) {
            return;
        }
        const DVec3 offset = other.center - center;
        const PointPair pair =
            closest_points(-half_axis, half_axis, offset - DVec3(other.half_axis), offset + DVec3(other.half_axis));
        const DVec3 apart = pair.on_first - pair.on_second;
        const double radii = state.radius + other.radius;
        if (const double gap = glm::length(apart) - radii; gap <= reach) {
            constexpr double same_spot = 1e-4;
            const DVec3 level = flatten(apart, DVec3(state.up));
            const bool together = length_squared(level) < same_spot * same_spot;
            keep_nearest({gap, other.id, together ? parting_direction(state, other.id) : glm::normalize(level), radii},
                         neighbours);
        }
    };
    each_in_range(range, [&](const Crowd::Member& other) {
        if (other.id != state.id) {
            consider(other);
        }
    });
}

} // namespace gambol
