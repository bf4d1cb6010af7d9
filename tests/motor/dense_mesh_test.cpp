#include "memory/memory_world.hpp"

#include <gambol/math/rotation.hpp>
#include <gambol/motor/probe.hpp>
#include <gambol/world/triangle_world.hpp>

#include <gtest/gtest.h>

namespace gambol::test::dense_mesh_test {
namespace {

/// A floor and a turned ramp through it, each 4 m square and cut into `cells` by `cells`.
void add_sheets(TriangleWorld& world, int cells, bool moves) {
    std::vector<Vec3> vertices;
    const auto corner = [&](int column, int row) {
        return Vec3(column, 0, row) * (4 / static_cast<float>(cells)) - Vec3(2, 0, 2);
    };
    for (int row = 0; row < cells; ++row) {
        for (int column = 0; column < cells; ++column) {
            vertices.insert(vertices.end(),
                            {corner(column, row), corner(column, row + 1), corner(column + 1, row),
                             corner(column + 1, row), corner(column, row + 1), corner(column + 1, row + 1)});
        }
    }
    ASSERT_TRUE(world.add({.id = 1, .vertices = vertices, .moves = moves}).ok());
    ASSERT_TRUE(world
                    .add({.id = 2,
                          .vertices = vertices,
                          .placement = {.position = {1, 0.3, 0}, .rotation = look_rotation(70, 35)},
                          .moves = moves})
                    .ok());
}

TEST(DenseMeshes, StopASweepWhereTheSameSurfacesInTwoTrianglesDo) {
    for (const bool moves : {false, true}) {
        TriangleWorld coarse;
        TriangleWorld fine;
        add_sheets(coarse, 1, moves);
        add_sheets(fine, 67, moves);
        Cache coarse_cache;
        Cache fine_cache;
        Dice dice(5);
        int hits = 0;
        for (int trial = 0; trial < 150; ++trial) {
            const DVec3 start(dice.between(-2, 2), dice.between(2, 2.5F), dice.between(-2, 2));
            const Capsule shape{start, start + DVec3(0, dice.between(0, 1), 0), dice.between(0.02F, 0.4F)};
            const Vec3 path(dice.between(-3, 3), dice.between(-4, -1), dice.between(-3, 3));
            const std::optional<Hit> expected = sweep(coarse, {}, shape, path, coarse_cache);
            const std::optional<Hit> found = sweep(fine, {}, shape, path, fine_cache);
            ASSERT_EQ(found.has_value(), expected.has_value()) << trial;
            if (found && expected) {
                EXPECT_NEAR(found->fraction, expected->fraction, 1e-5) << trial;
                EXPECT_EQ(found->body, expected->body) << trial;
                ++hits;
            }
        }
        EXPECT_GT(hits, 40);
    }
}

} // namespace
} // namespace gambol::test::dense_mesh_test
