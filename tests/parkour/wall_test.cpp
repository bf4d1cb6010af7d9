#include "parkour/parkour.hpp"

namespace gambol::test::wall_test {
namespace {

/// Its face is 0.4 m to one side of the origin, and it runs along -Z.
Scene wall_beside(double side, double length = 200) {
    Scene scene;
    scene.box({side * 0.9, 0, 5 - length / 2}, Vec3(1, 60, length));
    return scene;
}

/// Boxes around the Y axis whose faces touch a circle, seen from outside or inside.
Scene round_wall(float radius, int facets, bool inside) {
    Scene scene;
    const float width = 2 * radius * std::tan(std::numbers::pi_v<float> / static_cast<float>(facets));
    for (int i = 0; i < facets; ++i) {
        const Quat turn = look_rotation(360.0F * static_cast<float>(i) / static_cast<float>(facets));
        scene.box(DVec3(turn * Vec3(radius + (inside ? 0.25F : -0.25F), 0, 0)), {0.5F, 20, width}, turn);
    }
    return scene;
}

TEST(WallRun, HoldsItsHeightAndBuildsSpeedThenSinksAndLetsGo) {
    for_each_setting([](const Setting& setting) {
        for (const double side : {-1, 1}) {
            Trial trial(wall_beside(side), setting, {.velocity = {0, 0, -6}}, side > 0 ? runner() : pilot());
            const Samples held = trial.run(1.7, toward(0));
            EXPECT_EQ(only(held, moves::wall_run).size(), held.size());
            EXPECT_LT(heights(held).spread(), 0.001);
            EXPECT_NEAR(trial.speed(held.back()), 10.7, 0.01);
            EXPECT_LT(extent(held, [&](const Sample& one) { return trial.speed(one); }).max, 10.71);
            const Sample last = run_through(trial, moves::wall_run, toward(0)).back();
            EXPECT_NEAR(last.time, 2.05, one_tick(setting) + 0.005);
            EXPECT_NEAR(last.position.y, -0.3, 0.09);
            EXPECT_NEAR(level_speed(last), 10.7, 0.01);
            EXPECT_TRUE(only(trial.run(1, toward(0)), moves::wall_run).empty());
        }
    });
}

TEST(WallRun, NeedsAirSpeedForwardAndAnUprightWall) {
    const auto runs = [](const Scene& scene, const Vec3& velocity, const Input& input) {
        Trial trial(scene, {}, {.velocity = velocity}, runner());
        return !only(trial.run(0.1, input), moves::wall_run).empty();
    };
    EXPECT_TRUE(runs(wall_beside(1), {0, 0, -6}, toward(0)));
    EXPECT_FALSE(runs(wall_beside(1), {0, 0, -6}, {}));
    EXPECT_FALSE(runs(wall_beside(1), {0, 0, -6}, toward(180)));
    EXPECT_FALSE(runs(wall_beside(1), {0, 0, -6}, toward(0, {Button::crouch})));
    EXPECT_FALSE(runs(wall_beside(1), {0, 0, -1}, toward(0)));
    EXPECT_FALSE(runs(wall_beside(1), {-3, 0, -6}, toward(0)));
    EXPECT_FALSE(runs(wall_beside(1).floor(), {0, 0, -6}, toward(0)));
    EXPECT_FALSE(runs(wall_beside(1.4), {0, 0, -6}, toward(0)));
    for (const float lean : {-30.0F, -15.0F, 15.0F, 30.0F}) {
        Scene scene;
        scene.box({1.15, 0.9, 0}, {1, 20, 50}, turn_about({0, 0, 1}, lean));
        EXPECT_EQ(runs(scene, {0.9F, 0, -6}, toward(0)), std::abs(lean) < 20) << lean;
    }
}

TEST(WallRun, IsCaughtFromAJumpAtAnyShallowAngle) {
    for (const Setting& setting : settings({30, 144})) {
        for (const float angle : {5.0F, 20.0F, 35.0F, 45.0F}) {
            const double start = -4 * std::sin(angle * radians_per_degree);
            Trial trial(wall_beside(1).floor(), setting, {.position = {start, 0, 0}}, runner());
            trial.run(0.15, toward(-angle, {Button::sprint}));
            const Samples run = only(trial.run(1.5, toward(-angle, {Button::sprint, Button::jump})), moves::wall_run);
            ASSERT_GT(run.size(), setting.rate) << angle << ' ' << setting.describe();
            EXPECT_GT(run.back().position.y, 1);
        }
    }
}

TEST(WallRun, GoesOnWhereverThePlayerLooks) {
    Trial trial(wall_beside(1), {}, {.velocity = {0, 0, -10.7F}}, runner());
    const Samples run = trial.run(1.5, [](double time) {
        return Input{.move = {0, 1}, .look = {static_cast<float>(time * 240), static_cast<float>(time * 50)}};
    });
    EXPECT_EQ(only(run, moves::wall_run).size(), run.size());
    EXPECT_NEAR(run.back().position.z, -10.7 * 1.5, 0.01);
    EXPECT_NEAR(run.back().state.facing, run.back().state.look.yaw, 1e-3);
}

TEST(WallRun, SinksWhenTooSlowAndDropsOnCrouch) {
    for_each_setting([](const Setting& setting) {
        Trial trial(wall_beside(1), setting, {.velocity = {0, 0, -9}}, runner());
        trial.tick(toward(0));
        const Samples run = run_through(trial, moves::wall_run, {});
        EXPECT_NEAR(run.back().time, 0.5 + 0.3, 3 * one_tick(setting));

        Trial dropping(wall_beside(1), setting, {.velocity = {0, 0, -9}}, runner());
        dropping.run(0.2, toward(0));
        EXPECT_TRUE(only(dropping.run(0.2, toward(0, {Button::crouch})), moves::wall_run).empty());
    });
}

TEST(WallRun, CrossesSeamsAndTrimWithoutLosingSpeed) {
    Scene scene;
    for (int i = 0; i < 30; ++i) {
        scene.box({0.9 - (i % 3 == 2 ? 0.02 : 0), 0, 1 - 0.8 * i}, {1, 10, i % 5 == 4 ? 0.78F : 0.8F});
    }
    for_each_setting([&](const Setting& setting) {
        Trial trial(scene, setting, {.velocity = {0, 0, -10.7F}}, runner());
        const Samples run = trial.run(1.7, toward(0));
        EXPECT_EQ(only(run, moves::wall_run).size(), run.size());
        EXPECT_GT(extent(run, [&](const Sample& one) { return -one.step.z * setting.rate; }).min, 10.7 * 0.98);
    });
}

TEST(WallRun, FollowsCurvesInsideAndOut) {
    for (const Setting& setting : settings({30, 60, 240})) {
        for (const auto& [radius, facets] : {std::pair{3.0F, 24}, {6.0F, 16}, {6.0F, 64}, {15.0F, 32}}) {
            for (const bool inside : {false, true}) {
                SCOPED_TRACE(testing::Message()
                             << setting.describe() << ' ' << radius << ' ' << facets << ' ' << inside);
                const Spawn start{.position = {radius + (inside ? -0.4 : 0.4), 0, 0}, .velocity = {0, 0, -10.7F}};
                Trial trial(round_wall(radius, facets, inside), setting, start, runner());
                const Samples run = trial.run(1.7, toward(0));
                EXPECT_EQ(only(run, moves::wall_run).size(), run.size());
                EXPECT_GT(extent(run, level_speed).min, 10.7 * 0.9);
                EXPECT_LT(extent(run, level_speed).max, 10.7 * 1.001);
                EXPECT_LT(heights(run).spread(), 0.001);
            }
        }
    }
}

TEST(WallRun, FliesStraightOffTheEndAndStopsInACorner) {
    for_each_setting([](const Setting& setting) {
        for (const float speed : {4.0F, 10.7F}) {
            Trial trial(wall_beside(1, 6), setting, {.velocity = {0, 0, -speed}}, runner());
            trial.tick(toward(0));
            const Sample last = run_through(trial, moves::wall_run, toward(0)).back();
            EXPECT_NEAR(last.position.z, -1.3 - 10.7 / setting.rate, 0.1 + 10.7 / setting.rate);
            EXPECT_NEAR(last.velocity.x, 0, 0.05);
        }
        Scene corner = wall_beside(1);
        corner.box({0, 0, -5}, {20, 60, 1});
        Trial trial(corner, setting, {.velocity = {0, 0, -10}}, runner());
        const Samples run = trial.run(1.5, toward(0));
        EXPECT_LT(time_in(run, moves::wall_run, setting), 0.85);
        EXPECT_NEAR(run.back().position.x, 0.05, 0.06);
    });
}

TEST(WallRun, RidesAMovingWall) {
    for_each_setting([](const Setting& setting) {
        for (const Vec3& velocity : {Vec3(2, 1, -4), Vec3(-2, -1, 3)}) {
            Scene scene = wall_beside(1);
            scene.bodies[0].velocity = velocity;
            Trial trial(scene, setting, {.velocity = velocity + Vec3(0, 0, -10.7F)}, runner());
            const Sample last = trial.run(1.5, toward(0)).back();
            EXPECT_EQ(last.state.move, moves::wall_run.id);
            const DVec3 on_wall = last.position - DVec3(velocity) * last.time;
            EXPECT_LT(glm::distance(DVec3(0, on_wall.y, on_wall.z), DVec3(0, 0, -10.7 * last.time)), 0.02);
            EXPECT_NEAR(on_wall.x, 0.075, 0.026) << "between touching it and standing off";
        }
    });
}

TEST(WallJump, LeavesAtItsSpeedsAndRestoresTheDoubleJump) {
    for_each_setting([](const Setting& setting) {
        for (const double side : {-1, 1}) {
            Trial trial(wall_beside(side), setting, {.velocity = {0, 0, -10.7F}}, runner());
            trial.state.memory.air_jumps_used = 1;
            trial.run(0.5, toward(0));
            const Sample jump = trial.tick(toward(0, {Button::jump}));
            EXPECT_TRUE(jump.output.has(events::wall_jump) && !jump.output.has(events::double_jump));
            EXPECT_LT(glm::distance(start_velocity(jump, setting, {0, -20, 0}), DVec3(-5.2 * side, 5.8, -10.7)), 0.03);
            trial.run(0.1, toward(0));
            EXPECT_TRUE(trial.tick(toward(0, {Button::jump})).output.has(events::double_jump));
        }
    });
}

TEST(WallJump, StillWorksJustPastTheEnd) {
    for (const double late : {0.1, 0.25}) {
        Trial trial(wall_beside(1, 8), {}, {.velocity = {0, 0, -10}}, runner());
        trial.tick(toward(0));
        run_through(trial, moves::wall_run, toward(0));
        trial.run(late, toward(0));
        EXPECT_TRUE(
            trial.tick(toward(0, {Button::jump})).output.has(late < 0.15 ? events::wall_jump : events::double_jump));
    }
}

/// Jumps off each wall that it catches, and steers toward +X with a double jump. Returns the height of each catch.
std::vector<double> catches_of_a_climber(Trial& trial) {
    std::vector<double> catches;
    while (trial.now().time < 8) {
        const State& state = trial.now().state;
        const bool on_wall = state.move == moves::wall_run;
        const bool jumps = on_wall ? state.move_time > 0.2F : state.move_time > 0.3F;
        const Input input{.move = {on_wall ? 0 : 1, 1}, .pressed = jumps ? Buttons{Button::jump} : Buttons{}};
        if (trial.tick(input).output.has(events::wall_run)) {
            catches.push_back(trial.now().position.y);
        }
    }
    return catches;
}

TEST(WallRun, WinsNoHeightOnTheSameWall) {
    Scene panels;
    for (int i = 0; i < 40; ++i) {
        panels.box({i % 2 == 0 ? 0.9 : 0.93, 0, 3.0 - 3 * i}, {1, 60, i % 3 == 0 ? 2.95F : 3});
    }
    for (const Setting& setting : settings({30, 144})) {
        for (const Scene& scene : {wall_beside(1), panels}) {
            Trial trial(scene, setting, {.velocity = {0, 0, -9}}, runner());
            const std::vector<double> catches = catches_of_a_climber(trial);
            ASSERT_GT(catches.size(), 2U);
            EXPECT_TRUE(std::ranges::is_sorted(catches, std::greater())) << setting.describe();
        }
    }
}

TEST(WallRun, WinsHeightOnAnother) {
    for (const Setting& setting : settings({30, 144})) {
        Scene corridor = wall_beside(1);
        corridor.box({-3, 0, -95}, {1, 60, 200});
        Trial trial(corridor, setting, {.velocity = {0, 0, -9}}, runner());
        const Samples hops = trial.run(4, [&](double) {
            const bool ready = trial.state.move == moves::wall_run && trial.state.move_time > 0.1F;
            return toward(0, ready ? Buttons{Button::jump} : Buttons{});
        });
        EXPECT_GT(hops.back().position.y, 4);

        // In line with the first, across a gap.
        Scene boards = wall_beside(1, 9);
        boards.box({0.9, 0, -59}, {1, 60, 100});
        Trial across(boards, setting, {.velocity = {0, 0, -9}}, runner());
        across.tick(toward(0));
        run_through(across, moves::wall_run, toward(0));
        across.run(0.2, toward(0));
        EXPECT_GT(run_into(across, moves::wall_run, toward(0, {Button::jump})).back().position.y, 0.3);
    }
}

/// A floor, and a wall whose face is at z = -12.
Scene wall_ahead(double height) {
    Scene scene = Scene().floor();
    scene.box_between({-50, 0, -30}, {50, height, -12});
    return scene;
}

void sprint_and_jump(Trial& trial, double gap = 1.5, float effort = 1) {
    const Input input = toward(0, {Button::sprint}, effort);
    run_until(trial, input, [&](const Sample& sample) { return sample.position.z < -11.69 + gap; });
    trial.tick(toward(0, {Button::sprint, Button::jump}, effort));
}

TEST(WallClimb, TurnsSpeedIntoHeight) {
    for_each_setting([](const Setting& setting) {
        // The jump's 1.3 m, and what the curve gives for 9.5 and 4.75 m/s.
        for (const auto& [effort, height] : {std::pair{1.0F, 3.06}, {0.5F, 2.29}}) {
            Trial trial(wall_ahead(20), setting, {}, runner());
            sprint_and_jump(trial, 1.2, effort);
            const Samples flight = run_to_ground(trial, toward(0, {}, effort));
            EXPECT_EQ(count_events(flight, events::wall_climb), 1);
            EXPECT_NEAR(heights(flight).max, height, height * 0.02);
        }
    });
}

TEST(WallClimb, ForgivesALateJumpButNeedsARunUp) {
    for (const double wait : {0.05, 1.0}) {
        Trial trial(wall_ahead(20), {}, {}, runner());
        run_until(trial, toward(0, {Button::sprint}), [](const Sample& sample) { return sample.position.z < -11.69; });
        trial.run(wait, toward(0, {Button::sprint}));
        const double top = heights(trial.run(1, toward(0, {Button::jump}))).max;
        EXPECT_NEAR(top, wait < 1 ? 2.8 : 1.3, wait < 1 ? 0.2 : 0.01);
    }
}

TEST(WallClimb, ComesFromAnyJumpOffTheGroundAndNothingElse) {
    Trial early(wall_ahead(20), {}, {}, runner());
    sprint_and_jump(early, 4.3);
    EXPECT_EQ(count_events(run_to_ground(early, toward(0)), events::wall_climb), 1);

    Trial hooked(wall_ahead(20), {}, {}, runner());
    hooked.stage.world().set_hooks({{1, {0, 9, -10}}});
    const Samples flight = hooked.run(1.5, {.move = {0, 1}, .look = {0, 30}, .held = {Button::grapple}});
    EXPECT_EQ(count_events(flight, events::hook_pull), 1);
    EXPECT_EQ(count_events(flight, events::wall_climb), 0);
}

TEST(WallClimb, KeepsAWallThatItCaughtFromAnyDistance) {
    for (const double rate : {30.0, 60.0}) {
        for (int start = 0; start < 60; ++start) {
            SCOPED_TRACE(testing::PrintToString(std::pair(rate, start)));
            Trial trial(wall_ahead(20), {.rate = rate}, {.position = {0, 0, -2.4 - 0.004 * start}}, pilot());
            trial.run(1, toward(0, {Button::sprint}));
            run_to_event(trial, events::wall_climb, toward(0, {Button::sprint, Button::jump}));
            EXPECT_EQ(trial.run(0.2, toward(0)).back().state.move, moves::wall_climb);
        }
    }
}

TEST(WallClimb, GoesNoHigherWithAGlide) {
    const auto top = [](Buttons held) {
        Trial trial(wall_ahead(20), {}, {}, tuned({{"glide.enabled", true}}, runner()));
        sprint_and_jump(trial);
        run_into(trial, moves::wall_climb, toward(0));
        return heights(trial.run(2, toward(0, held))).max;
    };
    EXPECT_NEAR(top({Button::aim}), top({}), 1e-3);
}

TEST(WallClimb, HandsAVaultTheSpeedThatItHasNotSpent) {
    Trial trial(wall_ahead(3.3), {}, {}, runner());
    sprint_and_jump(trial, 1);
    run_into(trial, moves::wall_climb, toward(0));
    run_into(trial, moves::vault, toward(0));
    EXPECT_GT(level_speed(run_through(trial, moves::vault, toward(0)).back()), 8);
}

TEST(WallClimb, EndsInAVaultOrAWallRun) {
    for_each_setting([](const Setting& setting) {
        Trial trial(wall_ahead(4.8), setting, {}, runner());
        sprint_and_jump(trial);
        run_into(trial, moves::wall_climb, toward(0));
        EXPECT_EQ(run_through(trial, moves::wall_climb, toward(0)).back().state.move, moves::vault.id);
        EXPECT_NEAR(run_to_ground(trial, toward(0)).back().position.y, 4.8, 0.005);

        Trial turning(wall_ahead(20), setting, {}, pilot());
        sprint_and_jump(turning);
        run_into(turning, moves::wall_climb, toward(0));
        const Sample last = run_through(turning, moves::wall_climb, toward(70)).back();
        EXPECT_EQ(last.state.move, moves::wall_run.id);
        EXPECT_GT(last.position.y, 2.3);
    });
}

} // namespace
} // namespace gambol::test::wall_test
