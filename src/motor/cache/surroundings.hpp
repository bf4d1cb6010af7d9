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

    /// Begins a tick or a frame: what the last one with this cache asked about is gathered with the first query.
    /// Later ones will probably go on at `velocity`.
    void expect_the_same(const DVec3& velocity, double dt);
    /// Lists the bodies in `region`, before the first query. See `Query::dt`. If `inert_too` is false, it may leave out
    /// those that are fixed and only block, which lets the same gather serve the queries that it expects.
    void gather(const Bounds& region, float dt, bool inert_too = true);

    [[nodiscard]] const Tolerances& tolerance() const { return tolerance_; }

    /// The velocities of `bodies` are relative to this.
    [[nodiscard]] const Vec3& frame_velocity() const { return frame_velocity_; }
    void shift_frame(const Vec3& change);

    /// Whether a query has reached outside the region whose bodies were listed.
    [[nodiscard]] bool has_strayed() const { return !encloses(listed_, cache_.needs); }
    /// Hides the shapes with any of these `Surface::flags`.
    void pass_through(std::uint32_t surface_flags) {
        selected_ = selected_ && passed_ == surface_flags;
        passed_ = surface_flags;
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

    /// It asks the world, and so meets what the other queries pass through.
    [[nodiscard]] std::optional<Hit> cast_ray(const DVec3& start, const DVec3& path) const {
        return world_.cast_ray(query_, origin_ + start, Vec3(path));
    }

    /// Whether a shape with any of these `Surface::flags` touches `rod`.
    bool touches_any(std::uint32_t surface_flags, const Rod& rod);

    /// False only if no shape within `bounds` has any of them.
    bool may_hold(std::uint32_t surface_flags, const Bounds& bounds) {
        cover(bounds);
        return (near_flags_ & surface_flags) != 0;
    }

    /// Those that were listed, and any others that were touched. Indices stay valid; references only until the next
    /// query.
    [[nodiscard]] std::span<PlacedBody> bodies() { return {bodies_.begin(), bodies_.size()}; }

private:
    void cover(const Bounds& bounds) {
        cache_.needs = joined(cache_.needs, bounds);
        if (!selected_ || !encloses(region_, bounds)) {
            select(bounds);
        }
    }
    /// Makes `region` the gathered one.
    void ask_world(const Bounds& region, float dt, bool keep_others = false);
    /// What is worth gathering along with `needed`.
    [[nodiscard]] Bounds forecast(const Bounds& needed) const;
    /// What to gather for a query that has left the region.
    [[nodiscard]] Bounds next_region(const Bounds& needed) const;
    /// Its index in `bodies_`, or `NearBody::unplaced`.
    std::uint32_t index_of(const Body& body);
    std::uint32_t place(const ShapeStore::Entry& entry);
    void select(const Bounds& needed);
    void select_shapes(ShapeStore& store, const ShapeStore::Entry& entry);
    [[nodiscard]] bool sees(const Scope& scope, const NearBody& near);
    template <class Shape> [[nodiscard]] bool blocks(const NearBody& near, const Shape& shape) const;
    void fetch_scenery();
    /// Visits every box and piece whose bounds are within `reach` of `core`, and maybe others.
    template <class Visit> void each_near(const Bounds& core, double reach, const Scope& scope, Visit visit);
    /// The same, after `cover`. `narrow(near)` gives a further test for a body's blocks, as `each_block` takes it.
    template <class Visit, class Narrow>
    void each_covered(const Bounds& core, double reach, const Scope& scope, Visit visit, Narrow narrow);
    const Piece& piece_of(TriangleBlock& block, unsigned lane, std::uint32_t source);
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
    Bounds listed_ = nowhere;
    Bounds expected_ = nowhere;
    std::uint32_t passed_ = 0;
    bool selected_ = false; ///< The lists below `bodies_` are filled only when a query needs them.

    bool has_hulls_ = false;
    std::uint32_t most_blocks_ = 0; ///< Of any body that is selected.

    std::uint32_t near_flags_ = 0;    ///< Of all the surfaces that are selected, and maybe others.
    std::uint32_t rounded_count_ = 0; ///< The first pieces. Triangles become pieces when a query comes near them.

    SpillList<PlacedBody, 16> bodies_;
    SpillList<NearBody, 16> near_bodies_;

    SpillList<Box, 24> boxes_;
    SpillList<Piece, 96> pieces_;
};

template <class Shape> bool Surroundings::blocks(const NearBody& near, const Shape& shape) const {
    const Body& body = near.entry->body;
    const DVec3 way = direction_or(near.entry->axes.turn(DVec3(body.effects.one_way)), DVec3(0));
    const DVec3 velocity = DVec3(body.velocity) - glm::cross(DVec3(body.spin), near.position);
    const DVec3 moved = body.kind == BodyKind::fixed ? DVec3(0) : velocity * passer.dt;
    return (shape.surface.flags & passed_) == 0 &&
           (way == DVec3(0) || passer.is_blocked_by(shape, way, moved, tolerance_));
}

inline Bounds bounds_of(const Rod& rod) {
    return {glm::min(rod.bottom, rod.top) - rod.radius, glm::max(rod.bottom, rod.top) + rod.radius};
}

} // namespace gambol::detail
