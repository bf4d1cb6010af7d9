#include "support/trial.hpp"

#include <gambol/math/portable.hpp>
#include <gambol/math/rotation.hpp>

#include <gtest/gtest.h>

#include <algorithm>

namespace gambol::test::seams_test {
namespace {

using testing::Message;

Scene wall_of(int pieces, double length) {
    Scene scene;
    scene.floor();
    for (int i = 0; i < pieces; ++i) {
        const double near_end = 2 - length * i / pieces;
        // Split in height too, so that there are level seams at the foot and at the waist.
        const double split = pieces == 1 ? 0 : 0.3 + 0.4 * (i % 3);
        scene.box_between({1, split, near_end}, {2, 3, near_end - length / pieces});
        scene.box_between({1, -1, near_end}, {2, split, near_end - length / pieces});
    }
    return scene;
}

TEST(WallSeams, SlidesAsAlongOneLongBox) {
    for (const Setting& setting : settings({30, 60, 240})) {
        for (const float angle : {3.0F, 10.0F, 30.0F, 60.0F, 85.0F}) {
            SCOPED_TRACE(Message() << setting.describe() << ", pressing " << angle);
            Trial seamed(wall_of(30, 30), setting, {.position = {0.69, 0, 0}});
            Trial plain(wall_of(1, 30), setting, {.position = {0.69, 0, 0}});
            seamed.run(0.5, toward(-angle));
            plain.run(0.5, toward(-angle));
            const double expected = plain.speed(plain.now());
            EXPECT_NEAR(expected, 5 * portable::cos(angle), 0.01);
            const Samples samples = seamed.run(4, toward(-angle));
            const Extent speed = extent(samples, [&](const Sample& s) { return seamed.speed(s); });
            EXPECT_GT(speed.min, expected * 0.98);
            EXPECT_LT(speed.max, expected * 1.02);
            EXPECT_LT(extent(samples, [](const Sample& s) { return s.position.x; }).spread(), 0.002);
            EXPECT_LT(heights(samples).spread(), 0.002);
            EXPECT_EQ(count_airborne(samples), 0);
        }
    }
}

TEST(WallSeams, DoNotCatchAJump) {
    for (const Setting& setting : settings({30, 144})) {
        SCOPED_TRACE(setting.describe());
        Trial trial(wall_of(30, 30), setting, {.position = {0.7, 0, 0}});
        trial.run(0.5, toward(-30));
        const Samples samples = trial.run(0.6, toward(-30, {Button::jump}));
        EXPECT_NEAR(heights(samples).max, 1, 0.01);
        EXPECT_GT(extent(samples, [&](const Sample& s) { return trial.speed(s); }).min, 5 * portable::cos(30) * 0.98);
    }
}

void expect_smooth_floor(const Scene& scene, const Setting& setting, float yaw) {
    SCOPED_TRACE(Message() << setting.describe() << ", yaw " << yaw);
    Trial trial(scene, setting, {.position = {0, 0, 14}}, tuned({{"ground.walk_speed", 18.0}}));
    trial.run(0.2, toward(yaw));
    const Samples samples = trial.run(1.3, toward(yaw));
    const Extent speed = extent(samples, [&](const Sample& s) { return trial.speed(s); });
    EXPECT_GT(speed.min, 18 * 0.99);
    EXPECT_LT(speed.max, 18 * 1.01);
    EXPECT_GT(heights(samples).min, -0.001);
    EXPECT_LT(heights(samples).max, 0.001);
    EXPECT_EQ(count_airborne(samples), 0);
}

void expect_smooth_floor(const Scene& scene) {
    for (const Setting& setting : settings({30, 60, 240})) {
        for (const float yaw : {0.0F, 0.5F, 17.0F}) {
            expect_smooth_floor(scene, setting, yaw);
        }
    }
}

Scene tiles() {
    Scene scene;
    for (int x = -5; x < 2; ++x) {
        for (int z = -16; z < 16; ++z) {
            scene.box_between({2 * x, -1, z}, {2 * x + 2, 0, z + 1});
        }
    }
    return scene;
}

TEST(FloorSeams, FlushBoxes) {
    expect_smooth_floor(tiles());
}

TEST(FloorSeams, SmallMeshCells) {
    Scene scene;
    scene.terrain(120, 0.25F, [](float, float) { return 0.0F; });
    expect_smooth_floor(scene);
}

TEST(FloorSeams, HeightfieldsThatShareAnEdge) {
    Scene scene;
    for (const double z : {-10.0, 10.0}) {
        scene.bodies.push_back(
            {.shape = Heightfield{21, std::vector<float>(441, 0.0F), {1, 1}}, .position = {0, 0, z}});
    }
    expect_smooth_floor(scene);
}

TEST(BadTriangles, AreAsACleanFloor) {
    std::vector<Vec3> vertices;
    std::vector<std::array<std::uint32_t, 3>> triangles;
    for (int row = -16; row < 16; ++row) {
        const auto z = static_cast<float>(row);
        const auto i = static_cast<std::uint32_t>(vertices.size());
        vertices.insert(vertices.end(), {{-12, 0, z},
                                         {12, 0, z},
                                         {-12, 0, z + 0.9999F},
                                         {12, 0, z + 0.9999F},
                                         {-12, 0, z + 1},
                                         {12, 0, z + 1},
                                         {0, 0, z},
                                         {0, 0, z}});
        triangles.insert(triangles.end(), {{i, i + 2, i + 1},
                                           {i + 1, i + 3, i + 2},
                                           {i + 2, i + 4, i + 3},
                                           {i + 3, i + 4, i + 5},
                                           {i, i + 6, i + 1},
                                           {i + 6, i + 7, i + 2},
                                           {i, i, i},
                                           {i, i + 2, i + 1}});
    }
    Scene scene;
    scene.mesh(vertices, triangles);
    expect_smooth_floor(scene);
}

TEST(SurfSeams, KeepSpeedAndGainNoEnergy) {
    const Quat bank = turn_about({0, 0, 1}, 60);
    Scene scene;
    for (int piece = 0; piece < 16; ++piece) {
        scene.box(DVec3(bank * Vec3(0, -0.5F, 0)) + DVec3(0, 0, -4.0 * piece), {30, 1, 4}, bank);
    }
    const DVec3 start = DVec3(bank * Vec3(0, 0.3F, 0)) - DVec3(0, 0.3, 0);
    for (const Setting& setting : settings({64, 250, 1000})) {
        for (const float speed : {30.0F, 70.0F}) {
            for (const bool surf : {false, true}) {
                SCOPED_TRACE(Message() << setting.describe() << ", " << speed << " m/s");
                Trial trial(scene, setting, {.position = start, .velocity = {0, 0, -speed}},
                            tuned({{"air.surf", surf}}));
                const auto energy = [](const Sample& s) {
                    return glm::dot(s.velocity, s.velocity) / 2 + 20 * s.position.y;
                };
                const double first = energy(trial.now());
                const Samples samples = trial.run(0.8);
                const Extent along = extent(samples, [&](const Sample& s) { return -s.step.z * setting.rate; });
                EXPECT_GT(along.min, speed * 0.99);
                EXPECT_LT(along.max, speed * 1.01);
                EXPECT_LT(extent(samples, energy).max, first * 1.0001);
                EXPECT_GT(extent(samples, [&](const Sample& s) { return -s.position.y; }).max, 4);
                EXPECT_GT(trial.depth(), -0.001) << "it left the bank";
            }
        }
    }
}

TEST(FarAway, SlopesStairsAndSeamsGiveTheSamePath) {
    Scene scene;
    for (int tile = 0; tile < 8; ++tile) {
        scene.box_between({-4, -1, 1 - tile * 0.25}, {4, 0, 0.75 - tile * 0.25});
        scene.box_between({0.5, 0, 1 - tile * 0.5}, {1.5, 4, 0.5 - tile * 0.5});
    }
    for (int stair = 0; stair < 3; ++stair) {
        scene.box_between({-4, -1, -1 - stair * 0.375}, {4, 0.25 * (stair + 1), -1.375 - stair * 0.375});
    }
    scene.ramp({0, 0.75, -2.125}, 30, 10);
    for (const bool as_mesh : {false, true}) {
        for (const DVec3& offset : {DVec3(5000, 0, 0), DVec3(-3500, 1000, 3500)}) {
            const Profile slow = tuned({{"ground.walk_speed", 0.5}});
            Trial near(scene, {240, as_mesh}, {}, slow);
            Trial far(scene, {240, as_mesh, {0, 1, 0}, offset}, {}, slow);
            double widest = 0;
            for (int tick = 0; tick < 240 * 9; ++tick) {
                widest =
                    std::max(widest, glm::length(near.tick(toward(-20)).position - far.tick(toward(-20)).position));
            }
            EXPECT_LT(widest, 0.005);
            EXPECT_GT(far.now().position.y, 1.2);
        }
    }
}

TEST(TightFits, APassageOfExactlyTheBodysSizeLetsItThrough) {
    Scene scene;
    scene.floor();
    for (int piece = 0; piece < 5; ++piece) {
        scene.box_between({0.3, 0, -1 - piece}, {1, 2, -2 - piece});
        scene.box_between({-0.3, 0, -1 - piece}, {-1, 2, -2 - piece});
        scene.box_between({-1, 1.8, -1 - piece}, {1, 2, -2 - piece});
    }
    for (const Setting& setting : settings({30, 240})) {
        Trial trial(scene, setting, {.position = {0.05, 0, 0}});
        trial.run(2, toward(3));
        EXPECT_LT(trial.now().position.z, -9) << setting.describe();
    }
}

} // namespace
} // namespace gambol::test::seams_test
