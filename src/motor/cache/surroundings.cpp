#include "motor/cache/surroundings.hpp"
#include "motor/tolerances.hpp"

#include <algorithm>
#include <utility>

namespace gambol::detail {
namespace {

/// Added around a query that falls outside the region, for those that will follow it.
constexpr double regather_margin = 0.4;
/// Fetched on every side of what is needed, so that small moves need no new fetch.
constexpr double fetch_margin = 0.25;
/// The same among few triangles, where the cost is in the fetch itself rather than in its size.
constexpr double wide_fetch_margin = 0.9;
/// Blocks for each square metre of floor that was fetched.
constexpr double sparse_density = 2;

/// Regions are joined only up to this many metres across.
constexpr double widest_join = 10;
/// With more blocks than this in the cache, the cost of a fetch is all in its size, so none are joined.
constexpr std::size_t most_blocks_to_join = 1000;

/// Added around what was needed in the last tick.
constexpr double forecast_margin = 0.1;

/// What to fetch into `store` so that it holds `wanted` for a while.
Bounds with_margin(const Bounds& wanted, const ShapeStore& store) {
    return padded(wanted, store.density() <= sparse_density ? wide_fetch_margin : fetch_margin);
}

Bounds joined_if_near(const Bounds& needed, const Bounds& other) {
    const Bounds both = joined(needed, other);
    const DVec3 size = both.max - both.min;
    return std::max({size.x, size.y, size.z}) <= widest_join ? both : needed;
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

} // namespace

Surroundings::Surroundings(const World& world, const Query& query, const DVec3& origin, CacheData& cache,
                           const Tolerances& tolerance, Of of)
    : world_(world), query_(query), origin_(origin), tolerance_(tolerance), of_(of), cache_(cache),
      bodies_(cache.spill.bodies), near_bodies_(cache.spill.near_bodies), boxes_(cache.spill.boxes),
      pieces_(cache.spill.pieces) {
    if (cache.revision != world.revision() || cache.scenery_filter != query.filter) {
        cache.revision = world.revision();
        cache.scenery_filter = query.filter;
        cache.scenery_region = nowhere;
        cache.scenery.clear();
        cache.others.clear();
    }
}

Bounds Surroundings::forecast(const Bounds& needed) const {
    return joined_if_near(needed, padded(expected_, forecast_margin));
}

void Surroundings::expect_the_same(const DVec3& velocity, double dt) {
    // Shapes are fetched for this many seconds of travel, so that one fetch serves many ticks.
    constexpr double fetch_time = 0.25;
    constexpr double longest_fetch = 2;
    const bool is_outrun = !(length_squared(velocity * dt) < longest_fetch * longest_fetch / 4);
    ahead_ = is_outrun ? DVec3(0) : limit_length(velocity * fetch_time, longest_fetch);
    expected_ = std::exchange(cache_.needs, nowhere);
}

void Surroundings::ask_world(const Bounds& region, float dt, bool keep_others) {
    region_ = region;
    selected_ = false;
    const Bounds needed = shifted(region, origin_);
    // Of all shapes, only triangles are fetched in part.
    const Bounds wanted = cache_.others.block_count() > 0 ? shifted(forecast(region), origin_) : needed;
    cache_.others.begin(query_.filter, needed, with_margin(swept(wanted, ahead_), cache_.others));
    const Query query{query_.tick, query_.filter, dt};
    of_ == Of::solids ? world_.gather(query, needed, cache_.others)
                      : world_.gather_volumes(query, needed, cache_.others);
    cache_.others.end(keep_others);
}

// The list must not depend on the cache, so a wider gather stands only if it adds nothing that has to be listed.
void Surroundings::gather(const Bounds& region, float dt, bool inert_too) {
    listed_ = region;
    if (!inert_too && cache_.was_inert && !encloses(padded(region, forecast_margin), expected_)) {
        ask_world(forecast(region), dt);
        if (cache_.others.is_inert()) {
            return;
        }
    }
    ask_world(region, dt);
    cache_.was_inert = cache_.others.is_inert();
    if (inert_too || !cache_.was_inert) {
        for (const ShapeStore::Entry& entry : cache_.others.entries()) {
            place(entry);
        }
    }
}

std::uint32_t Surroundings::index_of(const Body& body) {
    for (std::uint32_t index = 0; index < bodies_.size(); ++index) {
        if (const Body& known = bodies_[index].body;
            known.id == body.id && known.handle == body.handle && known.position == body.position) {
            return index;
        }
    }
    return NearBody::unplaced;
}

std::uint32_t Surroundings::place(const ShapeStore::Entry& entry) {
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

void Surroundings::fetch_scenery() {
    ShapeStore& scenery = cache_.scenery;

    cache_.scenery_region = with_margin(swept(shifted(forecast(region_), origin_), ahead_), scenery);
    scenery.clear();
    scenery.begin(query_.filter, cache_.scenery_region, cache_.scenery_region);
    world_.gather_scenery(cache_.scenery_region, scenery);
    scenery.end();
}

Bounds Surroundings::next_region(const Bounds& needed) const {
    // The present region holds the body, so it will be wanted again.
    if (encloses(padded(expected_, forecast_margin), needed)) {
        return joined_if_near(forecast(needed), region_);
    }
    const bool is_dense = cache_.scenery.block_count() + cache_.others.block_count() > most_blocks_to_join;
    return is_dense ? needed : joined_if_near(forecast(padded(needed, regather_margin)), region_);
}

void Surroundings::select(const Bounds& needed) {
    if (!encloses(region_, needed)) {
        // What this tick has gathered is still where it was, and a later query may come back to it.
        constexpr std::size_t most_kept = 8;
        ask_world(next_region(needed), 0, region_.min != nowhere.min && cache_.others.entries().size() <= most_kept);
        cache_.was_inert = cache_.was_inert && cache_.others.is_inert();
    }
    ++cache_.selection;
    selected_ = true;
    has_hulls_ = false;
    most_blocks_ = 0;
    near_flags_ = 0;
    near_bodies_.clear();
    boxes_.clear();
    pieces_.clear();
    const Bounds region = shifted(region_, origin_);
    if (of_ == Of::solids && !encloses(cache_.scenery_region, region)) {
        fetch_scenery();
    }
    for (const ShapeStore::Entry& entry : cache_.others.entries()) {
        select_shapes(cache_.others, entry);
    }
    cache_.scenery.each_overlapping(region,
                                    [&](const ShapeStore::Entry& entry) { select_shapes(cache_.scenery, entry); });
    rounded_count_ = pieces_.size();
}

void Surroundings::select_shapes(ShapeStore& store, const ShapeStore::Entry& entry) {
    if ((entry.body.surface.flags & passed_) != 0 || (!query_.one_way && entry.body.effects.one_way != Vec3(0))) {
        return;
    }
    const std::uint32_t source = near_bodies_.size();
    const bool sifted = (entry.part_flags & passed_) != 0 || entry.body.effects.one_way != Vec3(0);
    near_flags_ |= entry.body.surface.flags | entry.part_flags;
    NearBody& near = near_bodies_.add(
        [&] { return NearBody{&store, &entry, entry.body.position - origin_, index_of(entry.body), sifted}; });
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
    if (entry.block_count > 0) {
        constexpr double float_precision = 1e-6;
        most_blocks_ = std::max(most_blocks_, entry.block_count);
        near.rounding =
            (glm::length(region_.min - near.position) + glm::length(region_.max - near.position)) * float_precision;
    }
}

} // namespace gambol::detail
