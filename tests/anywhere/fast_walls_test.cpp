#include "anywhere/everywhere.hpp"

namespace gambol::test::fast_walls_test {
namespace {

TEST(FastWalls, PushAtAnySpeed) {
    for (const char* name : {"basic", "climber"}) {
        for (const Setting& setting : everywhere()) {
            for (const float speed : {10.0F, 60.0F, 250.0F, 900.0F}) {
                Scene scene;
                scene.floor(1000).box({-10.5, 1.5, 0}, {0.1F, 3, 10}).velocity = {speed, 0, 0};
                Trial trial(scene, setting, {}, named(name));
                for (const Sample& sample : trial.run(10.5 / speed + 0.2)) {
                    ASSERT_GT(sample.position.x, speed * sample.time - 10.5)
                        << name << ", " << speed << " m/s, " << setting.describe();
                    ASSERT_FALSE(sample.output.has(events::crushed));
                }
            }
        }
    }
}

TEST(FastWalls, CrushWhereThereIsNoRoomAndForceNobodyThroughAWall) {
    for (const char* name : {"basic", "climber"}) {
        for (const Setting& setting : everywhere()) {
            for (const float speed : {10.0F, 60.0F, 900.0F}) {
                SCOPED_TRACE(testing::Message() << name << ", " << speed << " m/s, " << setting.describe());
                Scene scene;
                scene.floor().box({-5, 1.5, 0}, {0.1F, 3, 10}).velocity = {speed, 0, 0};
                scene.box({2, 1.5, 0}, {0.05F, 3, 10});
                Trial trial(scene, setting, {}, named(name));
                const Samples samples = trial.run(1.2);
                EXPECT_EQ(count_events(samples, events::crushed), 1);
                EXPECT_LT(samples.back().position.x, 2);
                EXPECT_EQ(trial.state.crushed_by, no_body);
            }
        }
    }
}

TEST(FastWalls, AClosingWedgeLeavesItUnderTwiceAsFastAsTheWall) {
    for (const char* name : {"pilot", "climber"}) {
        for (const float angle : {18.0F, 25.0F, 40.0F}) {
            Scene scene;
            scene.floor().box({-1, 1.5, 0}, {0.2F, 3, 30}).velocity = {5, 0, 0};
            scene.box({1, 1.5, 0}, {0.2F, 3, 6}, look_rotation(angle));
            Trial trial(scene, {}, {}, named(name));
            EXPECT_LT(extent(trial.run(1), level_speed).max, 10) << name << ' ' << angle;
        }
    }
}

TEST(FastWalls, ASpinningArmSweepsItAlongOrOffItsEnd) {
    for (const char* name : {"basic", "climber"}) {
        for (const double rate : {20, 60}) {
            for (const float spin : {179.0F, 720.0F, 3000.0F}) {
                for (const double reach : {1.5, 4.0}) {
                    Scene scene;
                    scene.floor().box({0, 1.5, 0}, {12, 3, 0.1F}).spin = {0, spin, 0};
                    Trial trial(scene, {rate}, {.position = {0, 0, -reach}}, named(name));
                    for (int tick = 0; tick < rate && glm::length(trial.tick().position) < 6; ++tick) {
                        const DVec3 seen = glm::conjugate(DQuat(trial.pose(1).rotation)) * trial.now().position;
                        ASSERT_LT(seen.z, 0) << name << ", " << rate << " Hz, " << spin << " degrees/s, tick " << tick;
                    }
                }
            }
        }
    }
}

} // namespace
} // namespace gambol::test::fast_walls_test
