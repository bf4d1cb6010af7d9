#include "memory/memory_world.hpp"
#include "support/tuned.hpp"

#include <gambol/world/waves.hpp>

#include <gtest/gtest.h>

namespace gambol::test::gathering_test {
namespace {

/// Counts what a character asks of another world.
class Meter final : public World {
public:
    explicit Meter(const World& inner) : inner_(inner) {}

    void gather(const Query& query, const Bounds& region, Gatherer& gatherer) const override {
        ++gathers;
        Counter counter(gatherer, triangles);
        inner_.gather(query, region, counter);
    }
    [[nodiscard]] std::optional<Hit> cast_ray(const Query& query, const DVec3& origin,
                                              const Vec3& path) const override {
        return inner_.cast_ray(query, origin, path);
    }

    mutable int gathers = 0;
    mutable std::size_t triangles = 0;

private:
    struct Counter final : Gatherer {
        Counter(Gatherer& to, std::size_t& sum) : inner(to), total(sum) {}

        std::optional<Bounds> add_body(const Body& body) override { return inner.add_body(body); }
        void add_triangles(std::span<const Triangle> some) override {
            total += some.size();
            inner.add_triangles(some);
        }
        void add_hull(std::span<const Triangle> surface) override { inner.add_hull(surface); }
        void add_box(const Vec3& center, const Quat& rotation, const Vec3& half_size) override {
            inner.add_box(center, rotation, half_size);
        }
        void add_capsule(const Vec3& start, const Vec3& end, float radius) override {
            inner.add_capsule(start, end, radius);
        }

        Gatherer& inner;
        std::size_t& total;
    };

    const World& inner_;
};

constexpr int ticks = 30;

TEST(Gathering, ServesTheSearchesForLedgesAndWallsToo) {
    MemoryWorld floor;
    floor.scenery = 0;
    floor.floor();
    const Meter world(floor);
    const Profile profile = tuned({{"vault.enabled", true}, {"wall_run.enabled", true}});
    State state = spawn(profile, world, {.position = {0, 20, 0}, .velocity = {0, 0, -5}});
    Cache cache;
    step(profile, world, state, forward, Walker::dt, cache);
    world.gathers = 0;
    for (int tick = 0; tick < ticks; ++tick) {
        step(profile, world, state, forward, Walker::dt, cache);
    }
    EXPECT_EQ(world.gathers, ticks);
}

TEST(Gathering, TakesNoMoreOfAChangingSurfaceThanEachTickNeeds) {
    const MemoryWorld empty;
    const WaveSurface sea{.id = 1,
                          .ground = {.columns = 2, .heights = {0, 0, 0, 0}, .cell = {100, 100}},
                          .waves = {{.amplitude = 0.1F, .length = 7}}};
    const WaveWorld waves(empty, {sea}, 1 / Walker::dt);
    const Meter world(waves);
    const Profile profile;
    State state = spawn(profile, world, {.position = {0, 0.2, 0}});
    Cache cache;
    for (int tick = 0; tick < 2 * ticks; ++tick) {
        world.triangles = tick == ticks ? 0 : world.triangles;
        step(profile, world, state, forward, Walker::dt, cache);
    }
    ASSERT_TRUE(state.grounded());
    // A tick's region is under a metre across, and a cell at each end may stick out of it.
    const double cells = 1 / sea.spacing() + 2;
    EXPECT_LT(static_cast<double>(world.triangles) / ticks, 2 * cells * cells);
}

} // namespace
} // namespace gambol::test::gathering_test
