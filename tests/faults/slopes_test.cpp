#include "support/trial.hpp"

#include <gambol/math/portable.hpp>
#include <gambol/math/rotation.hpp>

#include <gtest/gtest.h>

#include <algorithm>

namespace gambol::test::slopes_test {
namespace {

using testing::Message;

/// Where the feet are when the body rests on a slope through the origin.
DVec3 resting_on(float degrees) {
    return {0, 0.3 * (1 / portable::cos(degrees) - 1), 0};
}

Scene slope_through_origin(float degrees) {
    Scene scene;
    scene.ramp({0, -20 * portable::sin(degrees), 20 * portable::cos(degrees)}, degrees, 40, 40);
    return scene;
}

TEST(RestOnSlopes, DoesNotDrift) {
    for (const Setting& setting : settings({30, 240})) {
        for (const float degrees : {2.0F, 15.0F, 30.0F, 44.0F, 45.0F}) {
            SCOPED_TRACE(Message() << setting.describe() << ", " << degrees << " degrees");
            Trial trial(slope_through_origin(degrees), setting, {.position = resting_on(degrees) + DVec3(0, 0.2, 0)});
            trial.run(0.3);
            const DVec3 landed = trial.now().position;
            EXPECT_LT(glm::length(landed - resting_on(degrees)), 0.001);
            EXPECT_EQ(count_airborne(trial.run(60)), 0);
            EXPECT_LT(glm::length(trial.now().position - landed), 1e-5);
        }
    }
}

TEST(Slopes, AreWalkedStraightAtFullSpeed) {
    for (const Setting& setting : settings({30, 240})) {
        for (const float yaw : {0.0F, 40.0F, 90.0F, 135.0F, 180.0F}) {
            SCOPED_TRACE(Message() << setting.describe() << ", yaw " << yaw);
            Trial trial(slope_through_origin(40), setting, {.position = resting_on(40)});
            trial.run(0.2, toward(yaw));
            const DVec3 from = trial.now().position;
            EXPECT_EQ(count_airborne(trial.run(1, toward(yaw))), 0);
            const DVec3 gone = trial.now().position - from;
            EXPECT_NEAR(glm::length(gone), 5, 0.01);
            EXPECT_NEAR(wrap_degrees(yaw_of(Vec3(gone)) - yaw), 0, 0.1);
            EXPECT_NEAR(trial.state.stepped, 0, 0.001);
        }
    }
}

TEST(Slopes, TheSpeedCurveSlowsAClimb) {
    const Profile profile = tuned({{"ground.slope_speed", Curve{{-30, 1.2F}, {0, 1}, {30, 0.5F}}}});
    for (const auto& [yaw, speed] : {std::pair{0.0F, 2.5}, {90.0F, 5.0}, {180.0F, 6.0}}) {
        Trial trial(slope_through_origin(30), {}, {.position = resting_on(30)}, profile);
        EXPECT_NEAR(glm::length(trial.run(0.5, toward(yaw)).back().step) * 60, speed, 0.01);
    }
}

TEST(Crests, NeverThrowASprintIntoTheAir) {
    for (const float degrees : {10.0F, 30.0F, 44.0F}) {
        for (const float plateau : {0.0F, 3.0F}) {
            Scene scene;
            scene.floor();
            const DVec3 top = scene.ramp({0, 0, -2}, degrees, 4);
            if (plateau > 0) {
                scene.box_between({-10, 0, top.z}, {10, top.y, top.z - plateau});
            }
            scene.ramp(top - DVec3(0, 0, plateau), -degrees, 4);
            for (const Setting& setting : settings({30, 60, 240})) {
                for (const double speed : {8.0, 20.0}) {
                    SCOPED_TRACE(Message() << setting.describe() << ", " << degrees << " degrees, " << speed << " m/s");
                    Trial trial(scene, setting, {}, tuned({{"ground.sprint_speed", speed}}));
                    const Samples samples = trial.run(18 / speed, toward(5, {Button::sprint}));
                    EXPECT_EQ(count_airborne(samples), 0);
                    EXPECT_LT(trial.now().position.z, -14);
                    EXPECT_NEAR(trial.now().position.y, 0, 0.001);
                }
            }
        }
    }
}

TEST(SteepSlopes, CannotBeClimbedByJumping) {
    for (const Setting& setting : settings({30, 60, 240})) {
        for (const float degrees : {46.0F, 50.0F, 60.0F, 75.0F}) {
            SCOPED_TRACE(Message() << setting.describe() << ", " << degrees << " degrees");
            Scene scene;
            scene.floor().ramp({0, 0, -1}, degrees, 20, 100);
            Trial trial(scene, setting);
            EXPECT_LT(heights(trial.run(0.5, toward(0))).max, 0.001);
            const Samples samples = trial.run(6, [](double time) {
                return toward(time < 3 ? 0 : 35, std::fmod(time + 1e-6, 0.1) < 0.05
                                                     ? Buttons{Button::jump, Button::sprint}
                                                     : Buttons{Button::sprint});
            });
            EXPECT_LT(extent(samples, [](const Sample& s) { return s.grounded() ? s.position.y : 0; }).max, 0.001);
            EXPECT_LT(heights(samples).max, 1.005);
            EXPECT_GE(count_events(samples, events::jump), 3);
        }
    }
}

TEST(SteepSlopes, SlideABodyToTheBottom) {
    for (const Setting& setting : settings()) {
        Scene scene;
        scene.floor().ramp({0, 0, -1}, 47, 20);
        Trial trial(scene, setting, {.position = {0, 6, -6}});
        trial.run(2);
        EXPECT_TRUE(trial.now().grounded()) << setting.describe();
        EXPECT_NEAR(trial.now().position.y, 0, 0.001) << setting.describe();
    }
}

TEST(SteepSlopes, AndLipsHoldNobodyWhoSteersIntoThemHarderThanGravityPulls) {
    for (const Setting& setting : settings({30, 240})) {
        for (const auto& [gravity, control] : {std::pair{9.81, 12.0}, {3.0, 12.0}, {20.0, 60.0}}) {
            SCOPED_TRACE(Message() << setting.describe() << ", " << gravity << ", " << control);
            const Profile profile = tuned({{"air.gravity", gravity}, {"air.acceleration", control}});
            Scene slope;
            slope.floor().ramp({0, 0, -1}, 47, 20);
            Trial sliding(slope, setting, {.position = {0, 2.2, -2.8}}, profile);
            EXPECT_NEAR(heights(sliding.run(4, toward(0))).min, 0, 0.001);

            Scene cliff;
            cliff.box_between({-5, -500, -9}, {5, 0, -0.24});
            Trial hanging(cliff, setting, {.position = {0, -0.11, 0}}, profile);
            EXPECT_LT(hanging.run(3, toward(0)).back().position.y, -2);
        }
    }
}

TEST(SteepSlopes, TurnSpeedIntoHeightOnlyForSurfers) {
    Scene scene;
    scene.ramp({0, 0, -1}, 50, 30);
    for (const bool surf : {false, true}) {
        Trial trial(scene, {}, {.position = {0, 1, 0}, .velocity = {0, 0, -30}}, tuned({{"air.surf", surf}}));
        const double peak = heights(trial.run(0.8)).max;
        EXPECT_TRUE(surf ? peak > 5 : peak <= 1) << peak;
    }
}

TEST(Wedges, HoldABodyUpAndLetItGetAway) {
    for (const Setting& setting : settings({30, 240})) {
        for (const float degrees : {50.0F, 65.0F, 80.0F}) {
            SCOPED_TRACE(Message() << setting.describe() << ", " << degrees << " degrees");
            Scene scene;
            scene.ramp({0, 0, 0}, degrees, 6);
            scene.ramp({0, 6 * portable::sin(degrees), 6 * portable::cos(degrees)}, -degrees, 6);
            Trial trial(scene, setting, {.position = {0, 4, 0.1}});
            trial.run(2);
            const DVec3 rest = trial.now().position;
            EXPECT_EQ(count_airborne(trial.run(1)), 0);
            EXPECT_LT(glm::length(trial.now().position - rest), 0.001);
            EXPECT_EQ(count_airborne(trial.run(1, toward(80))), 0);
            EXPECT_LT(trial.now().position.x, -4);
            EXPECT_GT(heights(trial.run(0.5, {.held = {Button::jump}})).max, rest.y + 0.98);
        }
    }
}

TEST(Terrain, IsCrossedOnTheGroundAtFullSpeed) {
    for (const float cell : {0.25F, 1.0F}) {
        Scene scene;
        scene.terrain(static_cast<int>(30 / cell), cell, [](float x, float z) {
            return 0.5F * std::sin(x * 0.9F) * std::cos(z * 0.8F) + 0.03F * std::sin(z * 7);
        });
        for (const Setting& setting : settings({30, 240})) {
            SCOPED_TRACE(Message() << setting.describe() << ", cells of " << cell);
            Trial trial(scene, setting, {.position = {5, 1, 12}});
            trial.run(0.8, toward(25));
            const Samples samples = trial.run(2.5, toward(25, {Button::sprint}));
            EXPECT_EQ(count_airborne(samples), 0);
            EXPECT_GT(extent(std::span(samples).last(samples.size() * 9 / 10),
                             [&](const Sample& s) { return trial.speed(s); })
                          .min,
                      6.2);
        }
    }
}

TEST(Planets, ALapIsAGreatCircleOnTheGround) {
    Scene scene;
    scene.bodies.push_back({.shape = SphereShape{20}});
    scene.gravity_center = DVec3(0);
    for (const double rate : {30.0, 60.0, 240.0}) {
        for (const float yaw : {0.0F, 37.0F}) {
            Trial trial(scene, {rate}, {.position = {0, 20, 0}});
            const DVec3 axis(look_rotation(yaw) * Vec3(1, 0, 0));
            const Samples samples = trial.run(16.2, toward(yaw, {Button::sprint}));
            EXPECT_EQ(count_airborne(samples), 0);
            EXPECT_LT(extent(samples, [&](const Sample& s) { return std::abs(glm::dot(s.position, axis)); }).max, 0.01);
            EXPECT_LT(extent(samples, [](const Sample& s) { return std::abs(glm::length(s.position) - 20); }).max,
                      0.002);
            EXPECT_LT(heights(samples).min, -19.99);
            EXPECT_GT(heights(std::span(samples).last(samples.size() / 10)).max, 19.99);
            EXPECT_LT(extent(samples,
                             [&](const Sample& s) {
                                 return glm::length(DVec3(view_rotation(s.state, s.state.look) * Vec3(1, 0, 0)) - axis);
                             })
                          .max,
                      0.001);
        }
    }
}

TEST(Planets, GravityTurnedInOneTickLandsItOnTheNewFloor) {
    Scene room;
    room.floor().box_between({-20, 4, -20}, {20, 5, 20});
    room.box_between({0.3, 0, -20}, {1, 4, 20});
    room.box_between({-4, 0, -20}, {-3, 4, 20});
    for (const bool as_mesh : {false, true}) {
        for (const auto& [down, rest] : {std::pair{Vec3(0, 1, 0), 4.0}, {Vec3(1, 0, 0), 0.3}, {Vec3(-1, 0, 0), 3.0}}) {
            Trial trial(room, {60, as_mesh});
            trial.run(0.2, toward(0));
            trial.stage.world().set_gravity(gravity_along(down));
            trial.run(1.5, toward(0));
            EXPECT_TRUE(trial.now().grounded());
            EXPECT_NEAR(glm::dot(trial.now().position, DVec3(down)), rest, 0.001);
            EXPECT_NEAR(trial.now().velocity.z, -5, 0.01) << "forward is still forward";
        }
    }
}

TEST(Gravity, MayComeFromTheGamesOwnFunction) {
    Trial trial({}, {});
    trial.stage.world().set_gravity([](const DVec3&, Tick tick) { return tick <= 60 ? Vec3(0, -0.5F, 0) : Vec3(0); });
    EXPECT_NEAR(trial.run(1).back().position.y, -5, 0.001);
    EXPECT_NEAR(trial.run(1).back().position.y, -15, 0.001);
    EXPECT_EQ(trial.state.up, Vec3(0, 1, 0));
}

} // namespace
} // namespace gambol::test::slopes_test
