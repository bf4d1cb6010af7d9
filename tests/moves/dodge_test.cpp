#include "moves/ninja.hpp"

namespace gambol::test::dodge_test {
namespace {

TEST(Dodge, RollsTenMetresInSixTenthsAlongTheInput) {
    for_each_setting([](const Setting& setting) {
        Trial trial = on_floor(setting);
        Samples roll{trial.tick({.move = {0.4F, 0}, .held = {Button::dodge}})};
        std::ranges::copy(trial.run(1, holding({Button::dodge})), std::back_inserter(roll));
        EXPECT_LT(glm::distance(trial.now().position, DVec3(10, 0, 0)), 0.005);
        EXPECT_NEAR(time_in(roll, moves::dodge, setting), 0.6, one_tick(setting));
        EXPECT_EQ(count_airborne(roll), 0);
        EXPECT_EQ(count_events(roll, events::dodge), 1);
    });
}

TEST(Dodge, FollowsTheFacingWithoutInputAndWalksOnWithIt) {
    for_each_setting([](const Setting& setting) {
        Trial trial = on_floor(setting, {.look = {90, 0}});
        EXPECT_LT(glm::distance(trial.run(1, holding({Button::dodge})).back().position, DVec3(-10, 0, 0)), 0.005);
        trial.tick();
        EXPECT_NEAR(trial.run(1, toward(0, {Button::dodge})).back().position.z, -(10 + 6 * 0.4), 0.005);
    });
}

TEST(Dodge, CoversItsDistanceOnSlopesAndStairs) {
    for_each_setting([](const Setting& setting) {
        Scene slope;
        const DVec3 middle = slope.ramp({0, 0, 0}, 30, 40) / 2.0;
        for (const float yaw : {0.0F, 180.0F}) {
            Trial trial(slope, setting, {.position = middle + DVec3(0, 0.1, 0), .look = {yaw, 0}}, ninja());
            const DVec3 start = trial.run(0.3, holding({}, {yaw, 0})).back().position;
            EXPECT_NEAR(glm::distance(trial.run(1, holding({Button::dodge})).back().position, start), 10, 0.01);
        }
        Scene stairs = Scene().floor();
        for (int i = 1; i <= 8; ++i) {
            stairs.box_between({-3, 0, -1 - 0.3 * i}, {3, 0.2 * i, -20});
        }
        Trial trial(stairs, setting, {}, ninja());
        EXPECT_NEAR(trial.run(1, holding({Button::dodge})).back().position.z, -10, 0.2);
    });
}

TEST(Dodge, StartsOnASprintTapButNotALongerPress) {
    for_each_setting([](const Setting& setting) {
        const double longest = std::floor(0.2 * setting.rate + 1e-6) / setting.rate;
        for (const double time : {1 / setting.rate, longest, longest + 1 / setting.rate}) {
            Trial trial = on_floor(setting);
            EXPECT_EQ(time_in(trial.run(time, holding({Button::sprint})), moves::dodge, setting), 0);
            EXPECT_NEAR(trial.run(1).back().position.z, time <= longest ? -10 : 0, 0.005) << time;
        }
    });
}

TEST(Dodge, InTheAirZeroesVerticalSpeedOnceBetweenLandings) {
    for_each_setting([](const Setting& setting) {
        Trial trial = on_floor(setting, {.position = {0, 20, 0}, .velocity = {5, -15, 0}});
        const Sample last = trial.run(1, holding({Button::dodge})).back();
        EXPECT_LT(glm::distance(last.position, DVec3(0, 20 - 11.5, -10 / 0.6)), 0.005);
        trial.tick();
        EXPECT_EQ(count_events(run_to_ground(trial, holding({Button::dodge})), events::dodge), 0);
        trial.tick(holding({Button::jump}));
        EXPECT_TRUE(trial.tick(holding({Button::dodge})).output.has(events::dodge));
    });
}

TEST(Dodge, IsCancelledOnlyByABulletJump) {
    for_each_setting([](const Setting& setting) {
        for (const Button button : {Button::crouch, Button::aim, Button::sprint, Button::dodge, Button::jump}) {
            Trial trial = on_floor(setting);
            trial.tick(holding({Button::dodge}));
            trial.run(0.2);
            trial.run(0.1, toward(90, {button}));
            const DVec3 end = trial.run(1).back().position;
            EXPECT_LT(std::hypot(end.x, end.z + 10), 0.005);
        }
        Trial trial = on_floor(setting);
        trial.run(0.2, holding({Button::dodge}));
        const Sample cancelled = trial.tick(holding({Button::crouch, Button::jump}, {-90, 45}));
        EXPECT_LT(glm::distance(cancelled.step * setting.rate, DVec3(14.142, 14.142, 0)), 0.01);
        EXPECT_EQ(count_events(trial.run(1), events::double_jump), 0);
    });
}

TEST(Dodge, KeepsAJumpUntilItEndsIfOneIsLeft) {
    for_each_setting([](const Setting& setting) {
        const auto roll_and_jump = [](Trial& trial) {
            const double start = trial.now().time;
            trial.tick(holding({Button::dodge}));
            trial.tick(holding({Button::jump}));
            Sample after = run_through(trial, moves::dodge, {}).back();
            after.time -= start;
            return after;
        };
        Trial trial = on_floor(setting);
        const Sample jumped = roll_and_jump(trial);
        EXPECT_NEAR(jumped.time - 1 / setting.rate, 0.6, one_tick(setting));
        EXPECT_NEAR(jumped.position.y, jumped.step.y, 0.001);
        EXPECT_NEAR(heights(trial.run(0.6)).max, 2, 0.005);

        Trial falling = aloft(setting);
        EXPECT_GT(roll_and_jump(falling).step.y, 0);

        // It has none left, although it lands before the roll ends.
        Trial spent = on_floor(setting, {.position = {0, 0.5, 0}});
        spent.tick(holding({Button::jump}));
        EXPECT_TRUE(roll_and_jump(spent).grounded());
    });
}

TEST(Dodge, WhileAimingIsAShorterSpringThatKeepsTheFacing) {
    for_each_setting([](const Setting& setting) {
        Trial trial = on_floor(setting);
        EXPECT_TRUE(
            trial.tick({.move = {-1, 0}, .held = {Button::aim, Button::dodge}}).output.has(events::side_spring));
        const Samples spring = trial.run(1);
        EXPECT_LT(glm::distance(trial.now().position, DVec3(-5, 0, 0)), 0.005);
        EXPECT_NEAR(time_in(spring, moves::dodge, setting) + 1 / setting.rate, 0.4, one_tick(setting));
        EXPECT_EQ(extent(spring, [](const Sample& sample) { return std::abs(sample.state.facing); }).max, 0);
    });
}

} // namespace
} // namespace gambol::test::dodge_test
