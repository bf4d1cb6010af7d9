#include "motor/cache/shape_store.hpp"

#include "motor/cache/prefetch.hpp"

#include <algorithm>

namespace gambol::detail {
namespace {

/// Shapes that have changed are expected to change again for this many gathers, so no more is fetched than is needed.
constexpr std::uint8_t restless_gathers = 8;

template <class Item> std::uint32_t count_of(const std::vector<Item>& items) {
    return static_cast<std::uint32_t>(items.size());
}

template <class Item> void erase_range(std::vector<Item>& items, std::uint32_t first, std::uint32_t count) {
    items.erase(items.begin() + first, items.begin() + first + count);
}

inline Vec3 lowest(const Triangle& t) {
    return {std::min({t[0].x, t[1].x, t[2].x}), std::min({t[0].y, t[1].y, t[2].y}), std::min({t[0].z, t[1].z, t[2].z})};
}

inline Vec3 highest(const Triangle& t) {
    return {std::max({t[0].x, t[1].x, t[2].x}), std::max({t[0].y, t[1].y, t[2].y}), std::max({t[0].z, t[1].z, t[2].z})};
}

Bounds world_bounds(const ShapeStore::Entry& entry, const DVec3& position) {
    constexpr double float_precision = 1e-6;
    const DVec3 middle = (DVec3(entry.low) + DVec3(entry.high)) * 0.5;
    const DVec3 half = DVec3(entry.high) - middle;
    const DVec3 center = position + entry.axes.turn(middle);
    const DVec3 extent = entry.axes.turn_extent(half + (magnitudes(middle) + half) * float_precision);
    return {center - extent, center + extent};
}

} // namespace

void ShapeStore::clear() {
    entries_.clear();
    bounds_.clear();
    blocks_.clear();
    branches_.clear();
    solids_.clear();
}

void ShapeStore::begin(const CollisionFilter& filter, const Bounds& needed, const Bounds& wanted) {
    filter_ = filter;
    needed_ = needed;
    wanted_ = wanted;
    fetched_blocks_ = 0;
    stale_count_ = entries_.size();
    for (Entry& entry : entries_) {
        entry.current = false;
    }
}

void ShapeStore::end(bool keep) {
    finish_entry();
    if (fetched_blocks_ > 0) {
        const DVec3 size = wanted_.max - wanted_.min;
        const double area = size.x * size.y * size.z / std::min({size.x, size.y, size.z});
        density_ = static_cast<double>(fetched_blocks_) / area;
    } else if (std::isinf(density_) && !solids_.empty()) {
        density_ = 0;
    }
    for (std::size_t i = entries_.size(); !keep && stale_count_ > 0 && i-- > 0;) {
        if (!entries_[i].current) {
            erase(i);
        }
    }
}

void ShapeStore::prefetch() const {
    const std::uint64_t present =
        entries_.size() < mask_bits ? (std::uint64_t{1} << entries_.size()) - 1 : ~std::uint64_t{0};
    for (std::uint64_t used = present & ~unused_; used != 0; used &= used - 1) {
        prefetch_bytes(&entries_[std::countr_zero(used)], sizeof(Entry));
    }
    prefetch_bytes(bounds_.data(), bounds_.size() * sizeof(Bounds));
    prefetch_bytes(solids_.data(), solids_.size() * sizeof(Solid));
}

std::optional<Bounds> ShapeStore::add_body(const Body& body) {
    finish_entry();
    if (body.id == no_body || !filter_.accepts(body.id, body.groups)) {
        return std::nullopt;
    }
    std::uint8_t restless = body.shape_version == 0 ? restless_gathers : 0;
    const auto is_same = [&](const Entry& entry) { return entry.body.id == body.id && !entry.current; };
    if (const auto known = stale_count_ > 0 ? std::ranges::find_if(entries_, is_same) : entries_.end();
        known != entries_.end()) {
        known->restless = known->body.shape_version != body.shape_version
                              ? restless_gathers
                              : std::max(known->restless, std::uint8_t{1}) - 1;
        restless = std::max(restless, known->restless);
        if (known->body.rotation != body.rotation) {
            known->axes = Axes(body.rotation);
        }
        if (body.shape_version != 0 && known->body.shape_version == body.shape_version &&
            encloses(known->covered, localise(needed_, body.position, known->axes))) {
            if (known->body.position != body.position || known->body.rotation != body.rotation) {
                bounds_[known - entries_.begin()] = world_bounds(*known, body.position);
            }
            known->body = body;
            known->current = true;
            --stale_count_;
            return std::nullopt;
        }
        erase(known - entries_.begin());
    }
    const Axes axes(body.rotation);
    entries_.push_back({.first_block = count_of(blocks_),
                        .first_branch = count_of(branches_),
                        .first_solid = count_of(solids_),
                        .body = body,
                        .axes = axes,
                        .covered = localise(restless == 0 ? wanted_ : needed_, body.position, axes),
                        .current = true,
                        .restless = restless});
    filling_ = true;
    surface_ = {};
    block_open_ = false;

    return entries_.back().covered;
}

void ShapeStore::finish_entry() {
    if (!filling_) {
        return;
    }
    filling_ = false;
    Entry& entry = entries_.back();
    bounds_.push_back(world_bounds(entry, entry.body.position));
    grow_tree(entry);
    fetched_blocks_ += entry.restless == 0 ? entry.block_count : 0;
}

// Backends give neighbouring triangles together, so it groups them as they came and sorts nothing.
void ShapeStore::grow_tree(Entry& entry) {
    for (std::uint32_t first = 0, end = entry.block_count; end - first > 1;) {
        for (; first < end; first = std::min(first + LaneBounds::lanes, end)) {
            BlockBranch branch;
            branch.first = first;
            for (std::uint32_t child = first; child < std::min(first + LaneBounds::lanes, end); ++child) {
                child < entry.block_count
                    ? branch.enclose(child - first, blocks_[entry.first_block + child])
                    : branch.enclose(child - first, branches_[entry.first_branch + child - entry.block_count]);
            }
            branches_.push_back(branch);
            ++entry.branch_count;
        }
        end = entry.block_count + entry.branch_count;
    }
}

bool ShapeStore::is_inert() const {
    return std::ranges::all_of(entries_, [](const Entry& entry) {
        return entry.body.kind == BodyKind::fixed && entry.body.effects.surface_velocity == Vec3(0) &&
               entry.body.effects.launch == Vec3(0);
    });
}

void ShapeStore::erase(std::size_t entry_index) {
    const Entry gone = entries_[entry_index];
    --stale_count_;
    erase_range(blocks_, gone.first_block, gone.block_count);
    erase_range(branches_, gone.first_branch, gone.branch_count);
    erase_range(solids_, gone.first_solid, gone.solid_count);
    bounds_.erase(bounds_.begin() + static_cast<std::ptrdiff_t>(entry_index));
    auto later = entries_.erase(entries_.begin() + static_cast<std::ptrdiff_t>(entry_index));
    for (; later != entries_.end(); ++later) {
        later->first_block -= gone.block_count;
        later->first_branch -= gone.branch_count;
        later->first_solid -= gone.solid_count;
    }
}

void ShapeStore::add_triangle(const Triangle& triangle, const Vec3& low, const Vec3& high, bool one_sided) {
    if (!block_open_) {
        blocks_.emplace_back(one_sided);
        ++entries_.back().block_count;
    }
    blocks_.back().add(triangle, low, high, surface_);
    entries_.back().include(low, high);
    block_open_ = blocks_.back().count < TriangleBlock::lanes;
}

void ShapeStore::set_surface(const Surface& part) {
    if (filling_) {
        surface_ = part;
        entries_.back().part_flags |= part.flags;
    }
}

void ShapeStore::add_triangles(std::span<const Triangle> triangles) {
    if (!filling_) {
        return;
    }
    const Vec3 min(entries_.back().covered.min);
    const Vec3 max(entries_.back().covered.max);
    for (const Triangle& triangle : triangles) {
        const Vec3 low = lowest(triangle);
        const Vec3 high = highest(triangle);
        if (low.x <= max.x && low.y <= max.y && low.z <= max.z && high.x >= min.x && high.y >= min.y &&
            high.z >= min.z) {
            add_triangle(triangle, low, high, false);
        }
    }
}

void ShapeStore::add_hull(std::span<const Triangle> surface) {
    if (!filling_ || surface.empty()) {
        return;
    }
    DVec3 middle{0};
    for (const Triangle& face : surface) {
        middle += DVec3(face[0]) + DVec3(face[1]) + DVec3(face[2]);
    }
    middle /= 3.0 * static_cast<double>(surface.size());
    const auto depth_behind = [&](const Triangle& face) {
        const DVec3 corner(face[0]);
        const DVec3 across = glm::cross(DVec3(face[1]) - corner, DVec3(face[2]) - corner);
        return glm::dot(direction_or(across, DVec3(0)), corner - middle);
    };
    // A flat hull has no inside, and no outside to turn its faces to.
    constexpr double thinnest = 1e-4;
    if (std::ranges::all_of(surface, [&](const Triangle& face) { return std::abs(depth_behind(face)) < thinnest; })) {
        add_triangles(surface);
        return;
    }
    const std::uint32_t first_block = entries_.back().block_count;
    block_open_ = false;
    for (const Triangle& face : surface) {
        add_triangle(depth_behind(face) >= 0 ? face : Triangle{face[0], face[2], face[1]}, lowest(face), highest(face),
                     true);
    }
    block_open_ = false;
    add_solid({.kind = Solid::Kind::hull,
               .first_block = first_block,
               .block_count = entries_.back().block_count - first_block},
              entries_.back().low, entries_.back().high);
}

void ShapeStore::add_box(const Vec3& center, const Quat& rotation, const Vec3& half_size) {
    const Vec3 half = glm::abs(half_size);
    const Vec3 extent = rotation == no_rotation ? half : Vec3(Axes(rotation).turn_extent(DVec3(half)));
    add_solid({.kind = Solid::Kind::box,
               .turned = rotation != no_rotation,
               .start = center,
               .end = half,
               .rotation = rotation},
              center - extent, center + extent);
}

void ShapeStore::add_capsule(const Vec3& start, const Vec3& end, float radius) {
    add_solid({.kind = Solid::Kind::capsule, .start = start, .end = end, .radius = radius},
              glm::min(start, end) - radius, glm::max(start, end) + radius);
}

void ShapeStore::add_solid(Solid solid, const Vec3& low, const Vec3& high) {
    if (filling_) {
        solid.surface = surface_;
        solids_.push_back(solid);
        ++entries_.back().solid_count;
        entries_.back().include(low, high);
    }
}

} // namespace gambol::detail
