#include "motor/cache/surroundings.hpp"
#include "motor/tolerances.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace gambol::detail {
namespace {

/// A longer sweep is split, so that it does not gather all that lies in the box around it.
constexpr double longest_sweep = 4;
constexpr int max_sweep_parts = 1024;
/// Added around a query that falls outside the region, for those that will follow it.
constexpr double regather_margin = 0.4;
/// Fetched on every side of what is needed, so that small moves need no new fetch.
constexpr double fetch_margin = 0.25;
/// The same for scenery of few triangles, where the cost is in the fetch itself rather than in its size.
constexpr double wide_fetch_margin = 0.9;
constexpr std::size_t most_blocks_of_sparse_scenery = 12;

/// Regions are joined only up to this many metres across, and where there are no more triangles than this.
constexpr double widest_join = 10;
constexpr std::size_t most_blocks_to_join = 25000;

/// Backends give neighbouring triangles together, so among many a query first tests the bounds of each run of blocks.
constexpr std::uint32_t blocks_in_cluster = 16;
constexpr std::uint32_t least_blocks_to_cluster = 4 * blocks_in_cluster;

Bounds joined_if_near(const Bounds& needed, const Bounds& other) {
    const Bounds both = joined(needed, other);
    const DVec3 size = both.max - both.min;
    return std::max({size.x, size.y, size.z}) <= widest_join ? both : needed;
}

inline bool is_near(const DVec3& min, const DVec3& max, const Bounds& core, double reach) {
    const DVec3 apart = glm::max(glm::max(min - core.max, core.min - max), DVec3(0));
    return length_squared(apart) <= reach * reach;
}

Bounds axis_bounds(const Rod& rod) {
    return {glm::min(rod.bottom, rod.top), glm::max(rod.bottom, rod.top)};
}

Bounds axis_bounds(const RoundedHull& hull) {
    return shifted(hull.extent, hull.center);
}

Box box_of(const Solid& solid, const NearBody& near, std::uint32_t source) {
    const Axes& outer = near.entry->axes;
    const DVec3 center = near.place(solid.start);
    const DVec3 half(solid.end);
    if (!solid.turned) {
        const DVec3 extent = outer.turn_extent(half);
        return {{center - extent, center + extent}, center, outer, half, source, solid.surface};
    }
    const Axes own(solid.rotation);
    const Axes axes{outer.turn(own.x), outer.turn(own.y), outer.turn(own.z)};
    const DVec3 extent = axes.turn_extent(half);
    return {{center - extent, center + extent}, center, axes, half, source, solid.surface};
}

bool hull_holds(std::span<const TriangleBlock> faces, const DVec3& point) {
    for (const TriangleBlock& block : faces) {
        for (const Triangle& face : std::span(block.triangles).first(block.count)) {
            const DVec3 corner(face[0]);
            if (glm::dot(glm::cross(DVec3(face[1]) - corner, DVec3(face[2]) - corner), point - corner) > 0) {
                return false;
            }
        }
    }
    return true;
}

Nearest nearest_within(const Rod& rod, const Box& box, const DVec3& up, double reach) {
    return nearest(rod, box, up, reach);
}

Nearest nearest_within(const Rod& rod, const Piece& piece, const DVec3& /*up*/, double reach) {
    return may_touch(rod, piece, reach) ? nearest(rod, piece) : Nearest{};
}

} // namespace

Surroundings::Surroundings(const World& world, const Query& query, const DVec3& origin, CacheData& cache,
                           const Tolerances& tolerance, Of of)
    : world_(world), query_(query), origin_(origin), tolerance_(tolerance), of_(of), cache_(cache),
      bodies_(cache.spill.bodies), near_bodies_(cache.spill.near_bodies), blocks_(cache.spill.blocks),
      boxes_(cache.spill.boxes), pieces_(cache.spill.pieces) {
    if (cache.revision != world.revision() || cache.scenery_filter != query.filter) {
        cache.revision = world.revision();
        cache.scenery_filter = query.filter;
        cache.scenery_region = nowhere;
        cache.scenery.clear();
        cache.others.clear();
        cache.held = cache.held ? std::optional(nowhere) : std::nullopt;
    }
}

Bounds Surroundings::forecast(const Bounds& needed) const {
    return cache_.scenery.block_count() + cache_.others.block_count() > most_blocks_to_join
               ? needed
               : joined_if_near(joined_if_near(needed, cache_.needs), cache_.earlier_needs);
}

void Surroundings::gather(const Bounds& region, const DVec3& ahead, float dt) {
    region_ = region;
    ahead_ = ahead;
    selected_ = false;
    const Bounds needed = shifted(region, origin_);
    if (gather_count_++ == 0 && !cache_.held) {
        cache_.earlier_needs = std::exchange(cache_.needs, nowhere);
    }
    cache_.needs = joined(needed, cache_.needs);

    if (cache_.held && encloses(*cache_.held, needed)) {
        return;
    }
    // Of all shapes, only triangles are fetched in part.
    const Bounds expected = cache_.held || cache_.others.block_count() > 0 ? forecast(needed) : needed;

    // A character's bodies must not depend on its cache. A probe's answer is the same however many there are.
    const Bounds asked = cache_.held ? cache_.held.emplace(padded(expected, fetch_margin)) : needed;
    cache_.others.begin(query_.filter, asked, padded(swept(joined(expected, asked), ahead), fetch_margin));
    const Query query{query_.tick, query_.filter, dt};
    of_ == Of::solids ? world_.gather(query, asked, cache_.others) : world_.gather_volumes(query, asked, cache_.others);
    cache_.others.end();
    if (!cache_.held) {
        for (const ShapeStore::Entry& entry : cache_.others.entries()) {
            place(entry, gather_count_ > 1);
        }
    }
}

void Surroundings::cover(const Bounds& bounds) {
    if (!encloses(region_, bounds)) {
        // The body's own region will be wanted again.
        gather(cache_.held ? bounds : joined_if_near(padded(bounds, regather_margin), region_), ahead_);
    }
    if (!selected_) {
        select();
    }
}

std::uint32_t Surroundings::place(const ShapeStore::Entry& entry, bool may_be_known) {
    for (std::uint32_t index = 0; may_be_known && index < bodies_.size(); ++index) {
        if (bodies_[index].body.id == entry.body.id && bodies_[index].body.handle == entry.body.handle &&
            bodies_[index].body.position == entry.body.position) {
            return index;
        }
    }
    Body& body = bodies_.add([&] { return PlacedBody{entry.body, entry.body.position - origin_, entry.axes}; }).body;
    if (body.kind == BodyKind::fixed) {
        body.velocity = body.spin = Vec3(0);
    }
    body.velocity -= frame_velocity_;
    return bodies_.size() - 1;
}

void Surroundings::shift_frame(const Vec3& change) {
    frame_velocity_ += change;
    for (PlacedBody& placed : bodies_) {
        placed.body.velocity -= change;
    }
}

void Surroundings::fetch_scenery(const Bounds& needed) {
    ShapeStore& scenery = cache_.scenery;
    const double margin = cache_.scenery_is_dense ? fetch_margin : wide_fetch_margin;
    cache_.scenery_region = padded(swept(forecast(needed), ahead_), margin);
    scenery.clear();
    scenery.begin(query_.filter, cache_.scenery_region, cache_.scenery_region);
    world_.gather_scenery(cache_.scenery_region, scenery);
    scenery.end();
    // A wide fetch covers about three times as much.
    cache_.scenery_is_dense = scenery.block_count() > most_blocks_of_sparse_scenery * (cache_.scenery_is_dense ? 1 : 3);
}

void Surroundings::select() {
    selected_ = true;
    has_hulls_ = false;
    near_flags_ = 0;
    near_bodies_.clear();
    blocks_.clear();
    boxes_.clear();
    pieces_.clear();
    const Bounds needed = shifted(region_, origin_);
    if (of_ == Of::solids && !encloses(cache_.scenery_region, needed)) {
        fetch_scenery(needed);
    }
    if (cache_.held) {
        cache_.others.each_overlapping(
            needed, [&](const ShapeStore::Entry& entry) { select_shapes(cache_.others, entry, NearBody::unplaced); });
    } else {
        for (const ShapeStore::Entry& entry : cache_.others.entries()) {
            select_shapes(cache_.others, entry, place(entry, true));
        }
    }
    cache_.scenery.each_overlapping(
        needed, [&](const ShapeStore::Entry& entry) { select_shapes(cache_.scenery, entry, NearBody::unplaced); });
    rounded_count_ = pieces_.size();
    clustered_ = false;
}

void Surroundings::make_clusters() {
    clustered_ = true;
    cache_.clusters.resize(blocks_.size() / blocks_in_cluster);
    for (std::size_t index = 0; index < cache_.clusters.size(); ++index) {
        LaneBounds& cluster = cache_.clusters[index] = LaneBounds();
        for (const NearBlock& near : std::span(&blocks_[index * blocks_in_cluster], blocks_in_cluster)) {
            cluster.include(*near.block);
        }
    }
}

template <class Shape> bool Surroundings::blocks(const NearBody& near, const Shape& shape) const {
    const Body& body = near.entry->body;
    const DVec3 way = direction_or(near.entry->axes.turn(DVec3(body.effects.one_way)), DVec3(0));
    const DVec3 velocity = DVec3(body.velocity) - glm::cross(DVec3(body.spin), near.position);
    const DVec3 moved = body.kind == BodyKind::fixed ? DVec3(0) : velocity * passer.dt;
    return (shape.surface.flags & passed_) == 0 &&
           (way == DVec3(0) || passer.is_blocked_by(shape, way, moved, tolerance_));
}

void Surroundings::select_shapes(const ShapeStore& store, const ShapeStore::Entry& entry, std::uint32_t body) {
    if ((entry.body.surface.flags & passed_) != 0 || (!query_.one_way && entry.body.effects.one_way != Vec3(0))) {
        return;
    }
    const std::uint32_t source = near_bodies_.size();
    const bool sifted = (entry.part_flags & passed_) != 0 || entry.body.effects.one_way != Vec3(0);
    near_flags_ |= entry.body.surface.flags | entry.part_flags;
    NearBody& near = near_bodies_.add(
        [&] { return NearBody{&store, &entry, entry.body.position - origin_, body, blocks_.size(), sifted}; });
    for (const Solid& solid : store.solids(entry)) {
        if (solid.kind == Solid::Kind::box) {
            if (!sifted || blocks(near, box_of(solid, near, source))) {
                boxes_.add([&] { return box_of(solid, near, source); });
            }
        } else if (solid.kind == Solid::Kind::capsule) {
            Piece piece = rounded_piece(near.place(solid.start), near.place(solid.end), solid.radius);
            piece.source = source;
            piece.surface = solid.surface;
            if (!sifted || blocks(near, piece)) {
                pieces_.add([&] { return piece; });
            }
        } else {
            has_hulls_ = true;
        }
    }
    if (entry.block_count == 0) {
        return;
    }
    const Bounds local = localise(region_, near.position, entry.axes);
    const BlockFilter filter(Vec3(local.min), Vec3(local.max), 0);
    for (const TriangleBlock& block : store.blocks(entry)) {
        if (filter.lanes_near(block) != 0) {
            constexpr std::uint32_t none = NearBlock::no_piece;
            blocks_.add([&] { return NearBlock{&block, {none, none, none, none}}; });
        }
    }
    near.blocks_end = blocks_.size();
}

bool Surroundings::sees(const Scope& scope, std::uint32_t source) {
    const std::uint32_t body = near_bodies_[source].body;
    if (scope.kind == Scope::Kind::one) {
        return body == scope.body;
    }
    return body == NearBody::unplaced ||
           (scope.kind == Scope::Kind::fixed ? !bodies_[body].moves() : !bodies_[body].ignored);
}

const Piece& Surroundings::piece_of(NearBlock& near, unsigned lane, std::uint32_t source) {
    if (near.pieces[lane] == NearBlock::no_piece) {
        near.pieces[lane] = pieces_.size();
        const NearBody& body = near_bodies_[source];
        const Triangle& corners = near.block->triangles[lane];
        const auto make = [&] {
            return triangle_piece(body.place(corners[0]), body.place(corners[1]), body.place(corners[2]),
                                  near.block->one_sided);
        };
        Piece& piece = pieces_.add(make);
        piece.source = source;
        piece.surface = near.block->surfaces[lane];
    }
    return pieces_[near.pieces[lane]];
}

template <class Visit>
void Surroundings::each_near(const Bounds& core, double reach, const Scope& scope, Visit visit, const bool& done) {
    cover(padded(core, reach));
    for (const Box& box : boxes_) {
        if (is_near(box.bounds.min, box.bounds.max, core, reach) && sees(scope, box.source)) {
            visit(box);
        }
    }
    for (const Piece& piece : std::span(pieces_.begin(), rounded_count_)) {
        if (sees(scope, piece.source)) {
            visit(piece);
        }
    }
    if (!clustered_ && blocks_.size() >= least_blocks_to_cluster) {
        make_clusters();
    }
    std::uint32_t next_block = 0;
    for (std::uint32_t source = 0; next_block < blocks_.size(); ++source) {
        const NearBody& near = near_bodies_[source];
        const std::uint32_t first = std::exchange(next_block, near.blocks_end);
        if (first == next_block || !sees(scope, source)) {
            continue;
        }
        const Bounds local = localise(core, near.position, near.entry->axes);
        const BlockFilter filter(Vec3(local.min), Vec3(local.max), static_cast<float>(reach));
        for (std::uint32_t index = first; index < next_block && !done; ++index) {
            // A cluster of two bodies' blocks is in no one space.
            if (clustered_ && index % blocks_in_cluster == 0 && index + blocks_in_cluster <= next_block &&
                filter.lanes_near(cache_.clusters[index / blocks_in_cluster]) == 0) {
                index += blocks_in_cluster - 1;
                continue;
            }
            NearBlock& block = blocks_[index];
            for (unsigned lanes = filter.lanes_near(*block.block); lanes != 0; lanes &= lanes - 1) {
                if (const Piece& piece = piece_of(block, std::countr_zero(lanes), source);
                    !near.sifted || blocks(near, piece)) {
                    visit(piece);
                }
            }
        }
    }
}

template <class Shape> double Surroundings::sweep_in_parts(const Shape& shape, const DVec3& path, const Scope& scope) {
    if (length_squared(path) <= longest_sweep * longest_sweep) {
        return path == DVec3(0) ? 1 : sweep_once(shape, path, scope);
    }
    const double parts = std::ceil(glm::length(path) / longest_sweep);
    if (!std::isfinite(parts)) {
        return 0;
    }
    const DVec3 part = path / parts;
    int done = 0;
    for (; done < parts && done < max_sweep_parts; ++done) {
        if (const double time = sweep_once(shape.moved(part * static_cast<double>(done)), part, scope); time < 1) {
            return (done + time) / parts;
        }
    }
    return done / parts;
}

template <class Shape> double Surroundings::sweep_once(const Shape& shape, const DVec3& path, const Scope& scope) {
    double time = 1;
    const auto meet = [&](const auto& other) { time = std::min(time, time_of_impact(shape, path, other)); };
    const Bounds start = axis_bounds(shape);
    const double reach = shape.radius + rest_tolerance;
    cover(padded(swept(start, path), reach + rest_tolerance));
    // The box round a slanting path holds far more than the path meets, so among many triangles it is searched in
    // stretches. Each time is still found for the whole path, so the answer is the same.
    const int stretches =
        blocks_.size() < least_blocks_to_cluster ? 1 : static_cast<int>(std::min(glm::length(path) / reach, 31.0)) + 1;

    const DVec3 stretch = path / static_cast<double>(stretches);
    for (int passed = 0; passed < stretches && passed <= time * stretches; ++passed) {
        each_near(swept(shifted(start, stretch * static_cast<double>(passed)), stretch), reach, scope, meet);
    }
    return time;
}

double Surroundings::sweep(const Rod& rod, const DVec3& path, const Scope& scope) {
    return sweep_in_parts(rod, path, scope);
}

double Surroundings::sweep(const RoundedHull& hull, const DVec3& path, const Scope& scope) {
    return sweep_in_parts(hull, path, scope);
}

inline Touch Surroundings::touch_of(const Nearest& found, std::uint32_t source, const Surface& part) {
    NearBody& near = near_bodies_[source];
    if (near.body == NearBody::unplaced) {
        near.body = place(*near.entry, gather_count_ > 1);
    }
    const Body& body = near.entry->body;
    Surface surface = body.surface.with(part);
    surface.flags |= near.sifted && body.effects.one_way != Vec3(0) ? Surface::one_way : 0;
    return {found, body.id, near.body, body.kind != BodyKind::fixed, surface};
}

void Surroundings::touching(const Rod& rod, const DVec3& up, Touches& touches, const Scope& scope) {
    TouchMerger merger;
    each_near(axis_bounds(rod), rod.radius + tolerance_.touch + rest_tolerance, scope, [&](const auto& shape) {
        if (const Nearest found = nearest_within(rod, shape, up, tolerance_.touch); found.gap <= tolerance_.touch) {
            merger.add(touch_of(found, shape.source, shape.surface));
        }
    });
    merger.merge(up, tolerance_, touches);
}

bool Surroundings::overlaps(const Rod& rod, const DVec3& up) {
    bool found = false;
    const auto test = [&](const auto& shape) {
        found = found || tolerance_.overlapping(nearest_within(rod, shape, up, tolerance_.touch).gap);
    };
    each_near(axis_bounds(rod), rod.radius + tolerance_.touch + rest_tolerance, {}, test, found);
    return found;
}

void Surroundings::touching(const RoundedHull& hull, double reach, const DVec3& up, Touches& touches,
                            const Scope& scope) {
    TouchMerger merger;
    each_near(axis_bounds(hull), hull.radius + reach + rest_tolerance, scope, [&](const auto& shape) {
        if (const Nearest found = nearest(hull, shape, up, reach); found.gap <= reach) {
            merger.add(touch_of(found, shape.source, shape.surface));
        }
    });
    merger.merge(up, tolerance_, touches);
}

bool Surroundings::touches_any(std::uint32_t surface_flags, const Rod& rod) {
    cover(padded(bounds_of(rod), rest_tolerance));
    bool found = false;
    if ((near_flags_ & surface_flags) != 0) {
        each_near(axis_bounds(rod), rod.radius + rest_tolerance, {}, [&](const auto& shape) {
            const Surface surface = near_bodies_[shape.source].entry->body.surface.with(shape.surface);
            found =
                found || ((surface.flags & surface_flags) != 0 && nearest_within(rod, shape, passer.up, 0).gap <= 0);
        });
    }
    return found;
}

bool Surroundings::is_in_hull(const DVec3& point, const Scope& scope) {
    cover({point, point});
    for (std::uint32_t source = 0; has_hulls_ && source < near_bodies_.size(); ++source) {
        const NearBody& near = near_bodies_[source];
        const DVec3 local = near.entry->axes.unturn(point - near.position);
        const auto holds = [&](const Solid& solid) {
            return solid.kind == Solid::Kind::hull && (solid.surface.flags & passed_) == 0 &&
                   hull_holds(near.store->blocks(*near.entry).subspan(solid.first_block, solid.block_count), local);
        };
        if (sees(scope, source) && near.entry->body.effects.one_way == Vec3(0) &&
            std::ranges::any_of(near.store->solids(*near.entry), holds)) {
            return true;
        }
    }
    return false;
}

} // namespace gambol::detail
