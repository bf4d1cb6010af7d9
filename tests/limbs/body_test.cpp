#include "limbs/climber.hpp"

#include <gambol/camera/camera.hpp>
#include <gambol/math/portable.hpp>
#include <gambol/math/rotation.hpp>

namespace gambol::test::body_test {
namespace {

Scene stairs(double rise, double tread, int count) {
    Scene scene;
    scene.floor();
    for (int i = 0; i < count; ++i) {
        scene.box_between({-10, 0, -40}, {10, rise * (i + 1), -3 - tread * i});
    }
    return scene;
}

TEST(Legs, ALandingSinksAndRecoversWithoutRebound) {
    for (const Setting& setting : settings({30, 60, 240})) {
        for (const double drop : {0.5, 3.0, 12.0}) {
            SCOPED_TRACE(setting.describe() + ", from " + std::to_string(drop));
            Trial trial(Scene().floor(), setting, {.position = {0, drop, 0}}, climber());
            const Samples samples = trial.run(3);
            const auto lowest = std::ranges::min_element(samples, {}, head);
            EXPECT_LT(head(*lowest), 1.8 - (drop < 1 ? 0.1 : 0.25));
            EXPECT_LT(extent({lowest, samples.end()}, head).max, 1.8 + 0.002);
            EXPECT_NEAR(head(trial.now()), 1.8, 1e-3);
            EXPECT_GT(heights(samples).min, -0.002);
            ASSERT_EQ(count_events(samples, events::land), 1);
            const Event& landing = std::ranges::find_if(samples, is_grounded)->output.events[0];
            EXPECT_NEAR(landing.value, std::sqrt(40 * drop), 0.05 * std::sqrt(40 * drop));
        }
    }
}

TEST(Legs, StairsDoNotJoltTheEye) {
    for (const Setting& setting : settings()) {
        for (const double tread : {0.25, 0.3, 0.5, 2.0}) {
            for (const auto& [yaw, effort] : {std::pair{0.0F, 1.0F}, {0.0F, 0.3F}, {25.0F, 1.0F}, {180.0F, 1.0F}}) {
                SCOPED_TRACE(setting.describe() + testing::PrintToString(std::tuple(tread, yaw, effort)));
                const double top = -4.5 - 7 * tread;
                const bool down = yaw == 180;
                Trial trial(stairs(0.2, tread, 8), setting, {.position = down ? DVec3(0, 1.6, top) : DVec3(0)},
                            climber());
                Camera camera(trial.profile);
                std::vector<double> eye;
                while (trial.now().time < 20 && (down ? trial.now().position.z < 0 : trial.now().position.z > top)) {
                    ASSERT_TRUE(trial.tick(toward(yaw, {}, effort)).grounded());
                    const View view = camera.update(trial.stage.world(), trial.state, trial.state.look, 1.0F / 60);
                    eye.push_back(glm::dot(view.position, DVec3(trial.state.up)));
                }
                EXPECT_NEAR(trial.now().position.y, down ? 0 : 1.6, 0.002);
                EXPECT_LT(greatest_jolt(eye, 60), 0.5);
            }
        }
    }
}

TEST(Legs, TakeStairsAtFullSpeedAtAnyTickRate) {
    for (const Setting& setting : settings({30, 240})) {
        for (const bool down : {false, true}) {
            SCOPED_TRACE(setting.describe());
            Trial trial(stairs(0.2, 0.3, 15), setting, {.position = down ? DVec3(0, 3, -10) : DVec3(0)}, climber());
            const Samples samples = trial.run(1.5, toward(down ? 180 : 0, {Button::sprint}));
            EXPECT_EQ(count_airborne(samples), 0);
            EXPECT_NEAR(trial.now().position.z, down ? 1.68 : -11.68, 0.02);
        }
    }
}

TEST(Legs, EachFindsItsOwnFooting) {
    Scene scene;
    scene.floor().box_between({0, 0, -5}, {5, 0.2, 5});
    Trial trial(scene, {}, {.position = {0, 0.5, 0}}, climber());
    trial.run(2);
    const auto& limbs = trial.now().output.limbs;
    ASSERT_EQ(limbs.size(), 2U);
    EXPECT_EQ(limbs[0].limb, Limb::left_foot);
    EXPECT_LT(glm::distance(limbs[0].contact.point, DVec3(-0.12, 0, 0)), 1e-3);
    EXPECT_LT(glm::distance(limbs[1].contact.point, DVec3(0.12, 0.2, 0)), 1e-3);
    EXPECT_NE(limbs[0].contact.body, limbs[1].contact.body);
    EXPECT_NEAR(head(trial.now()), 1.9, 1e-3);
    EXPECT_TRUE(trial.tick({.held = {Button::jump}}).output.limbs.empty());
}

TEST(Legs, StepUpToTheStepHeightAndNoHigher) {
    for (const Setting& setting : settings({30, 240})) {
        for (const double height : {0.1, 0.35, 0.37, 0.45, 0.52, 0.6}) {
            for (const float yaw : {0.0F, 60.0F}) {
                SCOPED_TRACE(setting.describe() + testing::PrintToString(std::pair(height, yaw)));
                Trial trial(ledge(height), setting, {}, climber());
                EXPECT_EQ(count_airborne(trial.run(1.5, toward(yaw))), 0);
                EXPECT_NEAR(trial.now().position.y, height <= 0.35 ? height : 0, 0.002);
                EXPECT_NEAR(trial.now().position.x, -7.3 * portable::sin(yaw), 0.3);
            }
        }
    }
}

TEST(Legs, WalkGentleSlopesRestOnThemAndAreStoppedBySteepOnes) {
    for (const Setting& setting : settings({30, 120})) {
        for (const float degrees : {10.0F, 44.0F, 47.0F, 60.0F, 75.0F}) {
            SCOPED_TRACE(setting.describe() + ", " + std::to_string(degrees));
            Scene scene;
            scene.floor().ramp({0, 0, -2}, degrees, 30);
            Trial trial(scene, setting, {}, climber());
            EXPECT_EQ(count_airborne(trial.run(2, toward(0))), 0);
            if (degrees < 45) {
                EXPECT_NEAR(glm::length(trial.now().velocity), 5, 0.01);
                EXPECT_NEAR(trial.state.height, 1.8, 0.03);
                trial.run(2);
                const DVec3 resting = trial.now().position;
                EXPECT_EQ(trial.run(2).back().position, resting);
                continue;
            }
            EXPECT_LT(extent(trial.run(0.5, toward(0)), [](const Sample& one) { return glm::length(one.step); }).max,
                      1e-3);
            const Samples hops = trial.run(4, [](double time) {
                return toward(0, std::fmod(time, 0.2) < 0.1 ? Buttons{Button::jump} : Buttons{});
            });
            EXPECT_LT(extent(hops, [](const Sample& one) { return one.grounded() ? one.position.y : 0; }).max, 0.01);
            EXPECT_LT(extent(hops, head).max, 2.85);
        }
    }
}

TEST(Legs, CrossRubbleWithoutLeavingTheGroundOrStopping) {
    Scene scene;
    scene.floor();
    for (int i = 0; i < 60; ++i) {
        const auto jitter = [&](int salt) { return static_cast<float>((i * salt) % 17) / 16 - 0.5F; };
        const DVec3 place(jitter(5) * 1.5, -0.04, -2 - i * 0.2);
        if (i % 3 == 0) {
            scene.bodies.push_back({.shape = SphereShape{0.2F}, .position = place});
        } else {
            scene.box(place, {0.4F, 0.25F, 0.3F}, look_rotation(jitter(7) * 90, jitter(11) * 120));
        }
    }
    for (const Setting& setting : settings({30, 60, 240})) {
        SCOPED_TRACE(setting.describe());
        Trial trial(scene, setting, {}, climber());
        const Samples samples = trial.run(4, toward(0));
        EXPECT_EQ(count_airborne(samples), 0);
        EXPECT_LT(trial.now().position.z, -16);
        EXPECT_LT(extent(samples, head).spread(), 0.25);
    }
}

TEST(Legs, AJumpHasItsFullHeightEvenFromBentLegs) {
    for (const Setting& setting : settings({30, 240})) {
        for (const double wait : {0.0, 0.1, 2.0}) {
            Trial trial(Scene().floor(), setting, {.position = {0, 3, 0}}, climber());
            run_until(trial, {}, is_grounded);
            trial.run(wait);
            EXPECT_NEAR(extent(trial.run(1, {.held = {Button::jump}}), head).max, 2.8, 0.01)
                << setting.describe() << wait;
        }
    }
}

TEST(Hull, SinksALittleIsStillAndEasesBackOut) {
    for (const Setting& setting : settings({30, 60, 240})) {
        SCOPED_TRACE(setting.describe());
        Trial trial(ledge(5), setting, {}, climber());
        const auto depth = [](const Sample& sample) { return -1.77 - sample.position.z; };
        const Extent pressed = extent(trial.run(1.5, toward(0, {Button::sprint})), depth);
        EXPECT_GT(pressed.max, 0.01);
        EXPECT_LT(pressed.max, 0.05);
        EXPECT_LT(extent(trial.run(0.5, toward(0, {Button::sprint})), depth).spread(), 1e-3);
        EXPECT_LT(glm::length(trial.now().velocity), 1e-3);
        const Samples eased = trial.run(1);
        EXPECT_LT(extent(eased, [&](const Sample& sample) { return trial.speed(sample); }).max, 1);
        EXPECT_NEAR(depth(trial.now()), 0, 1e-3);
    }
}

TEST(Hull, AShoulderBrushesPastAFrame) {
    for (const Setting& setting : settings({30, 240})) {
        Scene scene;
        scene.floor().box_between({0.265, 0, -3.2}, {3, 3, -3});
        Trial trial(scene, setting, {}, climber());
        trial.run(0.2, toward(0));
        const Samples samples = trial.run(1, toward(0));
        EXPECT_GT(extent(samples, [&](const Sample& sample) { return trial.speed(sample); }).min, 4.3)
            << setting.describe();
        EXPECT_LT(trial.now().position.x, -0.002) << setting.describe();
    }
}

TEST(Hull, SlidesAlongSeamsAsAlongOneWall) {
    for (const Setting& setting : settings()) {
        for (const float yaw : {-10.0F, -60.0F}) {
            Scene scene;
            scene.floor();
            for (int i = 0; i < 30; ++i) {
                scene.box_between({0.4, 0, -i}, {1, 3, 1 - i});
            }
            Trial trial(scene, setting, {}, climber());
            trial.run(1.5, toward(yaw));
            const Samples samples = trial.run(3, toward(yaw));
            EXPECT_LT(extent(samples, [&](const Sample& sample) { return trial.speed(sample); }).spread(), 0.05)
                << setting.describe() << yaw;
            EXPECT_LT(extent(samples, [](const Sample& sample) { return sample.position.x; }).spread(), 0.002)
                << setting.describe() << yaw;
        }
    }
}

TEST(Hull, IsStillInCornersAndLeavesThem) {
    for (const Setting& setting : settings({30, 120})) {
        for (const float half_angle : {10.0F, 45.0F, 80.0F}) {
            SCOPED_TRACE(setting.describe() + ", " + std::to_string(half_angle));
            Scene scene;
            scene.floor();
            for (const float side : {-1.0F, 1.0F}) {
                const Quat turn = look_rotation(side * half_angle);
                scene.box(DVec3(0, 2, -5) + DVec3(turn * Vec3(side * 0.1F, 0, 4)), {0.2F, 4, 10}, turn);
            }
            Trial trial(scene, setting, {}, climber());
            trial.run(2, toward(3, {Button::sprint}));
            EXPECT_LT(extent(trial.run(0.5, toward(3, {Button::sprint})),
                             [](const Sample& one) { return glm::length(one.step); })
                          .max,
                      1e-3);
            const double cornered = trial.now().position.z;
            EXPECT_GT(trial.run(0.5, toward(180)).back().position.z, cornered + 2);
        }
    }
}

TEST(Hull, NeverTunnels) {
    Scene scene;
    scene.box({0, 0, -30}, {400, 400, 0.02F});
    for (const Setting& setting : settings({20})) {
        for (const float speed : {50.0F, 1000.0F}) {
            for (const Buttons held : {Buttons{}, Buttons{Button::dive}}) {
                Trial trial(scene, setting, {.velocity = {0, 0, -speed}}, climber());
                EXPECT_GT(extent(trial.run(1.5, {.held = held}), [](const Sample& one) { return one.position.z; }).min,
                          -29.86);
                EXPECT_LT(trial.now().position.z, -29);
            }
        }
        Trial falling(Scene().floor(), setting, {.position = {0, 30, 0}, .velocity = {0, -1000, 0}}, climber());
        EXPECT_GT(heights(falling.run(2)).min, -0.002);
        EXPECT_NEAR(head(falling.now()), 1.8, 0.002);
    }
}

TEST(Hull, GoesSidewaysThroughASlotAndCannotTurnInIt) {
    Scene scene;
    scene.floor();
    scene.box_between({-3, 0, -6}, {-0.25, 3, -2});
    scene.box_between({0.25, 0, -6}, {3, 3, -2});
    Trial trial(scene, {}, {}, climber());
    EXPECT_GT(trial.run(1.5, toward(0)).back().position.z, -2.3);
    run_until(trial, {.move = {1, 0}, .look = {90, 0}}, passes(-3));
    trial.run(0.2, {.look = {0, 0}});
    EXPECT_GT(trial.state.facing, 10);
    run_until(trial, toward(0), passes(-7));
    EXPECT_EQ(trial.state.facing, 0);
}

TEST(LimbsInTheWorld, RideLiftsAndTurntables) {
    Scene scene;
    LevelBody& platform = scene.box({0, -0.5, 0}, {10, 1, 10});
    platform.spin = {0, 120, 0};
    platform.swing = {{0, 3, 0}, 3};
    for (const Setting& setting : settings({30, 120})) {
        SCOPED_TRACE(setting.describe());
        Trial trial(scene, setting, {.position = {3, 0, 0}}, climber());
        for (int tick = 0; tick < 6 * setting.rate; ++tick) {
            const Sample& sample = trial.tick();
            ASSERT_TRUE(sample.grounded());
            const app::BodyPose pose = trial.pose(0);
            ASSERT_LT(glm::distance(sample.position, pose.position + DQuat(pose.rotation) * DVec3(3, 0.5, 0)), 0.005);
        }
    }
}

TEST(LimbsInTheWorld, PushCratesAndArePushedAndCrushed) {
    for (const float size : {0.42F, 1.0F}) {
        Scene crate;
        crate.floor().box({0, size / 2, -2}, {1, size, 1}).mass = 20;
        Trial pushing(crate, {}, {}, climber());
        pushing.run(2, toward(0));
        EXPECT_LT(pushing.pose(1).position.z, -4) << size;
    }
    Scene wall;
    wall.floor().box({0, 1.5, -2}, {6, 3, 0.2F}).velocity = {0, 0, 4};
    Trial pushed(wall, {}, {}, climber());
    EXPECT_NEAR(pushed.run(2).back().position.z, 6.3, 0.1);

    Scene press;
    press.floor().box({0, 3, 0}, {4, 1, 4}).swing = {{0, -2.4F, 0}, 4};
    Trial crushed(press, {}, {}, climber());
    const Samples samples = crushed.run(3.5);
    EXPECT_EQ(count_events(samples, events::crushed), 1);
    EXPECT_GT(heights(samples).min, -0.002);
    EXPECT_NEAR(head(crushed.now()), 1.8, 0.01);
}

TEST(LimbsInTheWorld, GetOutOfWhatTheySpawnIn) {
    for (const DVec3& start : {DVec3(0, -0.05, 0), DVec3(0, -0.5, 0), DVec3(0, 0, -2), DVec3(0, 1, -3)}) {
        Trial trial(ledge(10), {}, {.position = start}, climber());
        const Samples samples = trial.run(1.5);
        EXPECT_EQ(count_events(samples, events::stuck), 0);
        EXPECT_NEAR(trial.now().position.y, 0, 0.002);
        EXPECT_GT(trial.now().position.z, -1.78);
        EXPECT_LT(extent(samples, head).max, std::max(start.y, 0.0) + 1.82);
    }
}

TEST(LimbsInTheWorld, TurnSmoothlyToANewGravityAndFallStraight) {
    for (const Vec3& down : {Vec3(0, 1, 0), Vec3(1, 0, 0)}) {
        Scene scene;
        scene.floor().box_between({-9, 8, -9}, {9, 9, 9});
        scene.box_between({8, 0, -9}, {9, 8, 9});
        Trial trial(scene, {}, {}, climber());
        trial.run(0.2);
        trial.stage.world().set_gravity(gravity_along(down));
        for (int tick = 0; tick < 180; ++tick) {
            const Vec3 before = trial.state.up;
            ASSERT_LT(glm::distance(trial.tick().state.up, before), 5.01 * radians_per_degree);
        }
        EXPECT_EQ(trial.state.up, -down);
        EXPECT_TRUE(trial.state.grounded());
        EXPECT_LT(glm::distance(trial.now().position, DVec3(down * 8.0F) + DVec3(0, 1.125 * down.x, 0)), 0.15);
    }
}

TEST(LimbsInTheWorld, WalkRoundAPlanet) {
    Scene scene;
    scene.bodies.push_back({.shape = SphereShape{10}});
    scene.gravity_center = DVec3(0);
    Trial trial(scene, {}, {.position = {0, 10, 0}}, climber());
    const Samples samples = trial.run(15, toward(0));
    EXPECT_EQ(count_airborne(samples), 0);
    EXPECT_LT(heights(samples).min, -9.99);
    EXPECT_LT(extent(samples, [](const Sample& one) { return std::abs(one.state.height - 1.8); }).max, 0.06);
}

TEST(LimbsInTheWorld, KeepTheOtherProfilesMoves) {
    const auto on_limbs = [](Profile profile) {
        EXPECT_TRUE(profile.set_body_plan(*climber().body_plan()).ok());
        return tuned({{"body.motor", "limbs"}}, profile);
    };
    const Profile ninja = load_profile("ninja");
    const std::vector<std::pair<Name, Input>> tricks{
        {moves::dodge, toward(0, {Button::dodge})},
        {moves::slide, toward(0, {Button::crouch})},
        {moves::bullet_jump, {{0, 1}, {0, 20}, {Button::crouch, Button::jump}}},
        {moves::air, toward(0, {Button::jump, Button::aim})}};
    for (const auto& [move, input] : tricks) {
        std::vector<double> ends;
        for (const Profile& profile : {ninja, on_limbs(ninja)}) {
            Trial trial(Scene().floor(), {}, {}, profile);
            trial.run(0.5, toward(0));
            EXPECT_GT(count_move(trial.run(1, input), move), 30) << move.text;
            ends.push_back(trial.now().position.z);
        }
        EXPECT_NEAR(ends[1], ends[0], 0.05) << move.text;
    }
    Scene scene;
    scene.floor().box_between({0.5, 0, -15}, {1, 9, 0});
    Trial runner(scene, {}, {}, on_limbs(load_profile("runner")));
    const Samples samples = runner.run(4, [](double time) {
        return toward(time < 1 ? -8 : 0, time > 0.3 && time < 0.5 ? Buttons{Button::jump} : Buttons{});
    });
    EXPECT_GT(count_move(samples, moves::wall_run), 10);
    Trial vaulter(ledge(2), {}, {}, runner.profile);
    EXPECT_GT(count_move(vaulter.run(1.5, toward(0, {Button::jump})), moves::vault), 5);
    EXPECT_NEAR(vaulter.now().position.y, 2, 0.002);
}

} // namespace
} // namespace gambol::test::body_test
