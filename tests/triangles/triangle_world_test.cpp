#include "memory/memory_world.hpp"

#include <gambol/math/rotation.hpp>
#include <gambol/net/wire.hpp>
#include <gambol/world/triangle_world.hpp>

#include <gtest/gtest.h>

#include <limits>
#include <map>
#include <set>

namespace gambol::test::triangle_world_test {
namespace {

constexpr float dt = 1.0F / 60;

std::vector<Vec3> box(const Vec3& half) {
    std::vector<Vec3> corners;
    for (int face = 0; face < 6; ++face) {
        for (const int corner : {0, 1, 2, 3, 1, 2}) {
            Vec3 signs;
            signs[face % 3] = face < 3 ? 1 : -1;
            signs[(face + 1) % 3] = corner % 2 == 0 ? 1 : -1;
            signs[(face + 2) % 3] = corner < 2 ? 1 : -1;
            corners.push_back(signs * half);
        }
    }
    return corners;
}

/// Rough ground of one-metre cells, from the origin along +X and +Z.
struct Terrain {
    explicit Terrain(std::uint32_t cells) {
        Dice dice(cells);
        for (std::uint32_t row = 0; row <= cells; ++row) {
            for (std::uint32_t column = 0; column <= cells; ++column) {
                const auto at = static_cast<std::uint32_t>(vertices.size());
                vertices.emplace_back(column, dice.between(0, 0.4F), row);
                if (row < cells && column < cells) {
                    indices.insert(indices.end(), {at, at + 1, at + cells + 2, at, at + cells + 2, at + cells + 1});
                }
            }
        }
    }

    std::vector<Vec3> vertices;
    std::vector<std::uint32_t> indices;
};

std::vector<Triangle> in_threes(std::span<const Vec3> corners) {
    std::vector<Triangle> triangles;
    for (std::size_t at = 0; at < corners.size(); at += 3) {
        triangles.push_back({corners[at], corners[at + 1], corners[at + 2]});
    }
    return triangles;
}

/// Notes what a gather hands over.
struct Tally final : Gatherer {
    Tally(const World& world, const Bounds& bounds) : region(bounds) {
        world.gather_scenery(region, *this);
        world.gather({}, region, *this);
    }

    std::optional<Bounds> add_body(const Body& body) override {
        bodies.insert(body.id);
        return region;
    }
    void add_triangles(std::span<const Triangle> more) override { triangles += more.size(); }
    void add_hull(std::span<const Triangle> more) override { triangles += more.size(); }
    void add_box(const Vec3& /*center*/, const Quat& /*rotation*/, const Vec3& /*half_size*/) override {}
    void add_capsule(const Vec3& /*start*/, const Vec3& /*end*/, float /*radius*/) override {}

    Bounds region;
    std::multiset<BodyId> bodies;
    std::size_t triangles = 0;
};

/// The same random sheets and solids with trees and without.
struct Twins {
    Twins(Dice& dice, const DVec3& middle) {
        add(box({6, 6, 6}), middle, no_rotation, false);
        for (int count = 0; count < 30; ++count) {
            const bool convex = dice.one_in(2);
            std::vector<Vec3> corners = box(glm::abs(dice.within(0.8F)) + 0.1F);
            if (!convex) {
                std::ranges::generate(corners, [&] { return dice.within(1); });
                corners[1] = corners[0];
            }
            const DVec3 position = middle + DVec3(dice.within(5));
            add(corners, position, dice.rotation(), convex);
        }
    }

    void add(std::span<const Vec3> corners, const DVec3& position, const Quat& rotation, bool convex) {
        const Thing& thing = convex ? plain.hull(position, in_threes(corners), rotation)
                                    : plain.sheets(position, in_threes(corners), rotation);
        const TriangleMesh mesh{
            .id = thing.body.id, .vertices = corners, .placement = {position, rotation}, .convex = convex};
        EXPECT_EQ(trees.add(mesh).error, "");
    }

    TriangleWorld trees;
    MemoryWorld plain;
};

TEST(TriangleWorld, MovesACharacterAsAWorldWithoutTreesDoes) {
    const Profile profile;
    for (std::uint64_t seed = 0; seed < 12; ++seed) {
        Dice dice(seed);
        const DVec3 middle(seed % 2 == 0 ? 0 : 100'000);
        const Twins twins(dice, middle);
        State state = spawn(profile, twins.trees, {.position = middle});
        State expected = spawn(profile, twins.plain, {.position = middle});
        Cache cache;
        Cache other_cache;
        for (int tick = 0; tick < 300; ++tick) {
            if (tick % 30 == 0) {
                launch(state, dice.direction() * 14.0F);
                launch(expected, state.velocity);
            }
            step(profile, twins.trees, state, forward, dt, cache);
            step(profile, twins.plain, expected, forward, dt, other_cache);
            ASSERT_EQ(net::first_difference(state, expected), "") << seed << ", tick " << tick;
        }
    }
}

TEST(TriangleWorld, ARayStopsAtTheFirstSurface) {
    Dice dice(5);
    const DVec3 middle(100'000, -20, 300);
    const Twins twins(dice, middle);
    int hits = 0;
    for (int count = 0; count < 300; ++count) {
        const DVec3 origin = middle + DVec3(dice.within(5.5F));
        const Vec3 path = dice.direction() * 6.0F;
        const std::optional<Hit> hit = twins.trees.cast_ray({}, origin, path);
        if (hit) {
            ++hits;
            EXPECT_LT(twins.plain.gap({hit->point, hit->point, 0}), 1e-5);
            EXPECT_LT(glm::distance(hit->point, origin + DVec3(path * hit->fraction)), 1e-5);
            EXPECT_NEAR(glm::length(hit->normal), 1, 1e-6);
            EXPECT_LT(glm::dot(hit->normal, path), 0);
        }
        if (const double free = hit ? hit->fraction - 1e-3 : 1; free > 0) {
            EXPECT_GT(twins.plain.gap({origin, origin + DVec3(path) * free, 0}), 1e-8) << count;
        }
    }
    EXPECT_GT(hits, 100);
    EXPECT_LT(hits, 290);
}

TEST(TriangleWorld, NoRaySlipsThroughASeam) {
    const Terrain terrain(12);
    TriangleWorld world;
    ASSERT_EQ(world.add({.id = 1, .vertices = terrain.vertices, .indices = terrain.indices}).error, "");
    Dice dice(6);
    for (std::size_t at = 0; at < terrain.indices.size(); ++at) {
        const DVec3 corner(terrain.vertices[terrain.indices[at]]);
        const DVec3 next(terrain.vertices[terrain.indices[at % 3 == 2 ? at - 2 : at + 1]]);
        for (const DVec3& target : {corner, (corner + next) / 2.0}) {
            const Vec3 path = Vec3(0, at % 2 == 0 ? 4 : -4, 0) + (at % 5 == 0 ? Vec3(0) : dice.within(1));
            const bool is_inside = std::min(target.x, target.z) > 0 && std::max(target.x, target.z) < 12;
            const Hit hit = world.cast_ray({}, target - DVec3(path) / 2.0, path).value_or(Hit{});
            EXPECT_TRUE(!is_inside || std::abs(hit.fraction - 0.5F) < 1e-6F) << at;
        }
    }
}

TEST(TriangleWorld, RaysHeedFiltersAndInsidesAndBreakTiesById) {
    TriangleWorld world;
    const std::vector<Vec3> cube = box(Vec3(1));
    ASSERT_EQ(world.add({.id = 9, .vertices = cube, .surface = {5, Surface::ladder}, .groups = 1}).error, "");
    ASSERT_EQ(world.add({.id = 4, .vertices = cube, .groups = 2, .convex = true, .moves = true}).error, "");
    const auto hit = [&](const CollisionFilter& filter, double height, float rise) {
        return world.cast_ray({0, filter}, {0.2, height, 0.3}, {0, rise, 0}).value_or(Hit{.fraction = -1});
    };
    EXPECT_EQ(hit({}, 3, -4).body, 4U);
    EXPECT_EQ(hit({.ignored = {no_body, 4}}, 3, -4).surface, (Surface{5, Surface::ladder}));
    EXPECT_EQ(hit({.groups = 4}, 3, -4).body, no_body);
    EXPECT_EQ(hit({.groups = 1}, 0, -4).fraction, 0.25F);
    EXPECT_EQ(hit({.groups = 2}, 0, -4).fraction, 0);
    EXPECT_EQ(hit({.groups = 2}, 1, 4).body, no_body);
    EXPECT_EQ(hit({}, 0, 0).body, no_body);
    EXPECT_EQ(hit({}, 3, std::numeric_limits<float>::quiet_NaN()).body, no_body);
}

TEST(TriangleWorld, HandsOverLittleOfALargeLevel) {
    const Terrain terrain(224);
    ASSERT_GT(terrain.indices.size() / 3, 100'000U);
    TriangleWorld world;
    ASSERT_EQ(world.add({.id = 1, .vertices = terrain.vertices, .indices = terrain.indices}).error, "");
    Dice dice(7);
    for (int count = 0; count < 100; ++count) {
        const DVec3 middle(dice.between(5, 220), 0, dice.between(5, 220));
        const Tally tally(world, {middle - 1.0, middle + 1.0});
        EXPECT_GE(tally.triangles, 18U);
        EXPECT_LT(tally.triangles, 100U);
    }
}

TEST(TriangleWorld, FindsJustTheMeshesThatAreThereAsTheyComeAndGo) {
    TriangleWorld world;
    const std::vector<Vec3> cube = box(Vec3(0.5F));
    std::map<BodyId, DVec3> present;
    Dice dice(8);
    for (int round = 0; round < 3000; ++round) {
        const BodyId id = dice.below(700);
        const DVec3 position(dice.within(15));
        if (present.erase(id) > 0) {
            ASSERT_EQ(world.remove(id).error, "");
        } else {
            ASSERT_EQ(world.add({.id = id, .vertices = cube, .placement = {position}, .moves = id % 9 == 0}).error, "");
            present[id] = position;
        }
        std::multiset<BodyId> expected;
        for (const auto& [other, center] : present) {
            if (glm::clamp(center, position - 4.5, position + 4.5) == center) {
                expected.insert(other);
            }
        }
        ASSERT_EQ(Tally(world, {position - 4.0, position + 4.0}).bodies, expected) << round;
    }
}

TEST(TriangleWorld, ACharacterNoticesMeshesThatComeGoAndMove) {
    for (const bool moves : {false, true}) {
        TriangleWorld world;
        const Profile profile;
        State state = spawn(profile, world, {.position = {2, 0.5, 0}});
        Cache cache;
        const auto height_on = [&](float thickness) {
            EXPECT_EQ(world.add({.id = 1, .vertices = box({5, thickness, 5}), .convex = true, .moves = moves}).error,
                      "");
            for (int tick = 0; tick < 30; ++tick) {
                step(profile, world, state, {}, dt, cache);
            }
            return state.position.y;
        };
        // It starts inside the first, and gets out.
        EXPECT_NEAR(height_on(1), 1, 1e-3);
        ASSERT_EQ(world.remove(1).error, "");
        EXPECT_NEAR(height_on(0.25F), 0.25, 1e-3);
        for (int tick = 1; moves && tick <= 60; ++tick) {
            const float time = static_cast<float>(tick) * dt;
            const MeshPlacement placement{{0, time, 0}, turn_about({0, 1, 0}, 90 * time), {0, 1, 0}, {0, 1.5708F, 0}};
            ASSERT_EQ(world.place(1, placement).error, "");
            step(profile, world, state, {}, dt, cache);
        }
        EXPECT_LT(glm::distance(state.position, moves ? DVec3(0, 1.25, -2) : DVec3(2, 0.25, 0)), 1e-3);
    }
}

TEST(TriangleWorld, RefusesBadMeshesByName) {
    constexpr float nan = std::numeric_limits<float>::quiet_NaN();
    TriangleWorld world;
    const std::vector<Vec3> cube = box(Vec3(1));
    ASSERT_EQ(world.add({.id = 1, .vertices = cube}).error, "");
    ASSERT_EQ(world.add({.id = 2, .vertices = cube, .moves = true}).error, "");
    std::vector<Vec3> broken = cube;
    broken[7].y = nan;
    std::vector<Vec3> dented = cube;
    std::ranges::replace(dented, Vec3(1), Vec3(0.2F));
    const Terrain terrain(17);
    const std::array<std::uint32_t, 4> indices{0, 1, 36, 2};
    const std::vector<std::pair<Status, std::string>> cases{
        {world.add({.id = 1, .vertices = cube}), "already a mesh with the id 1"},
        {world.add({.id = no_body, .vertices = cube}), "no body"},
        {world.add({}), "three vertices for each triangle, and has 0"},
        {world.add({.vertices = cube, .indices = indices}), "three indices for each triangle, and has 4"},
        {world.add({.vertices = cube, .indices = std::span(indices).first(3)}), "indices[2] is 36"},
        {world.add({.vertices = broken}), "vertices[7] must be finite"},
        {world.add({.vertices = cube, .placement = {.position = {nan, 0, 0}}}), "position"},
        {world.add({.vertices = cube, .placement = {.rotation = Quat::wxyz(2, 0, 0, 0)}}), "rotation"},
        {world.add({.vertices = cube, .placement = {.velocity = {1, 0, 0}}}), "only a mesh that moves"},
        {world.add({.vertices = dented, .convex = true}), "marked convex, but is not:"},
        {world.add({.vertices = std::span(cube).first(30), .convex = true}), "not closed"},
        {world.add({.vertices = terrain.vertices, .indices = terrain.indices, .convex = true}),
         "512 triangles, not 578"},
        {world.remove(3), "no mesh with the id 3"},
        {world.place(3, {}), "no mesh with the id 3"},
        {world.place(1, {}), "not added as one that moves"},
        {world.place(2, {.position = {50, 0, 0}, .spin = {0, nan, 0}}), "spin"}};
    for (const auto& [status, cause] : cases) {
        EXPECT_PRED_FORMAT2(testing::IsSubstring, cause, status.error);
    }
    EXPECT_EQ(Tally(world, {DVec3(-2), DVec3(2)}).bodies, (std::multiset<BodyId>{1, 2}));
}

} // namespace
} // namespace gambol::test::triangle_world_test
