#include "motor/shape_store.hpp"

#include <algorithm>

namespace gambol::detail {
namespace {

/// Fetched on every side of what is needed, so that small moves need no new fetch.
constexpr double fetch_margin = 0.25;

template <class Item> std::uint32_t count_of(const std::vector<Item>& items) {
    return static_cast<std::uint32_t>(items.size());
}

template <class Item> void erase_range(std::vector<Item>& items, std::uint32_t first, std::uint32_t count) {
    items.erase(items.begin() + first, items.begin() + first + count);
}

Vec3 lowest(const Triangle& triangle) {
    return glm::min(triangle[0], glm::min(triangle[1], triangle[2]));
}

Vec3 highest(const Triangle& triangle) {
    return glm::max(triangle[0], glm::max(triangle[1], triangle[2]));
}

} // namespace

ShapeStore::ShapeStore() {
    constexpr std::size_t usual_bodies = 8;
    bodies_.reserve(usual_bodies);
    entries_.reserve(usual_bodies);
    solids_.reserve(usual_bodies);
}

void ShapeStore::begin(const World& world, const Query& query, const DVec3& origin) {
    if (revision_ != world.revision()) {
        revision_ = world.revision();
        entries_.clear();
        blocks_.clear();
        solids_.clear();
    }
    world_ = &world;
    query_ = query;
    origin_ = origin;
    bodies_.clear();
}

void ShapeStore::gather(const Bounds& region, const DVec3& ahead) {
    needed_ = region;
    wanted_ = padded(swept(region, ahead), fetch_margin);
    bodies_before_gather_ = bodies_.size();
    for (Entry& entry : entries_) {
        entry.current = false;
    }
    world_->gather(query_, {origin_ + region.min, origin_ + region.max}, *this);
    filling_ = false;
    for (std::size_t i = entries_.size(); i-- > 0;) {
        if (!entries_[i].current) {
            erase(i);
        }
    }
}

std::uint32_t ShapeStore::place(const Body& body) {
    for (std::uint32_t i = 0; i < bodies_before_gather_; ++i) {
        if (bodies_[i].body.id == body.id && bodies_[i].body.handle == body.handle) {
            return i;
        }
    }
    bodies_.push_back({body, body.position - origin_, Axes(body.rotation)});
    return count_of(bodies_) - 1;
}

std::optional<Bounds> ShapeStore::add_body(const Body& body) {
    filling_ = false;
    if (body.id == no_body || !query_.filter.accepts(body.id, body.groups)) {
        return std::nullopt;
    }
    const std::uint32_t index = place(body);
    const auto known =
        std::ranges::find_if(entries_, [&](const Entry& entry) { return entry.id == body.id && !entry.current; });
    if (known != entries_.end()) {
        if (body.shape_version != 0 && known->version == body.shape_version &&
            encloses(known->covered, bodies_[index].localise(needed_))) {
            known->current = true;
            known->body = index;
            return std::nullopt;
        }
        erase(known - entries_.begin());
    }
    entries_.push_back({.id = body.id,
                        .version = body.shape_version,
                        .covered = bodies_[index].localise(wanted_),
                        .first_block = count_of(blocks_),
                        .first_solid = count_of(solids_),
                        .body = index,
                        .current = true});
    filling_ = true;
    block_open_ = false;
    return entries_.back().covered;
}

void ShapeStore::erase(std::size_t entry_index) {
    const Entry gone = entries_[entry_index];
    erase_range(blocks_, gone.first_block, gone.block_count);
    erase_range(solids_, gone.first_solid, gone.solid_count);
    auto later = entries_.erase(entries_.begin() + static_cast<std::ptrdiff_t>(entry_index));
    for (; later != entries_.end(); ++later) {
        later->first_block -= gone.block_count;
        later->first_solid -= gone.solid_count;
    }
}

void ShapeStore::add_triangle(const Triangle& triangle, const Vec3& low, const Vec3& high, bool one_sided) {
    if (!block_open_) {
        blocks_.emplace_back(one_sided);
        ++entries_.back().block_count;
    }
    blocks_.back().add(triangle, low, high);
    block_open_ = blocks_.back().count < TriangleBlock::lanes;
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
               .block_count = entries_.back().block_count - first_block});
}

void ShapeStore::add_box(const Vec3& center, const Quat& rotation, const Vec3& half_size) {
    add_solid({.kind = Solid::Kind::box, .start = center, .end = glm::abs(half_size), .rotation = rotation});
}

void ShapeStore::add_capsule(const Vec3& start, const Vec3& end, float radius) {
    add_solid({.kind = Solid::Kind::capsule, .start = start, .end = end, .radius = radius});
}

void ShapeStore::add_solid(const Solid& solid) {
    if (filling_) {
        solids_.push_back(solid);
        ++entries_.back().solid_count;
    }
}

} // namespace gambol::detail
