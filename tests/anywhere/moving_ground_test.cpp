#include "anywhere/everywhere.hpp"

#include <gambol/camera/camera.hpp>

namespace gambol::test::moving_ground_test {
namespace {

TEST(MovingGround, ASpawnRidesItsDeckWithTheDecksVelocityOrWithNone) {
    for (const char* name : {"pilot", "climber"}) {
        for (const Vec3& given : {Vec3(20, 0, 0), Vec3(0)}) {
            Scene scene;
            scene.floor().bodies[0].velocity = {20, 0, 0};
            Trial trial(scene, {}, {.velocity = given}, named(name));
            for (const Sample& sample : trial.run(1)) {
                ASSERT_NEAR(sample.position.x, 20 * sample.time, 1e-3) << name;
            }
        }
    }
}

TEST(MovingGround, ASteeredJumpLandsWhereItDoesOnStillGround) {
    for (const char* name : {"basic", "runner", "climber", "manta"}) {
        const auto landing = [&](const Setting& setting) {
            Trial trial(Scene().floor(), setting, {}, named(name));
            trial.run(0.3, toward(-90));
            trial.run(0.1, toward(-90, {Button::jump}));
            return trial.run(1, toward(0)).back().position;
        };
        for (const Vec3& drift : {Vec3(10, 0, 0), Vec3(0, 0, -5), Vec3(-30, 4, 0), Vec3(0, -8, 0)}) {
            EXPECT_LT(glm::distance(landing({.drift = drift}), landing({})), 0.01) << name << ' ' << drift.x;
        }
    }
}

TEST(MovingGround, EveryCameraFramesItAsOnStillGroundAndAtAnySize) {
    for (const char* name : {"ninja", "runner", "manta"}) {
        const auto offsets = [&](const Setting& setting) {
            Trial trial(Scene().floor(), setting, {}, named(name));
            Camera camera(trial.profile);
            std::vector<DVec3> found;
            for (int tick = 0; tick < 120; ++tick) {
                trial.tick(toward(0, tick % 60 < 20 ? Buttons{Button::jump} : Buttons{}));
                const View view = camera.update(trial.stage.world(), trial.state, {}, 1.0F / 60);
                found.push_back((view.position - trial.state.position) / double{setting.scale});
            }
            return found;
        };
        for (const Setting& setting :
             {Setting{.drift = {20, 0, 5}}, {.drift = {0, -8, 0}}, {.scale = 0.1F}, {.scale = 10}}) {
            EXPECT_TRUE(std::ranges::equal(offsets({}), offsets(setting),
                                           [](const DVec3& a, const DVec3& b) { return glm::distance(a, b) < 0.01; }))
                << name << ", " << setting.describe();
        }
    }
}

TEST(MovingGround, AJumpFromATrainIntoAWallLeavesNoSpeedToSteerWith) {
    Scene scene;
    scene.box({0, -0.5, 0}, {4, 1, 4}).velocity = {0, 0, -20};
    scene.box_between({-50, 0.1, -6}, {50, 10, -7});
    Trial trial(scene, {}, {}, tuned({{"air.bend_rate", 360.0}}));
    trial.run(0.3, {.held = {Button::jump}});
    EXPECT_NEAR(trial.now().position.z, -5.7, 0.005);
    EXPECT_LT(extent(trial.run(0.25, toward(-90)), level_speed).max, 3.1);
}

TEST(MovingGround, AFlightFromALiftComesToHoverOverTheGround) {
    Scene scene;
    scene.floor().box({0, 1, 0}, {2, 0.2F, 2}).velocity = {0, 3, 0};
    Trial trial(scene, {}, {.position = {0, 1.1, 0}}, named("climber"));
    trial.run(1, toward(0, {Button::grapple}));
    trial.run(6);
    EXPECT_EQ(trial.state.move, moves::fly.id);
    EXPECT_LT(glm::length(trial.now().velocity), 0.01);
}

TEST(MovingGround, AGlideThatHasLeftALiftDoesNotRise) {
    Scene scene;
    scene.box({0, -40, 0}, {200, 1, 200});
    scene.box({0, -0.5, 0}, {2, 1, 2}).velocity = {0, 8, 0};
    Trial trial(scene, {}, {}, named("ninja"));
    trial.run(0.9, toward(0));
    EXPECT_LT(extent(trial.run(2, {.held = {Button::aim}}), [](const Sample& one) { return one.velocity.y; }).max, 0);
}

TEST(MovingGround, ALadderOnATurntableTurnsItsClimber) {
    for (const float spin : {0.0F, 10.0F, -40.0F, 90.0F}) {
        Scene scene;
        scene.box({0, -0.5, 0}, {12, 1, 12}).spin = {0, spin, 0};
        LevelBody& tower = scene.box({0, 3, 0}, {2, 6, 2});
        tower.spin = {0, spin, 0};
        tower.surface.flags = Surface::ladder;
        Trial trial(scene, {}, {.position = {0, 0, 1.5}}, named("climber"));
        EXPECT_NEAR(trial.run(3.1, toward(0)).back().position.y, 6, 0.01) << spin;
    }
}

TEST(MovingGround, APullFromATrainReachesAHookThatStandsStill) {
    Scene scene;
    scene.box({0, -0.5, 0}, {4, 1, 4}).velocity = {15, 0, 0};
    scene.hooks = {{0, 6, -20}};
    Trial trial(scene, {}, {}, named("runner"));
    const Samples samples = trial.run(1.5, {.look = {0, 12}, .held = {Button::grapple}});
    EXPECT_LT(extent(samples, [](const Sample& one) { return glm::distance(one.position, DVec3(0, 5.1, -20)); }).min,
              0.5);
}

} // namespace
} // namespace gambol::test::moving_ground_test
