#include "support/trial.hpp"

#include <gambol/math/portable.hpp>
#include <gambol/math/rotation.hpp>

#include <gtest/gtest.h>

#include <algorithm>

namespace gambol::test::walls_test {
namespace {

using testing::Message;

Scene corner_of(float angle) {
    Scene scene;
    scene.floor();
    for (const float side : {-1.0F, 1.0F}) {
        const Quat turn = look_rotation(side * angle / 2);
        scene.box(DVec3(0, 2, -6) + DVec3(turn * Vec3(side * 0.5F, 0, 5)), {1, 4, 12}, turn);
    }
    return scene;
}

TEST(Corners, StopASprintDeadAndLetItLeaveAtOnce) {
    for (const Setting& setting : settings({30, 60, 240})) {
        for (const float angle : {10.0F, 30.0F, 60.0F, 90.0F, 120.0F, 170.0F}) {
            SCOPED_TRACE(Message() << setting.describe() << ", " << angle << " degrees");
            Trial trial(corner_of(angle), setting, {.position = {0.05, 0, 0}});
            trial.run(2.5, toward(1, {Button::sprint}));
            const DVec3 rest = trial.now().position;
            EXPECT_NEAR(rest.z, -6 + 0.3 / portable::sin(angle / 2), 0.03);
            const Samples pressing = trial.run(1, toward(1, {Button::sprint}));
            EXPECT_LT(extent(pressing, [&](const Sample& s) { return glm::length(s.position - rest); }).max, 0.001);
            EXPECT_EQ(count_airborne(pressing), 0);
            EXPECT_NEAR(heights(trial.run(1, toward(1, {Button::jump}))).max, 1, 0.01);
            EXPECT_GT(trial.tick(toward(180)).step.z, 0);
            EXPECT_GT(trial.run(0.2, toward(180)).back().position.z, rest.z + 0.75);
        }
    }
}

TEST(Corners, StopABodyThatArrivesAlongOneWall) {
    for (const Setting& setting : settings({30, 60, 240})) {
        for (const float angle : {110.0F, 140.0F, 160.0F}) {
            SCOPED_TRACE(Message() << setting.describe() << ", " << angle << " degrees");
            Trial trial(corner_of(angle), setting, {.position = {2, 0, 0}});
            trial.run(6, toward(4));
            const Samples pressing = trial.run(0.5, toward(4));
            EXPECT_LT(extent(pressing, [](const Sample& s) { return glm::length(s.step); }).max, 1e-4);
        }
    }
}

TEST(Corners, BetweenLeaningThingsHoldABodyStill) {
    const auto turned = [](float x, float y, float z) {
        return turn_about({0, 0, 1}, z) * turn_about({0, 1, 0}, y) * turn_about({1, 0, 0}, x);
    };
    Scene boxes;
    boxes.floor().box({0.2, 0.4, -3.2}, {3, 1, 0.5F}, turned(55, -37, 0));
    boxes.box({-0.4, 0.2, -3.8}, {0.5F, 3, 1}, turned(8, 0, 0));
    Scene panel_over_shelf;
    panel_over_shelf.floor().box({1.3, 0, -3.8}, {1, 3, 3}, turned(-8, 0, 0));
    panel_over_shelf.box({-0.2, 0.3, -4}, {2, 0.1F, 3}, turned(0, -2, 0));
    panel_over_shelf.box({0.2, 1.5, -3.8}, {0.1F, 3, 3}, turned(0, -4, -39));
    for (const auto& [scene, yaw] : {std::pair{boxes, -24.0F}, {panel_over_shelf, -12.0F}}) {
        for (const Setting& setting : settings({30, 60, 240})) {
            Trial trial(scene, setting);
            trial.run(9, toward(yaw));
            EXPECT_LT(extent(trial.run(1, toward(yaw)), [](const Sample& s) { return glm::length(s.step); }).max, 0.001)
                << setting.describe() << ", yaw " << yaw;
        }
    }
}

TEST(GroundFlag, StaysOnWhilePressingIntoAWall) {
    for (const Setting& setting : settings({30, 240})) {
        for (const float lean : {0.0F, 1.0F, -1.0F, 20.0F, -20.0F}) {
            for (const double speed : {0.1, 1.0, 8.0}) {
                SCOPED_TRACE(Message() << setting.describe() << ", leaning " << lean << ", " << speed << " m/s");
                Scene scene;
                scene.floor().ramp({0, 0, lean > 5 ? -0.95 : -0.35}, 90 + lean, 5, 60);
                Trial trial(scene, setting, {}, tuned({{"ground.walk_speed", speed}}));
                const Samples samples = trial.run(2.5, toward(10));
                EXPECT_EQ(count_airborne(samples), 0);
                EXPECT_EQ(count_events(samples, events::land), 0);
                EXPECT_LT(heights(samples).spread(), 0.001);
                EXPECT_NEAR(trial.speed(trial.now()), speed * portable::sin(10), speed * 0.01);
            }
        }
    }
}

TEST(Ceilings, EndAJumpAtOnceAndKeepItsLevelSpeed) {
    Scene scene;
    scene.floor();
    for (int piece = -2; piece < 12; ++piece) {
        scene.box_between({-5, 2.1, -0.5 * piece}, {5, 3, -0.5 * piece - 0.5});
    }
    for (const Setting& setting : settings({30, 60, 240})) {
        SCOPED_TRACE(setting.describe());
        Trial trial(scene, setting);
        trial.run(0.2, toward(0));
        const Samples samples = trial.run(0.5, toward(0, {Button::jump}));
        EXPECT_NEAR(heights(samples).max, 0.3, 0.003);
        // 0.05 s up, and 0.17 s to fall 0.3 m.
        EXPECT_NEAR(count_airborne(samples) / setting.rate, 0.225, 1.5 / setting.rate);
        const Extent speed = extent(samples, [&](const Sample& s) { return trial.speed(s); });
        EXPECT_NEAR(speed.min, 5, 0.05);
        EXPECT_NEAR(speed.max, 5, 0.05);
    }
}

TEST(StandingUp, WaitsUntilTheWholeBodyFits) {
    for (const Setting& setting : settings({30, 240})) {
        for (const double roof : {1.0, 1.2, 1.7}) {
            for (const double release_at : {-1.85, -2.0, -3.0}) {
                SCOPED_TRACE(Message() << setting.describe() << ", roof " << roof << ", released at " << release_at);
                Scene scene;
                scene.floor().box_between({-5, roof, -2}, {5, 3, -5});
                Trial trial(scene, setting);
                while (trial.now().position.z > release_at && trial.now().time < 3) {
                    trial.tick(toward(0, {Button::crouch}));
                }
                if (roof > 1.5 && release_at > -1.9) {
                    continue; // The round head still fits beside so high a roof.
                }
                const Samples samples = trial.run(2, toward(0));
                const auto stood = std::ranges::find(samples, 1.8F, [](const Sample& s) { return s.state.height; });
                ASSERT_NE(stood, samples.end());
                EXPECT_LT(stood->position.z, -5.2);
                EXPECT_TRUE(std::all_of(samples.begin(), stood, [](const Sample& s) {
                    return s.state.move == moves::crouch || s.position.z < -5.2;
                }));
                EXPECT_TRUE(std::all_of(stood, samples.end(), [](const Sample& s) { return s.state.height == 1.8F; }));
            }
        }
    }
}

TEST(Tunnelling, ThinThingsStopAnySpeedAtTheirFace) {
    std::vector<Scene> scenes(3);
    scenes[0].box_between({-50, -50, -7}, {50, 50, -7.02});
    scenes[1].mesh({{-50, -50, -7}, {50, -50, -7}, {0, 80, -7}}, {{0, 1, 2}});
    scenes[2].mesh({{-50, -50, -7}, {50, -50, -7}, {0, 80, -7}}, {{0, 2, 1}});
    for (Scene& scene : scenes) {
        scene.floor();
        for (const Setting& setting : settings({10, 20, 240})) {
            for (const float speed : {50.0F, 300.0F, 1000.0F, 10'000.0F}) {
                for (const double height : {0.0, 9.0}) {
                    SCOPED_TRACE(Message() << setting.describe() << ", " << speed << " m/s, " << height << " m up");
                    Trial trial(scene, setting, {.position = {0, height, 0}, .velocity = {0, 0, -speed}},
                                tuned({{"ground.walk_speed", 50.0}}));
                    const Samples samples = trial.run(0.5, toward(0));
                    EXPECT_GT(extent(samples, [](const Sample& s) { return s.position.z; }).min, -6.705);
                    EXPECT_NEAR(trial.now().position.z, -6.7, 0.005);
                }
            }
        }
    }
}

TEST(Tunnelling, AThinFloorStopsAnyFall) {
    Scene scene;
    scene.mesh({{-50, 0, 50}, {50, 0, 50}, {0, 0, -80}}, {{0, 1, 2}});
    for (const Setting& setting : settings({20})) {
        Trial trial(scene, setting, {.position = {0, 33, 0}, .velocity = {0, -1000, 0}});
        const Sample& landed = trial.tick();
        EXPECT_NEAR(landed.position.y, 0, 0.001) << setting.describe();
        ASSERT_TRUE(landed.output.has(events::land));
        EXPECT_NEAR(landed.output.events[0].value, 1000.66, 0.1);
    }
}

void expect_escape(const Scene& scene, const Setting& setting, const DVec3& start, const DVec3& way_out) {
    SCOPED_TRACE(Message() << setting.describe() << ", from " << start.x << ' ' << start.y << ' ' << start.z);
    Trial trial(scene, setting, {.position = start});
    const Samples samples = trial.run(0.25);
    EXPECT_LT(glm::length(trial.now().position - way_out), 0.005);
    EXPECT_LT(extent(samples, [](const Sample& s) { return glm::length(s.velocity); }).max, 0.01);
    EXPECT_TRUE(trial.now().grounded());
    EXPECT_EQ(count_events(samples, events::stuck) + count_events(samples, events::crushed), 0);
}

TEST(SpawningInside, LeavesByTheNearestOpenSide) {
    Scene scene;
    scene.floor().box_between({2, 0, -10}, {22, 12, 10});
    Scene tiles;
    tiles.box_between({-3, -1, -3}, {0.1, 0, 3});
    tiles.box_between({0.1, -1, -3}, {3, 0, 3});
    for (const Setting& setting : settings({20, 240})) {
        for (const double depth : {0.05, 0.25, 0.3, 0.5}) {
            expect_escape(scene, setting, {0, -depth, 0}, {0, 0, 0});
            expect_escape(tiles, setting, {0, -depth, 0}, {0, 0, 0});
        }
        expect_escape(scene, setting, {1.9, 0, 0}, {1.7, 0, 0});
        expect_escape(scene, setting, {1.9, -0.2, 0}, {1.7, 0, 0});
        // A mesh has no inside to be deep in.
        if (!setting.as_mesh) {
            expect_escape(scene, setting, {2.2, 0, 0}, {1.7, 0, 0});
            expect_escape(scene, setting, {8, 0, 1}, {1.7, 0, 1});
            expect_escape(scene, setting, {12, 8, 1}, {12, 12, 1});
        }
    }
}

TEST(SpawningInside, APlanetPutsItOnTheSurface) {
    Scene scene;
    scene.bodies.push_back({.shape = SphereShape{20}});
    expect_escape(scene, {}, {0, 5, 0}, {0, 20, 0});
}

TEST(SpawningInside, WithNoWayOutIsReportedOnceAndTeleportingHelps) {
    Scene scene;
    scene.box({0, 0, 0}, Vec3(200));
    Trial trial(scene, {});
    const Samples samples = trial.run(1, toward(0));
    EXPECT_TRUE(samples[0].output.has(events::stuck));
    EXPECT_EQ(count_events(samples, events::stuck), 1);
    EXPECT_EQ(trial.now().position, DVec3(0));
    teleport(trial.state, {.position = {0, 100, 0}});
    EXPECT_LT(trial.run(0.5, toward(0)).back().position.z, -2);
}

} // namespace
} // namespace gambol::test::walls_test
