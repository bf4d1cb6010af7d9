#pragma once

#include "motor/placed_body.hpp"
#include "motor/triangle_block.hpp"

#include <span>
#include <vector>

namespace gambol::detail {

struct Solid {
    enum class Kind : std::uint8_t { box, capsule, hull };

    Kind kind = Kind::box;
    Vec3 start{0}; ///< For a box, its centre.
    Vec3 end{0};   ///< For a box, its half size.
    Quat rotation = no_rotation;
    float radius = 0;
    std::uint32_t first_block = 0; ///< A hull's faces, counted from the first block of its body.
    std::uint32_t block_count = 0;
};

/// The shapes of nearby bodies, kept between ticks. They are in each body's own space, exactly as the world gave
/// them, so they stay valid while bodies move and do not depend on where they were fetched from.
class ShapeStore final : public Gatherer {
public:
    struct Entry {
        BodyId id = no_body;
        std::uint64_t version = 0;
        Bounds covered;
        std::uint32_t first_block = 0;
        std::uint32_t block_count = 0;
        std::uint32_t first_solid = 0;
        std::uint32_t solid_count = 0;
        std::uint32_t body = 0; ///< Its index in `bodies`.
        bool current = false;   ///< Part of the latest gather.
    };

    ShapeStore();
    ~ShapeStore() = default;

    /// Starts a run of gathers in which the world does not change, with coordinates relative to `origin`.
    void begin(const World& world, const Query& query, const DVec3& origin);
    /// Leaves `entries` holding all that touches `region`. What has to be fetched is fetched for `ahead` too.
    void gather(const Bounds& region, const DVec3& ahead);

    /// Every body seen since `begin`. Indices stay valid until the next `begin`; references until the next gather.
    [[nodiscard]] std::span<PlacedBody> bodies() { return bodies_; }
    [[nodiscard]] std::span<const Entry> entries() const { return entries_; }
    [[nodiscard]] std::span<const TriangleBlock> blocks(const Entry& entry) const {
        return std::span(blocks_).subspan(entry.first_block, entry.block_count);
    }
    [[nodiscard]] std::span<const Solid> solids(const Entry& entry) const {
        return std::span(solids_).subspan(entry.first_solid, entry.solid_count);
    }

    std::optional<Bounds> add_body(const Body& body) override;
    void add_triangles(std::span<const Triangle> triangles) override;
    void add_hull(std::span<const Triangle> surface) override;
    void add_box(const Vec3& center, const Quat& rotation, const Vec3& half_size) override;
    void add_capsule(const Vec3& start, const Vec3& end, float radius) override;

private:
    std::uint32_t place(const Body& body);
    void add_triangle(const Triangle& triangle, const Vec3& low, const Vec3& high, bool one_sided);
    void add_solid(const Solid& solid);
    void erase(std::size_t entry_index);

    const World* world_ = nullptr;
    std::uint64_t revision_ = 0;
    Query query_;
    DVec3 origin_{0};
    Bounds needed_;
    Bounds wanted_;
    std::size_t bodies_before_gather_ = 0;
    bool filling_ = false;    ///< The last entry takes the shapes that arrive.
    bool block_open_ = false; ///< The last block takes more triangles.

    std::vector<PlacedBody> bodies_;
    std::vector<Entry> entries_; ///< In the order of their blocks and solids.
    std::vector<TriangleBlock> blocks_;
    std::vector<Solid> solids_;
};

} // namespace gambol::detail
