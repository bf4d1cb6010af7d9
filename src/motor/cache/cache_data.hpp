#pragma once

#include "motor/cache/shape_store.hpp"
#include "motor/geometry/box.hpp"

#include <gambol/model/move_mask.hpp>
#include <gambol/motor/cache.hpp>
#include <gambol/motor/output.hpp>

#include <memory>
#include <vector>

namespace gambol::detail {

class Surroundings;

/// A body with shapes near the character.
struct NearBody {
    static constexpr std::uint32_t unplaced = ~0U;

    ShapeStore* store;
    const ShapeStore::Entry* entry;
    DVec3 position;      ///< Relative to the character.
    std::uint32_t body;  ///< Its index in `Surroundings::bodies`, where some are put only once they are touched.
    bool sifted;         ///< Queries pass through some of its shapes.
    double rounding = 0; ///< More than a point of the region moves as it is rounded to floats in its space.

    [[nodiscard]] DVec3 place(const Vec3& local) const { return position + entry->axes.turn(DVec3(local)); }
};

/// All that the motor reads in a tick in which nothing asks it to move, as plain words.
using RestKey = std::array<std::uint64_t, 32>;

struct CacheData {
    static CacheData& of(Cache& cache);

    ShapeStore scenery;
    ShapeStore others;
    std::uint64_t revision = 0;
    CollisionFilter scenery_filter;

    Bounds scenery_region = nowhere; ///< In world space.

    /// All that the last tick or frame asked about, relative to its origin. The next will probably ask much the same.
    Bounds needs = nowhere;
    bool was_inert = true;       ///< See `ShapeStore::is_inert`: of all that the last tick gathered.
    std::uint64_t selection = 0; ///< Counts each time that `Surroundings` selects shapes.

    std::unique_ptr<CacheData> volumes; ///< Made when the first one is met.

    /// The moves that are switched on, as last worked out.
    struct Switches {
        const void* move_set = nullptr;
        std::uint64_t tuning_revision = 0;
        MoveMask on = 0;
    } switches;

    float max_slope = -1; ///< With `walkable_cosine`: the last value worked out.
    double walkable_cosine = 1;

    /// From the last tick that changed nothing. The same again needs no work.
    std::optional<RestKey> rest_key;
    decltype(Output::contacts) rest_contacts;

    /// For a `StillWorld`, which cannot hold it: cameras do not see its type.
    std::shared_ptr<std::optional<Surroundings>> still;

    /// For when `Surroundings` has more than it keeps on the stack.
    struct {
        std::vector<PlacedBody> bodies;
        std::vector<NearBody> near_bodies;

        std::vector<Box> boxes;
        std::vector<Piece> pieces;
    } spill;
};

} // namespace gambol::detail
