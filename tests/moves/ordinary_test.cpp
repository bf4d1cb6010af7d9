#include "moves/ninja.hpp"

#include <gambol/math/rotation.hpp>

namespace gambol::test::ordinary_test {
namespace {

TEST(Ninja, BodyIs175By50Centimetres) {
    for_each_setting([](const Setting& setting) {
        Scene scene = Scene().floor();
        scene.box_between({-5, 0, -2}, {5, 5, -3});
        scene.box_between({-5, 2.75, 5}, {5, 3, -3});
        Trial trial(scene, setting, {}, ninja());
        EXPECT_NEAR(trial.run(1, toward(0)).back().position.z, -1.5, 0.005);
        // The head may meet the roof and leave it within one tick.
        EXPECT_NEAR(heights(trial.run(1, holding({Button::jump}))).max, 2.75 - 1.75, 0.005);
    });
}

TEST(Ninja, ReachesEachGaitInATwentiethOfASecond) {
    for_each_setting([](const Setting& setting) {
        for (const auto& [held, speed] :
             {std::pair{Buttons{}, 6.0}, {{Button::sprint}, 7.5}, {{Button::crouch}, 3.0}}) {
            Trial trial = on_floor(setting);
            const Sample last = trial.run(1, toward(-90, held)).back();
            EXPECT_NEAR(trial.speed(last), speed, 0.005);
            // A steady start falls behind by half of its time.
            EXPECT_NEAR(2 * (1 - last.position.x / speed), 0.05, 0.001);
        }
    });
}

TEST(Ninja, StopsFromAWalkInATenthOfASecond) {
    for_each_setting([](const Setting& setting) {
        Trial trial = on_floor(setting);
        const double start = trial.run(1, toward(-90)).back().position.x;
        EXPECT_NEAR(2 * (trial.run(1).back().position.x - start) / 6, 0.1, 0.001);
    });
}

TEST(Ninja, InputFollowsTheViewAndTheBodyTurnsToItsMotionOrItsAim) {
    for_each_setting([](const Setting& setting) {
        Trial trial = on_floor(setting);
        Input strafe{.move = {1, 0}, .look = {180, -40}};
        const Sample turning = trial.run(0.1, strafe).back();
        EXPECT_LT(turning.position.x, -0.3);
        EXPECT_NEAR(turning.position.z, 0, 0.001);
        EXPECT_NEAR(turning.state.facing, 90 * (1 - std::exp(-25 * turning.time)), 0.01);
        const double start = trial.run(1, strafe).back().time;
        strafe.held = {Button::aim};
        const Sample aiming = trial.run(0.1, strafe).back();
        EXPECT_NEAR(aiming.state.facing, 180 - 90 * std::exp(-25 * (aiming.time - start)), 0.01);
    });
}

TEST(Ninja, SteersInTheAirUpToWalkingSpeedWithNoDrag) {
    for_each_setting([](const Setting& setting) {
        Trial trial = aloft(setting, {9, 0, 0});
        const Sample last = trial.run(1, toward(0)).back();
        EXPECT_NEAR(last.position.x, 9, 0.005);
        EXPECT_NEAR(last.position.y, -23 / 2.0, 0.005);
        EXPECT_NEAR(last.position.z, -(12 * 0.5 * 0.5 / 2 + 6 * 0.5), 0.005);
        EXPECT_NEAR(trial.run(1, toward(-90)).back().position.x, 18, 0.01);
    });
}

TEST(Ninja, JumpsTwoMetresAndOnceMoreWhateverItsVerticalSpeed) {
    for_each_setting([](const Setting& setting) {
        Trial trial = on_floor(setting);
        EXPECT_NEAR(heights(run_to_ground(trial, holding({Button::jump}))).max, 2, 0.005);
        for (const double wait : {0.05, 0.7}) {
            trial.tick();
            trial.tick(holding({Button::jump}));
            const double start = trial.run(wait).back().position.y;
            Samples second = trial.run(0.5, holding({Button::jump}));
            EXPECT_NEAR(heights(second).max - start, 2, 0.005);
            EXPECT_EQ(count_events(second, events::double_jump), 1);
            trial.tick();
            EXPECT_LT(heights(run_to_ground(trial, holding({Button::jump}))).max, second.back().position.y);
        }
        Trial thrown = aloft(setting, {0, 30, 0});
        EXPECT_NEAR(heights(thrown.run(1, holding({Button::jump}))).max, 2, 0.005);
    });
}

TEST(HeavyLanding, StunsForASecondAndAHalfAbove33MetresASecond) {
    for_each_setting([](const Setting& setting) {
        for (const double impact : {32.5, 33.5}) {
            Trial trial = on_floor(setting, {.position = {0, impact * impact / 46, 0}, .velocity = {10, 0, 0}});
            const Sample landed = run_to_ground(trial).back();
            ASSERT_EQ(landed.output.has(events::heavy_landing), impact > 33);
            if (impact < 33) {
                continue;
            }
            const Samples stunned = trial.run(1.3, [&](double time) {
                const bool down = std::lround(time * setting.rate) % 2 == 0;
                return toward(90, down ? Buttons{Button::jump, Button::dodge, Button::crouch, Button::aim} : Buttons{});
            });
            EXPECT_LT(glm::distance(stunned.back().position, landed.position), 0.003);
            EXPECT_EQ(stunned.back().state.facing, landed.state.facing);
            const Sample later = trial.run(1, toward(0)).back();
            EXPECT_NEAR(later.time - landed.time - (-later.position.z / 6 + 0.025), 1.5, 0.001);
        }
    });
}

TEST(HeavyLanding, IsAvoidedByRollingSlidingOrGliding) {
    for_each_setting([](const Setting& setting) {
        // Each is tuned to be under way, and still fast, when it lands.
        const Profile hard =
            tuned({{"dodge.duration", 3.0}, {"glide.fall_speed", 100.0}, {"glide.brake_time", 0.0}}, ninja());
        for (const Buttons held : {Buttons{Button::dodge}, {Button::crouch}, {Button::aim}, {}}) {
            Trial trial = on_floor(setting, {.position = {0, 40, 0}, .velocity = {0, -35, 0}}, hard);
            const Sample landed = run_to_ground(trial, toward(0, held)).back();
            EXPECT_GT(std::ranges::find(landed.output.events, events::land, &Event::kind)->value, 35);
            EXPECT_EQ(landed.state.move == moves::heavy_landing, held == Buttons{});
        }
    });
}

TEST(HeavyLanding, DoesNotFollowTheHighestBulletJump) {
    for_each_setting([](const Setting& setting) {
        Trial trial = on_floor(setting);
        const Samples flight = run_to_ground(trial, holding({Button::crouch, Button::jump}, {0, 90}));
        EXPECT_NEAR(heights(flight).max, 12 + 20.0 * 20 / 46, 0.02);
        EXPECT_EQ(count_events(flight, events::heavy_landing), 0);
    });
}

} // namespace
} // namespace gambol::test::ordinary_test
