#include "math/hashing.hpp"
#include "motor/crowd/crowd_reader.hpp"
#include "motor/geometry/axes.hpp"
#include "motor/geometry/bounds.hpp"
#include "motor/geometry/geometry.hpp"

#include <gambol/math/rotation.hpp>

#include <algorithm>
#include <bit>
#include <numeric>
#include <tuple>

// A hashed grid, sorted by counting: building it and each search cost the same however large the crowd is.
// The cells of a row along X have consecutive buckets, so a search reads one run of memory for each row.
namespace gambol {
namespace {

using Cell = glm::vec<3, std::uint64_t>;

/// Beyond this (m) a cell's number would not fit.
constexpr double farthest = 1e15;

/// `offset` is from the crowd's lowest corner, so a crowd on level ground fills one layer of cells.
Cell cell_of(const DVec3& offset, double cells_per_metre) {
    return Cell(glm::vec<3, std::int64_t>(offset * cells_per_metre));
}

std::size_t bucket_of(const Cell& cell, std::size_t bucket_count) {
    return (detail::mix_hash(detail::mix_hash(0, cell.y), cell.z) + cell.x) & (bucket_count - 1);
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
    members_.clear();
    bearings_.clear();
    spots_.clear();
    bucket_starts_.clear();
}

void Crowd::add(const State& state, std::uint64_t groups) {
    const detail::Spine spine = detail::spine_of(state);
    const Member member{spine.center, spine.half_axis, state.radius, state.id, groups, state.controls.filter};
    if (detail::length_squared(member.center) < farthest * farthest && is_finite(member.half_axis)) {
        members_.push_back(member);
        bearings_.push_back({state.velocity, state.frame, state.facing, state.move});
    }
}

void Crowd::build() {
    largest_extent_ = DVec3(0);
    lowest_ = DVec3(farthest);
    highest_ = -lowest_;
    for (const Member& member : members_) {
        lowest_ = glm::min(lowest_, member.center);
        highest_ = glm::max(highest_, member.center);
        largest_extent_ = glm::max(largest_extent_, DVec3(glm::abs(member.half_axis) + member.radius));
    }
    constexpr double smallest_cell = 2;
    cells_per_metre_ =
        1 / std::max({smallest_cell, 3 * largest_extent_.x, 3 * largest_extent_.y, 3 * largest_extent_.z});
    const std::size_t bucket_count = std::bit_ceil(members_.size() * 2);
    const auto bucket = [&](const Member& member) {
        return bucket_of(cell_of(member.center - lowest_, cells_per_metre_), bucket_count);
    };
    bucket_starts_.assign(bucket_count + 1, 0);
    for (const Member& member : members_) {
        ++bucket_starts_[bucket(member)];
    }
    // Each entry is now the end of its bucket, and is counted down to the start as the bucket fills.
    std::partial_sum(bucket_starts_.begin(), bucket_starts_.end(), bucket_starts_.begin());
    spots_.resize(members_.size());
    for (std::size_t index = 0; index < members_.size(); ++index) {
        spots_[--bucket_starts_[bucket(members_[index])]] = {members_[index].center, index};
    }
}

FixedList<Bystander, 8> Crowd::around(const State& state, float reach) const {
    FixedList<detail::Neighbour, 8> neighbours;
    const detail::Spine spine = detail::spine_of(state);
    if (reach >= 0 && reach < farthest && is_finite(spine.center)) {
        detail::CrowdReader::find(*this, state, spine, reach, neighbours);
    }
    FixedList<Bystander, 8> bystanders;
    for (const detail::Neighbour& neighbour : neighbours) {
        const Member& member = members_[neighbour.member];
        const Bearing& bearing = bearings_[neighbour.member];
        bystanders.push_back({member.id, flatten(Vec3(member.center - spine.center), state.up),
                              static_cast<float>(neighbour.gap), member.radius, bearing.velocity,
                              bearing.frame * look_rotation(bearing.facing) * Vec3(0, 0, -1), bearing.move});
    }
    return bystanders;
}

template <class Visit> void detail::CrowdReader::each_within(const Crowd& crowd, const Bounds& bounds, Visit visit) {
    const auto cell_at = [&](const DVec3& point) {
        return cell_of(glm::clamp(point, crowd.lowest_, crowd.highest_) - crowd.lowest_, crowd.cells_per_metre_);
    };
    const Cell low = cell_at(bounds.min);
    const Cell high = cell_at(bounds.max);
    const std::size_t bucket_count = crowd.bucket_starts_.size() - 1;
    const std::size_t row_length = std::min<std::uint64_t>(high.x - low.x + 1, bucket_count);
    const auto scan = [&](const Cell& row, std::size_t first_bucket, std::size_t end_bucket) {
        for (std::uint32_t i = crowd.bucket_starts_[first_bucket]; i < crowd.bucket_starts_[end_bucket]; ++i) {
            const DVec3& center = crowd.spots_[i].center;
            // Two rows may share a bucket.
            if (overlap(bounds, {center, center}) && cell_at(center).y == row.y && cell_at(center).z == row.z) {
                visit(crowd.members_[crowd.spots_[i].member]);
            }
        }
    };
    for (Cell row = low; row.z <= high.z; ++row.z) {
        for (row.y = low.y; row.y <= high.y; ++row.y) {
            const std::size_t first = bucket_of(row, bucket_count);
            scan(row, first, std::min(first + row_length, bucket_count));
            if (first + row_length > bucket_count) {
                scan(row, 0, first + row_length - bucket_count);
            }
        }
    }
}

void detail::CrowdReader::find(const Crowd& crowd, const State& state, const Spine& spine, double reach,
                               FixedList<Neighbour, 8>& neighbours) {
    if (crowd.spots_.empty()) {
        return;
    }
    const DVec3& center = spine.center;
    const DVec3 half_axis(spine.half_axis);
    const DVec3 range = magnitudes(half_axis) + crowd.largest_extent_ + (state.radius + reach);
    const auto is_accepted_by = [&](const Crowd::Member& other) {
        std::uint64_t own_groups = ~std::uint64_t{0};
        each_within(crowd, padded({center, center}, state.radius), [&](const Crowd::Member& member) {
            own_groups = member.id == state.id ? member.groups : own_groups;
        });
        return other.filter.accepts(state.id, own_groups);
    };
    each_within(crowd, {center - range, center + range}, [&](const Crowd::Member& other) {
        if (other.id == state.id || !state.controls.filter.accepts(other.id, other.groups)) {
            return;
        }
        const DVec3 offset = other.center - center;
        const PointPair pair =
            closest_points(-half_axis, half_axis, offset - DVec3(other.half_axis), offset + DVec3(other.half_axis));
        const DVec3 apart = pair.on_first - pair.on_second;
        const double radii = state.radius + other.radius;
        if (const double gap = glm::length(apart) - radii; gap <= reach && is_accepted_by(other)) {
            constexpr double same_spot = 1e-4;
            const DVec3 level = flatten(apart, DVec3(state.up));
            const bool together = length_squared(level) < same_spot * same_spot;
            keep_nearest({gap, other.id, together ? parting_direction(state, other.id) : glm::normalize(level), radii,
                          static_cast<std::size_t>(&other - crowd.members_.data())},
                         neighbours);
        }
    });
}

} // namespace gambol
