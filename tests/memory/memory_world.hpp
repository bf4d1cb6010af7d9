#pragma once

#include <gambol/character/step.hpp>
#include <gambol/motor/probe.hpp>

#include <deque>
#include <functional>
#include <vector>

namespace gambol::test {

/// Random numbers that are the same on every platform, which the standard distributions' are not.
class Dice {
public:
    explicit Dice(std::uint64_t seed) : state_(seed) {}

    std::uint64_t below(std::uint64_t limit);
    bool one_in(std::uint64_t count) { return below(count) == 0; }
    float between(float low, float high);
    Vec3 within(float reach);
    Vec3 direction();
    Quat rotation();

private:
    std::uint64_t state_;
};

/// A body with one shape, in the body's own space.
struct Thing {
    enum class Kind { box, capsule, hull, sheets };

    Body body;
    Kind kind = Kind::box;
    Vec3 half{0}; ///< A box's half size, or one end of a capsule.
    float radius = 0;
    std::vector<Triangle> triangles;
    float extent = 0;                 ///< From its origin to its furthest point.
    std::function<Body(Tick)> script; ///< If set, gathers see this in place of `body`.
};

/// A world with no engine behind it.
class MemoryWorld final : public World {
public:
    /// Each gets the next id from 1, and stays where it is in memory.
    Thing& box(const DVec3& center, const Vec3& half, const Quat& rotation = no_rotation);
    Thing& capsule(const DVec3& center, const Vec3& half_axis, float radius);
    Thing& hull(const DVec3& origin, std::vector<Triangle> surface, const Quat& rotation = no_rotation);
    Thing& sheets(const DVec3& origin, std::vector<Triangle> triangles, const Quat& rotation = no_rotation);
    /// With its top at y = 0.
    Thing& floor() { return box({0, -1, 0}, {500, 1, 500}); }

    void gather(const Query& query, const Bounds& region, Gatherer& gatherer) const override;
    void gather_scenery(const Bounds& region, Gatherer& gatherer) const override;
    [[nodiscard]] std::optional<Hit> cast_ray(const Query& query, const DVec3& origin, const Vec3& path) const override;

    /// How far `shape` is from the nearest thing, by search instead of by the motor's formulae. Exact below `limit`.
    [[nodiscard]] double gap(const Capsule& shape, double limit = 0.1) const;

    std::deque<Thing> things;
    std::optional<std::uint64_t> shuffle; ///< Seeds an order of bodies and triangles that changes from tick to tick.
    std::uint64_t scenery = 0;            ///< Bit `id % 64` offers that fixed body as scenery.

private:
    Thing& add(Thing thing, const DVec3& position, const Quat& rotation);
    void offer(bool as_scenery, const Query& query, const Bounds& region, Gatherer& gatherer) const;
};

Capsule capsule_of(const State& state);

double distance_to_segment(const DVec3& point, const DVec3& start, const DVec3& end);
double distance_to_triangle(const DVec3& point, const DVec3& a, const DVec3& b, const DVec3& c);
/// The least value that a convex function takes from 0 to 1.
double least_of(const std::function<double(double)>& convex);

/// A character on a floor.
struct Walker {
    static constexpr float dt = 1.0F / 60;

    explicit Walker(Profile character = {});

    Output tick(const Input& input = {}) { return step(profile, world, state, input, dt, cache); }
    /// Returns the events.
    std::vector<Event> run(int ticks, const Input& input = {});

    Profile profile;
    MemoryWorld world;
    State state;
    Cache cache;
};

/// Along -Z.
inline constexpr Input forward{.move = {0, 1}};

} // namespace gambol::test
