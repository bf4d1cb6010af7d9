#pragma once

#include "motor/cache/shape_store.hpp"
#include "motor/geometry/box.hpp"

#include <gambol/model/move_mask.hpp>
#include <gambol/motor/cache.hpp>
#include <gambol/motor/output.hpp>

#include <memory>
#include <vector>

namespace gambol::detail {

/// A block of triangles near the character, and the pieces made of them so far.
struct NearBlock {
    static constexpr std::uint32_t no_piece = ~0U;

    const TriangleBlock* block;
    std::array<std::uint32_t, TriangleBlock::lanes> pieces;
};

/// A body with shapes near the character.
struct NearBody {
    static constexpr std::uint32_t unplaced = ~0U;

    const ShapeStore* store;
    const ShapeStore::Entry* entry;
    DVec3 position;           ///< Relative to the character.
    std::uint32_t body;       ///< Its index in `Surroundings::bodies`, where scenery is put only once it is touched.
    std::uint32_t blocks_end; ///< Its near blocks follow those of the body before it, up to here.

    bool sifted; ///< Queries pass through some of its shapes.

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
    bool scenery_is_dense = false;
    Bounds scenery_region = nowhere; ///< In world space.

    /// All that was needed in this tick or frame, and in the one before. The next will probably need much the same.
    Bounds needs = nowhere;
    Bounds earlier_needs = nowhere;
    /// Set while the world is known not to change: the region for which `others` is complete. See `StillWorld`.
    std::optional<Bounds> held;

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

    std::vector<LaneBounds> clusters; ///< Scratch: of runs of near blocks.

    /// For when `Surroundings` has more than it keeps on the stack.
    struct {
        std::vector<PlacedBody> bodies;
        std::vector<NearBody> near_bodies;
        std::vector<NearBlock> blocks;
        std::vector<Box> boxes;
        std::vector<Piece> pieces;
    } spill;
};

} // namespace gambol::detail
