#pragma once

#include "motor/cache/cache_data.hpp"
#include "motor/cache/spill_list.hpp"
#include "motor/contact/touch.hpp"
#include "motor/geometry/bounds.hpp"
#include "motor/geometry/hull.hpp"
#include "motor/geometry/one_way.hpp"

namespace gambol::detail {

/// Which bodies a query sees.
struct Scope {
    enum class Kind : std::uint8_t { ordinary, fixed, one };

    Kind kind = Kind::ordinary;
    std::uint32_t body = 0;

    static Scope fixed_bodies() { return {Kind::fixed}; }
    static Scope only(std::uint32_t index) { return {Kind::one, index}; }
};

/// The world near one point during one tick, in coordinates relative to that point. A query that reaches outside
/// the gathered region gathers again, and no answer depends on the order of shapes or on what else is cached.
class Surroundings {
public:
    enum class Of : std::uint8_t { solids, volumes };

    Surroundings(const World& world, const Query& query, const DVec3& origin, CacheData& cache,
                 const Tolerances& tolerance = Tolerances(), Of of = Of::solids);

    Passer passer; ///< Set it before the first query.

    /// Gathers ahead of the queries that will follow. `ahead` is where later ticks will probably go. See `Query::dt`.
    void gather(const Bounds& region, const DVec3& ahead, float dt = 0);

    /// The velocities of `bodies` are relative to this.
    [[nodiscard]] const Vec3& frame_velocity() const { return frame_velocity_; }
    void shift_frame(const Vec3& change);

    [[nodiscard]] int gather_count() const { return gather_count_; }
    /// Hides the shapes with any of these `Surface::flags`.
    void pass_through(std::uint32_t surface_flags) {
        passed_ = surface_flags;
        selected_ = false;
    }

    /// The fraction of `path` that is free. See `time_of_impact`.
    double sweep(const Rod& rod, const DVec3& path, const Scope& scope = {});
    void touching(const Rod& rod, const DVec3& up, Touches& touches, const Scope& scope = {});
    /// Whether any surface is deeper in `rod` than `Tolerances::overlapping` allows.
    bool overlaps(const Rod& rod, const DVec3& up);
    double sweep(const RoundedHull& hull, const DVec3& path, const Scope& scope);
    /// Counts all that is within `reach` as touched.
    void touching(const RoundedHull& hull, double reach, const DVec3& up, Touches& touches, const Scope& scope);
    /// Whether `point` is inside a hull. `touching` finds the other solids from inside too.
    bool is_in_hull(const DVec3& point, const Scope& scope = {});

    /// Whether a shape with any of these `Surface::flags` touches `rod`.
    bool touches_any(std::uint32_t surface_flags, const Rod& rod);

    /// Every body met so far. Indices stay valid; references only until the next query.
    [[nodiscard]] std::span<PlacedBody> bodies() { return {bodies_.begin(), bodies_.size()}; }

private:
    void cover(const Bounds& bounds);
    /// What is worth fetching along with `needed`. Both are in world space.
    [[nodiscard]] Bounds forecast(const Bounds& needed) const;
    std::uint32_t place(const ShapeStore::Entry& entry, bool may_be_known);
    void select();
    void make_clusters();

    void select_shapes(const ShapeStore& store, const ShapeStore::Entry& entry, std::uint32_t body);
    [[nodiscard]] bool sees(const Scope& scope, std::uint32_t source);
    template <class Shape> [[nodiscard]] bool blocks(const NearBody& near, const Shape& shape) const;
    void fetch_scenery(const Bounds& needed);
    /// Visits every box and piece whose bounds are within `reach` of `core`, and maybe others. It may stop early
    /// once `done` has been set.
    template <class Visit>
    void each_near(const Bounds& core, double reach, const Scope& scope, Visit visit, const bool& done = false);
    const Piece& piece_of(NearBlock& near, unsigned lane, std::uint32_t source);
    template <class Shape> double sweep_in_parts(const Shape& shape, const DVec3& path, const Scope& scope);
    template <class Shape> double sweep_once(const Shape& shape, const DVec3& path, const Scope& scope);
    Touch touch_of(const Nearest& found, std::uint32_t source, const Surface& part);

    const World& world_;
    const Query query_;
    const DVec3 origin_;
    const Tolerances tolerance_;
    const Of of_;
    Vec3 frame_velocity_{0};
    CacheData& cache_;
    Bounds region_ = nowhere;
    DVec3 ahead_{0};
    int gather_count_ = 0;
    std::uint32_t passed_ = 0;
    bool selected_ = false; ///< The lists below `bodies_` are filled only when a query needs them.
    bool clustered_ = false;
    bool has_hulls_ = false;

    std::uint32_t near_flags_ = 0;    ///< Of all the surfaces that are selected, and maybe others.
    std::uint32_t rounded_count_ = 0; ///< The first pieces. Triangles become pieces when a query comes near them.

    SpillList<PlacedBody, 16> bodies_;
    SpillList<NearBody, 16> near_bodies_;
    SpillList<NearBlock, 128> blocks_;
    SpillList<Box, 24> boxes_;
    SpillList<Piece, 96> pieces_;
};

inline Bounds bounds_of(const Rod& rod) {
    return {glm::min(rod.bottom, rod.top) - rod.radius, glm::max(rod.bottom, rod.top) + rod.radius};
}

} // namespace gambol::detail
