#include "io/files.hpp"
#include "stage/playback.hpp"
#include "stage/walkable.hpp"

#include <gambol/math/rotation.hpp>

namespace gambol::test::walkable_test {
namespace {

using namespace app;

LevelBody block(const DVec3& center, const Vec3& size, bool as_mesh) {
    if (!as_mesh) {
        return {.shape = BoxShape{size}, .position = center};
    }
    Mesh mesh;
    for (int corner = 0; corner < 8; ++corner) {
        mesh.vertices.push_back(size * (Vec3(corner % 2, corner / 2 % 2, corner >= 4) - 0.5F));
    }
    using Quad = std::array<std::uint32_t, 4>;
    for (const auto& [a, b, c, d] :
         {Quad{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}}) {
        mesh.triangles.insert(mesh.triangles.end(), {{a, b, c}, {a, c, d}});
    }
    return {.shape = MeshShape{std::make_shared<Mesh>(mesh)}, .position = center};
}

Spawn spot_in(const Level& level) {
    Stage stage(level);
    return find_walkable_spot(stage, {.level = level});
}

TEST(WalkableSpot, IsNeverInsideAClosedSolid) {
    const LevelBody slab = block({0, -2, 0}, {40, 4, 40}, true);
    // Unreal's collision mesh for a slab is a copy that is inside out.
    const LevelBody copy = block({0, -2, 0}, {-40, 4, 40}, true);
    const LevelBody buried = block({0, -3.8, 0}, {39, 0.2F, 39}, true);
    const LevelBody wall = block({19, -2, 0}, {0.2F, 3.9F, 39}, true);
    for (const Level& level : {Level{{slab}}, Level{{slab, copy}}, Level{{copy, slab}}, Level{{slab, buried, wall}}}) {
        EXPECT_NEAR(spot_in(level).position.y, 0, 0.01);
    }
}

TEST(WalkableSpot, IsInARoomRatherThanOnItsLargerRoofWhicheverWayIsUp) {
    for (const bool as_mesh : {false, true}) {
        for (const float tilt : {0.0F, 30.0F, 90.0F, 180.0F}) {
            const Quat turn = turn_about({0, 0, 1}, tilt);
            Level level{.bodies = {block({0, -0.5, 0}, {10, 1, 10}, as_mesh),
                                   block({0, 3.25, 0}, {12, 0.5, 12}, as_mesh), block({0, 1.5, 0}, {2, 3, 2}, as_mesh)},
                        .gravity_direction = turn * Vec3(0, -1, 0)};
            for (LevelBody& body : level.bodies) {
                body.position = DQuat(turn) * body.position;
                body.rotation = turn;
            }
            const Vec3 spot = glm::conjugate(turn) * Vec3(spot_in(level).position);
            EXPECT_NEAR(spot.y, 0, 0.01) << tilt;
            EXPECT_NEAR(std::max(std::abs(spot.x), std::abs(spot.z)), 3, 0.7) << "between the pillar and the edge";
        }
    }
}

TEST(WalkableSpot, IsOnTopOfAThickSlabAndNotOnASmallPlatform) {
    const Level level{.bodies = {block({100, -3, 0}, {20, 6, 20}, true), block({100, 9, 0}, {3, 1, 3}, true)}};
    EXPECT_NEAR(spot_in(level).position.y, 0, 0.01);
}

TEST(WalkableSpot, FacesAlongACorridor) {
    const Spawn spot = spot_in({.bodies = {block({0, -0.5, 0}, {30, 1, 3}, false)}});
    EXPECT_EQ(std::abs(spot.look.yaw), 90);
}

TEST(WalkableSpot, IsOnAPlanetsSurface) {
    const Spawn spot = spot_in({.bodies = {{.shape = SphereShape{20}}}, .gravity_center = DVec3(0)});
    EXPECT_NEAR(glm::length(spot.position), 20, 0.01);
}

TEST(WalkableSpot, IsAboveALevelWithNowhereToStand) {
    const Mesh wall{{{0, 0, 0}, {2, 0, 0}, {0, 4, 0}}, {{0, 1, 2}}};
    const Spawn spot = spot_in({.bodies = {{.shape = MeshShape{std::make_shared<Mesh>(wall)}}}});
    EXPECT_LT(glm::distance(spot.position, DVec3(1, 4, 0)), 1e-4);
    EXPECT_EQ(spot_in({}).position, DVec3(0));
}

} // namespace
} // namespace gambol::test::walkable_test
