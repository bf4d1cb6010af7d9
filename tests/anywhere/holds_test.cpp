#include "anywhere/everywhere.hpp"

namespace gambol::test::holds_test {
namespace {

constexpr double hands = 1.907; // Above the feet, as it hangs.

const Profile hanger = tuned({{"hang.enabled", true}});
const Input rightward{.move = {1, 0}};

/// A block 4 m square and 5 m high, with its near face at z = -0.5.
Scene block() {
    Scene scene;
    scene.floor().box_between({-2, 0, -4.5}, {2, 5, -0.5});
    return scene;
}

const Spawn above_the_hold{.position = {0, 4, 0}};

TEST(Ladder, ACapsuleGoesUpOnToTheDeckAndBackDown) {
    for (const float lean : {0.0F, 12.0F}) {
        Scene scene;
        const Quat tilt = turn_about({1, 0, 0}, -lean);
        const DVec3 top(0, 4, -2);
        scene.floor().box_between({-5, 0, -30}, {5, 4, -2.05});
        scene.box(top + DQuat(tilt) * DVec3(0, -2.2, 0), {0.6F, 4.4F, 0.1F}, tilt).surface.flags = Surface::ladder;
        for (const char* name : {"basic", "ninja", "runner", "arena", "platformer"}) {
            for (const Setting& setting : everywhere()) {
                SCOPED_TRACE(setting.describe() + ", " + name + ", leaning " + std::to_string(lean));
                Trial trial(scene, setting, {}, named(name));
                ASSERT_TRUE(gets_to(moves::climb, trial, toward(0)));
                EXPECT_NEAR(trial.run(0.6, toward(0)).back().velocity.y, 2, 0.02);
                trial.run(0.3);
                EXPECT_LT(heights(trial.run(0.5)).spread(), 0.005);
                ASSERT_TRUE(gets_to(moves::walk, trial, toward(0)));
                EXPECT_NEAR(trial.run(0.2, toward(0)).back().position.y, 4, 0.005);
                ASSERT_TRUE(gets_to(moves::climb, trial, {.move = {0, -0.4F}}));
                EXPECT_TRUE(gets_to(moves::walk, trial, {.move = {0, -1}}));
                EXPECT_NEAR(trial.now().position.y, 0, 0.005);
            }
        }
    }
}

TEST(Ladder, IsTakenFromAJumpByOneThatSlidesDownWalls) {
    Scene scene;
    scene.floor().box_between({-1, 0, -1.2}, {1, 30, -1}).surface.flags = Surface::ladder;
    for_both_motors_everywhere(named("platformer"), [&](const Setting& setting, const Profile& profile) {
        for (const double back : {0.0, 0.15, 0.3, 0.45, 0.6}) {
            Trial trial(scene, setting, {.position = {0, 10, back}, .velocity = {0, 0, -7}}, profile);
            const Samples samples = trial.run(1.5, toward(0));
            EXPECT_EQ(seconds_in(samples, moves::wall_slide, setting), 0);
            EXPECT_NEAR(samples.back().velocity.y, 2, 0.02);
        }
    });
}

TEST(Hang, CatchesALedgeThatItFallsPastAndStaysThere) {
    for_both_motors_everywhere(hanger, [&](const Setting& setting, const Profile& profile) {
        for (const float speed : {0.0F, 20.0F}) {
            Trial trial(block(), setting, {.position = {0, 4.5, 0}, .velocity = {0, -speed, 0}}, profile);
            ASSERT_TRUE(gets_to(moves::hang, trial, {})) << speed;
            trial.run(1);
            const Samples still = trial.run(2);
            EXPECT_NEAR(heights(still).min, 5 - hands, 0.01) << speed;
            EXPECT_LT(heights(still).spread(), 0.002) << speed;
            EXPECT_EQ(still.back().output.limbs.size(), 2U);
        }
    });
}

TEST(Hang, ClimbsUpDropsAndJumpsAway) {
    for_both_motors_everywhere(hanger, [&](const Setting& setting, const Profile& profile) {
        const auto after = [&](const Input& input) {
            Trial trial(block(), setting, above_the_hold, profile);
            EXPECT_EQ(trial.run(1.5).back().state.move, moves::hang.id);
            Samples samples = trial.run(0.2, input);
            const Samples rest = trial.run(1.5);
            samples.insert(samples.end(), rest.begin(), rest.end());
            return samples;
        };
        EXPECT_NEAR(after(toward(0)).back().position.y, 5, 0.005);
        EXPECT_NEAR(after({.held = {Button::jump}}).back().position.y, 5, 0.005);
        const Samples dropped = after({.held = {Button::crouch}});
        EXPECT_NEAR(dropped.back().position.y, 0, 0.005);
        EXPECT_LT(dropped.back().position.z, 0);
        const Samples jumped = after({.move = {0, -1}, .held = {Button::jump}});
        EXPECT_NEAR(heights(jumped).max, 5 - hands + 1.2, 0.03);
        EXPECT_GT(jumped.back().position.z, 4);
    });
}

TEST(Hang, ShimmiesRoundOutsideAndInsideCornersOnOneInput) {
    for_both_motors_everywhere(hanger, [&](const Setting& setting, const Profile& profile) {
        Trial outside(block(), setting, above_the_hold, profile);
        outside.run(1.5);
        const Samples round = outside.run(9, rightward);
        EXPECT_NEAR(seconds_in(round, moves::hang, setting), 9, 0.01);
        EXPECT_LT(heights(round).spread(), 0.01);
        EXPECT_LT(extent(round, [](const Sample& one) { return one.position.z; }).min, -4.7);
        EXPECT_LT(extent(round, [](const Sample& one) { return one.position.x; }).min, -2.2);
        EXPECT_LT(extent(round, [&](const Sample& one) { return outside.speed(one); }).max, 2.7);

        for (const float angle : {0.0F, 40.0F}) {
            Scene scene = block();
            const Quat turn = look_rotation(angle);
            scene.box(DVec3(1.5, 2.5, -0.5) + DQuat(turn) * DVec3(1, 0, 5), {2, 5, 10}, turn);
            Trial inside(scene, setting, above_the_hold, profile);
            inside.run(1.5);
            const Sample end = inside.run(3, rightward).back();
            EXPECT_EQ(end.state.move, moves::hang.id) << angle;
            EXPECT_GT(end.position.z, 2.5) << angle;
        }
    });
}

TEST(Hang, HoldsANarrowShelfFollowsItsSlopeAndStopsWhereItEnds) {
    Scene scene;
    scene.floor().box_between({-20, 0, -3}, {20, 20, -0.7});
    scene.box({0, 4.9, -0.7}, {12, 0.2F, 0.4F}, turn_about({0, 0, 1}, 10));
    scene.box_between({3, 0, -3}, {4, 20, -0.5});
    for_both_motors_everywhere(hanger, [&](const Setting& setting, const Profile& profile) {
        Trial trial(scene, setting, above_the_hold, profile);
        trial.run(1.5);
        EXPECT_EQ(trial.run(1, toward(0)).back().state.move, moves::hang.id) << "there is no room on top";
        const Sample end = trial.run(3, rightward).back();
        EXPECT_EQ(end.state.move, moves::hang.id);
        EXPECT_NEAR(end.position.x, 2.85, 0.15);
        EXPECT_NEAR(end.position.y, 5 + end.position.x * std::tan(10 * radians_per_degree) - hands, 0.03);
    });
}

TEST(Hang, RidesALedgeThatSwingsAndTurnsAndIsKnockedOffByAPush) {
    Scene scene = block();
    scene.bodies.back().spin = {0, 25, 0};
    scene.bodies.back().swing = {{0.5F, 0.4F, 0}, 5};
    for_both_motors_everywhere(hanger, [&](const Setting& setting, const Profile& profile) {
        Trial trial(scene, setting, {.position = {0, 3.2, 0}}, profile);
        const auto on_block = [&] {
            return glm::conjugate(DQuat(trial.pose(1).rotation)) * (trial.now().position - trial.pose(1).position);
        };
        trial.run(1);
        const DVec3 first = on_block();
        EXPECT_NEAR(seconds_in(trial.run(4), moves::hang, setting), 4, 0.01);
        EXPECT_LT(glm::distance(on_block(), first), 0.15);
        push(trial.state, trial.state.grip.normal * (10 * setting.scale));
        EXPECT_NEAR(trial.run(2).back().position.y, 0, 0.005);
    });
}

const Profile rider = tuned({{"zip_line.enabled", true}, {"zip_line.drag", 0.0}});

Scene line_through(std::vector<DVec3> points) {
    Scene scene;
    scene.box({0, -30, 0}, {400, 1, 400});
    scene.lines = {{std::move(points)}};
    return scene;
}

TEST(ZipLine, SpeedsUpByItsDropRoundBendsAndKeepsThatAtTheEnd) {
    for (const std::vector<DVec3>& points : {std::vector<DVec3>{{-1, 12.2, 0}, {30, 6, 0}},
                                             {{30, 6, 9}, {18, 6.5, 2}, {10, 8, 0}, {0, 12, 0}, {-1, 12.4, 0}}}) {
        for_both_motors_everywhere(
            tuned({{"air.braking", 30.0}}, rider), [&](const Setting& setting, const Profile& profile) {
                Trial trial(line_through(points), setting, {.position = {0, 12 - hands, 0.3}}, profile);
                ASSERT_TRUE(gets_to(moves::zip_line, trial, {}));
                EXPECT_NEAR(trial.run(1).back().position.z, 0, 0.01);
                ASSERT_TRUE(gets_to(moves::air, trial, {}, 6));
                EXPECT_NEAR(trial.now().position.x, 30.4, 0.45);
                EXPECT_NEAR(glm::length(trial.now().velocity), std::sqrt(2 * 20 * 6), 0.3);
                const double speed = level_speed(trial.now());
                EXPECT_NEAR(level_speed(trial.run(0.5).back()), speed, 0.01);
            });
    }
}

TEST(ZipLine, IsCaughtAtAnySpeedAndAJumpOffKeepsItsVelocity) {
    for_both_motors_everywhere(rider, [&](const Setting& setting, const Profile& profile) {
        for (const Vec3& velocity : {Vec3(0, -3, 0), Vec3(0, -60, 0)}) {
            Trial trial(line_through({{-10, 14, 0}, {90, -6, 0}}), setting,
                        {.position = {0, 16, 0}, .velocity = velocity}, profile);
            ASSERT_TRUE(gets_to(moves::zip_line, trial, {}));
            const DVec3 before = trial.run(1.5).back().velocity;
            const DVec3 after = trial.tick({.held = {Button::jump}}).velocity;
            EXPECT_LT(glm::distance(after - before, DVec3(0, std::sqrt(2 * 20 * 0.8) - 20 / setting.rate, 0)), 0.02);
            EXPECT_EQ(seconds_in(trial.run(1.4), moves::zip_line, setting), 0);
        }
    });
}

TEST(ZipLine, OnALevelLineItGoesHandOverHandStopsAtAWallAndDrops) {
    Scene scene = line_through({{-20, 12, 0}, {20, 12, 0}});
    scene.box_between({5, 0, -3}, {6, 11.5, 3});
    for_both_motors_everywhere(rider, [&](const Setting& setting, const Profile& profile) {
        Trial trial(scene, setting, {.position = {0, 12 - hands, 0}}, profile);
        EXPECT_NEAR(trial.run(1, toward(-90)).back().velocity.x, 2.5, 0.01);
        EXPECT_NEAR(trial.run(3, toward(-90)).back().position.x, 5 - half_depth(profile), 0.005);
        EXPECT_EQ(trial.state.move, moves::zip_line.id);
        EXPECT_NEAR(trial.run(1, toward(90)).back().velocity.x, -2.5, 0.01);
        EXPECT_LT(trial.run(1, {.held = {Button::crouch}}).back().position.y, 2);
    });
}

} // namespace
} // namespace gambol::test::holds_test
