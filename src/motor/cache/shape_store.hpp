#pragma once

#include "motor/geometry/bounds.hpp"
#include "motor/geometry/placed_body.hpp"
#include "motor/geometry/triangle_block.hpp"

#include <bit>
#include <span>
#include <vector>

namespace gambol::detail {

struct Solid {
    enum class Kind : std::uint8_t { box, capsule, hull };

    Kind kind = Kind::box;
    bool turned = false; ///< Whether `rotation` is any turn at all.
    Vec3 start{0};       ///< For a box, its centre.
    Vec3 end{0};         ///< For a box, its half size.
    Quat rotation = no_rotation;
    float radius = 0;
    std::uint32_t first_block = 0; ///< A hull's faces, counted from the first block of its body.
    std::uint32_t block_count = 0;
    Surface surface{};
};

/// The shapes of nearby bodies, kept between ticks. They are in each body's own space, exactly as the world gave
/// them, so they stay valid while bodies move and do not depend on where they were fetched from.
class ShapeStore final : public Gatherer {
public:
    struct Entry {
        std::uint32_t first_block = 0;
        std::uint32_t block_count = 0;
        std::uint32_t first_branch = 0;
        std::uint32_t branch_count = 0; ///< The last is the root.
        std::uint32_t first_solid = 0;
        std::uint32_t solid_count = 0;
        std::uint32_t part_flags = 0; ///< Those of all its shapes' own surfaces.
        Body body;
        Axes axes;
        Bounds covered;                              ///< In the body's own space.
        Vec3 low{std::numeric_limits<float>::max()}; ///< With `high`: the bounds of its shapes, likewise.
        Vec3 high{-std::numeric_limits<float>::max()};
        bool current = false;      ///< Part of the latest gather.
        std::uint8_t restless = 0; ///< Counts down the gathers since its shapes changed.

        void include(const Vec3& shape_low, const Vec3& shape_high) {
            low = glm::min(low, shape_low);
            high = glm::max(high, shape_high);
        }
    };

    ~ShapeStore() = default;

    void clear();
    /// Readies it for a gather that must leave it holding all that touches `needed`. What has to be fetched is
    /// fetched for all of `wanted`. Both are in world space.
    void begin(const CollisionFilter& filter, const Bounds& needed, const Bounds& wanted);
    /// Drops the bodies that the gather did not name, unless it is to `keep` them.
    void end(bool keep = false);
    /// Asks the CPU to start loading what the next step will read.
    void prefetch() const;

    /// Whether all its bodies are fixed, and do nothing but block.
    [[nodiscard]] bool is_inert() const;

    /// Visits the entries whose shapes overlap `region` of world space.
    template <class Visit> void each_overlapping(const Bounds& region, Visit visit) {
        for (std::size_t first = 0; first < bounds_.size(); first += mask_bits) {
            // Tests first and visits afterwards, which leaves the CPU one branch to guess rather than one a body.
            std::uint64_t found = 0;
            for (std::size_t index = first; index < std::min(first + mask_bits, bounds_.size()); ++index) {
                found |= static_cast<std::uint64_t>(overlap(bounds_[index], region)) << (index - first);
            }
            unused_ = first == 0 ? ~found : unused_;
            for (; found != 0; found &= found - 1) {
                visit(entries_[first + std::countr_zero(found)]);
            }
        }
    }
    /// Calls `visit(block, lanes)` for the blocks of `entry` in which `find(bounds)` finds any lanes. It skips the
    /// branches in which that finds none.
    template <class Find, class Visit> void each_block(const Entry& entry, Find find, Visit visit) {
        constexpr std::size_t deepest = 16;
        std::array<std::uint32_t, deepest * LaneBounds::lanes> waiting;
        std::size_t count = 0;
        for (waiting[count++] = entry.block_count + entry.branch_count - 1; count > 0;) {
            const std::uint32_t index = waiting[--count];
            if (index < entry.block_count) {
                TriangleBlock& block = blocks_[entry.first_block + index];
                if (const unsigned lanes = find(block); lanes != 0) {
                    visit(block, lanes);
                }
                continue;
            }
            const BlockBranch& branch = branches_[entry.first_branch + index - entry.block_count];
            for (unsigned lanes = find(branch); lanes != 0; lanes &= lanes - 1) {
                waiting[count++] = branch.first + std::countr_zero(lanes);
            }
        }
    }
    /// Blocks for each square metre, in the last gather that fetched any. It is infinite until it has met any shape.
    [[nodiscard]] double density() const { return density_; }
    [[nodiscard]] std::size_t block_count() const { return blocks_.size(); }
    [[nodiscard]] std::span<const Entry> entries() const { return entries_; }
    [[nodiscard]] std::span<const TriangleBlock> blocks(const Entry& entry) const {
        return std::span(blocks_).subspan(entry.first_block, entry.block_count);
    }
    [[nodiscard]] std::span<const Solid> solids(const Entry& entry) const {
        return std::span(solids_).subspan(entry.first_solid, entry.solid_count);
    }

    std::optional<Bounds> add_body(const Body& body) override;
    void set_surface(const Surface& part) override;
    void add_triangles(std::span<const Triangle> triangles) override;
    void add_hull(std::span<const Triangle> surface) override;
    void add_box(const Vec3& center, const Quat& rotation, const Vec3& half_size) override;
    void add_capsule(const Vec3& start, const Vec3& end, float radius) override;

private:
    static constexpr std::size_t mask_bits = 64;

    void add_triangle(const Triangle& triangle, const Vec3& low, const Vec3& high, bool one_sided);
    void add_solid(Solid solid, const Vec3& low, const Vec3& high);
    void finish_entry();
    void grow_tree(Entry& entry);
    void erase(std::size_t entry_index);

    std::vector<Entry> entries_; ///< In the order of their blocks and solids.
    std::vector<Bounds> bounds_; ///< Apart from the entries, since each tick reads all of them.
    std::vector<TriangleBlock> blocks_;
    std::vector<BlockBranch> branches_;
    std::vector<Solid> solids_;

    std::uint64_t unused_ = 0; ///< For `prefetch`: which of the first entries `each_overlapping` last passed over.

    double density_ = std::numeric_limits<double>::infinity();
    CollisionFilter filter_;
    Bounds needed_;
    Bounds wanted_;
    std::size_t fetched_blocks_ = 0; ///< In this gather.
    std::size_t stale_count_ = 0;    ///< Of entries that are not `current`.
    bool filling_ = false;           ///< The last entry takes the shapes that arrive.
    bool block_open_ = false;        ///< The last block takes more triangles.
    Surface surface_{};              ///< Of the shapes that arrive.
};

} // namespace gambol::detail
