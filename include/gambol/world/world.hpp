#pragma once

#include <gambol/world/body.hpp>
#include <gambol/world/gravity.hpp>

#include <array>
#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace gambol {

/// An axis-aligned box.
struct Bounds {
    DVec3 min{0};
    DVec3 max{0};
};

using Triangle = std::array<Vec3, 3>;

struct Query {
    /// Bodies are wanted where they are once this many ticks have run. A world that cannot go back answers
    /// for its present.
    Tick tick = 0;
    CollisionFilter filter{};
    /// Seconds. Above 0, a gather also wants the kinematic bodies that may have passed through its region in the last
    /// `dt`, so that no wall is too fast to be met. `swept_bounds` tells which.
    float dt = 0;
    bool one_way = true; ///< Whether `sweep` and `overlaps` meet one-way bodies.
    bool at_rest = true; ///< If false, a gather may leave out the bodies that are not moving.
};

/// Bounds of all that a body which is now within `bounds` has passed through in the last `dt` seconds.
Bounds swept_bounds(const Body& body, const Bounds& bounds, float dt);

struct Hit {
    float fraction = 0; ///< How much of the path was free.
    DVec3 point{0};     ///< On the body that was hit.
    Vec3 normal{0};     ///< Unit, away from that body.
    BodyId body = no_body;
    Surface surface{};
};

/// A point that the hook pull can fly to.
struct Hook {
    BodyId id = no_body; ///< Unique among hooks. The hook of an id may move from tick to tick.
    DVec3 position{0};
};

/// Receives hook points, in any order.
class HookGatherer {
public:
    virtual void add_hook(const Hook& hook) = 0;

protected:
    ~HookGatherer() = default;
};

/// A box of water, wind or the like.
struct Volume {
    BodyId id = no_body; ///< Unique among bodies and volumes.
    VolumeTraits traits{};
    DVec3 center{0};
    Vec3 size{1}; ///< Full extents.
    Quat rotation = no_rotation;
    Vec3 velocity{0};                         ///< m/s, over the tick.
    Vec3 spin{0};                             ///< rad/s, over the tick.
    std::uint64_t groups = ~std::uint64_t{0}; ///< See `CollisionFilter`.
};

/// Something to ride along, such as a zip line. Nothing collides with it.
struct Polyline {
    BodyId id = no_body; ///< Unique among lines.
    std::vector<DVec3> points{};
    Vec3 velocity{0}; ///< m/s, over the tick.
};

/// One straight part of a line.
struct LineSegment {
    BodyId line = no_body;
    DVec3 start{0};
    DVec3 end{0};
    Vec3 velocity{0};
    float before = 0; ///< Metres of the line that come before `start`.
    float after = 0;  ///< Metres that come after `end`.
};

/// Receives the segments of lines, in any order.
class LineGatherer {
public:
    virtual void add_segment(const LineSegment& segment) = 0;

protected:
    ~LineGatherer() = default;
};

/// Receives the geometry of a gather. Shapes are in the space of the last body added, in any order.
class Gatherer {
public:
    /// Returns the region, in the body's own space, whose shapes are wanted: add all that touch it. More do no
    /// harm. Returns nothing if the body is filtered out or its shapes are still cached.
    virtual std::optional<Bounds> add_body(const Body& body) = 0;

    /// The shapes that follow have this surface on top of their body's, as `Surface::with` says. Each body starts with
    /// none. It counts as part of the shapes for `Body::shape_version`.
    virtual void set_surface(const Surface& /*part*/) {}

    /// Sheets that block from both sides and have no inside.
    virtual void add_triangles(std::span<const Triangle> triangles) = 0;
    /// A convex solid, as its whole surface, wound either way.
    virtual void add_hull(std::span<const Triangle> surface) = 0;
    virtual void add_box(const Vec3& center, const Quat& rotation, const Vec3& half_size) = 0;
    /// A sphere if both ends are the same.
    virtual void add_capsule(const Vec3& start, const Vec3& end, float radius) = 0;

protected:
    ~Gatherer() = default;
};

/// All that Gambol asks of an engine. The const functions may be called from several threads at once.
class World {
public:
    World();
    World(const World&) = delete;
    World& operator=(const World&) = delete;
    virtual ~World();

    /// Adds every body that may touch `region`, in any order. `gatherer` applies the query's filter.
    virtual void gather(const Query& query, const Bounds& region, Gatherer& gatherer) const = 0;

    /// Optional, for speed. Scenery is bodies that stay just as they are until `shapes_changed` is called. A world
    /// may add them here instead of in `gather`, and is then asked for them only when a character moves on.
    virtual void gather_scenery(const Bounds& /*region*/, Gatherer& /*gatherer*/) const {}

    /// The first body on the line from `origin` to `origin + path` that the query's filter accepts.
    [[nodiscard]] virtual std::optional<Hit> cast_ray(const Query& query, const DVec3& origin,
                                                      const Vec3& path) const = 0;

    /// Adds every hook point that may lie in `region`. Unless it is overridden, they are those of `set_hooks`.
    virtual void gather_hooks(const Query& query, const Bounds& region, HookGatherer& gatherer) const;
    void set_hooks(std::vector<Hook> hooks);

    /// Adds every volume that may touch `region` as a body with `Body::volume` set, as `gather` does. A volume of
    /// sheets has no inside. Unless it is overridden, they are those of `set_volumes` and of any inner world.
    virtual void gather_volumes(const Query& query, const Bounds& region, Gatherer& gatherer) const;
    /// Call it on each tick in which one moves. Those with a number that is not finite are left out.
    void set_volumes(std::span<const Volume> volumes);

    /// Adds every segment that may touch `region`. Unless it is overridden, they are those of `set_lines` and of any
    /// inner world.
    virtual void gather_lines(const Query& query, const Bounds& region, LineGatherer& gatherer) const;
    /// Call it on each tick in which one moves. Those with a number that is not finite are left out.
    void set_lines(std::span<const Polyline> lines);

    /// See `GravityField`. Along -Y until it is set.
    [[nodiscard]] Vec3 gravity(const DVec3& position, Tick tick) const;
    void set_gravity(GravityField field);

    /// Makes every cache fetch its shapes again. Call it after a change to scenery, or one that `Body::shape_version`
    /// misses.
    void shapes_changed();
    /// Differs between worlds, and after each `shapes_changed`.
    [[nodiscard]] std::uint64_t revision() const {
        constexpr std::uint64_t scatter = 0x9E37'79B9'7F4A'7C15;
        return inner_ == nullptr ? revision_ : revision_ + inner_->revision() * scatter;
    }

protected:
    /// For a world that adds to `inner`, which must outlive it. It has that one's gravity until it is given its own,
    /// and its revision changes with that one's.
    explicit World(const World* inner);

    // Only those of `set_volumes` and `set_lines`.
    void gather_own_volumes(const Query& query, const Bounds& region, Gatherer& gatherer) const;
    void gather_own_lines(const Bounds& region, LineGatherer& gatherer) const;

private:
    struct Volumes;
    struct Lines;

    const World* inner_ = nullptr;
    GravityField gravity_;
    std::vector<Hook> hooks_;
    std::unique_ptr<Volumes> volumes_;
    std::unique_ptr<Lines> lines_;
    std::uint64_t revision_;
};

} // namespace gambol
