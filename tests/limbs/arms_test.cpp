#include "limbs/climber.hpp"

#include <gambol/math/rotation.hpp>

namespace gambol::test::arms_test {
namespace {

const Input jump_ahead = toward(0, {Button::jump});

Scene rail(double height, double thickness) {
    Scene scene;
    scene.floor().box_between({-20, height - 0.1, -8 - thickness}, {20, height, -8});
    return scene;
}

TEST(Mantle, TakesLedgesByWalkingIntoThemAndJumping) {
    for (const Setting& setting : settings({30, 60, 240})) {
        for (const double height : {0.6, 1.0, 1.5, 2.0}) {
            for (const float yaw : {0.0F, 35.0F}) {
                SCOPED_TRACE(setting.describe() + testing::PrintToString(std::pair(height, yaw)));
                Trial trial(ledge(height), setting, {}, climber());
                EXPECT_LT(heights(trial.run(1, toward(yaw))).max, 0.002);
                EXPECT_TRUE(trial.tick(toward(yaw, {Button::jump})).output.has(events::mantle));
                // It finishes with no more input.
                const Samples samples = trial.run(2);
                EXPECT_NEAR(trial.now().position.y, height, 0.002);
                EXPECT_TRUE(trial.now().grounded());
                EXPECT_LT(extent(samples, head).max, height + 1.82);
                EXPECT_LT(count_move(samples, moves::mantle), 0.9 * setting.rate);
                ASSERT_EQ(samples[0].output.limbs.size(), 2U);
                EXPECT_EQ(samples[0].output.limbs[1].limb, Limb::right_hand);
                EXPECT_NEAR(glm::dot(samples[0].output.limbs[1].contact.point, DVec3(trial.state.up)), height, 0.002);
            }
        }
    }
}

TEST(Mantle, FromFullyCompressedLegsOrAFastRiseDoesNotOvershoot) {
    for (const Setting& setting : settings({30, 60, 240})) {
        for (const double height : {0.6, 2.0}) {
            SCOPED_TRACE(setting.describe() + ", " + std::to_string(height));
            Trial landed(ledge(height), setting, {.position = {0, 3, -1.7}, .velocity = {0, -40, 0}}, climber());
            run_until(landed, {}, [](const Sample& sample) { return sample.state.height < 1.4F; });
            run_until(landed, jump_ahead, [](const Sample& sample) { return sample.state.move == moves::mantle; }, 0.1);
            ASSERT_LT(head(landed.now()), 1.45);
            EXPECT_LT(extent(landed.run(2), head).max, height + 1.82);
            EXPECT_NEAR(head(landed.now()), height + 1.8, 0.002);

            Trial thrown(ledge(height), setting, {.position = {0, 0.01, -1.7}, .velocity = {0, 15, 0}}, climber());
            EXPECT_LT(extent(thrown.run(2, toward(0)), head).max, height + 1.9);
            EXPECT_NEAR(thrown.now().position.y, height, 0.002);
        }
    }
}

TEST(Mantle, OneAskedForAsItLandsWaitsForTheLegs) {
    for (const Setting& setting : settings()) {
        SCOPED_TRACE(setting.describe());
        const auto fall = [&](const Input& at_landing) {
            Trial trial(ledge(1.2, -0.5), setting, {.position = {0, 3, 0}}, climber());
            Samples samples = run_until(trial, {}, is_grounded);
            samples.push_back(trial.tick(at_landing));
            std::ranges::copy(trial.run(2), std::back_inserter(samples));
            return std::pair(samples, head_jolt(samples));
        };
        const auto [samples, jolt] = fall({.pressed = {Button::jump}});
        EXPECT_EQ(count_events(samples, events::jump), 0);
        EXPECT_NEAR(samples.back().position.y, 1.2, 0.002);
        EXPECT_LE(jolt, fall({}).second + 0.01);
    }
}

TEST(Mantle, CatchesAHighLedgeInAJumpButNotAWallOrStairs) {
    for (const auto& [height, gets_up] : {std::pair{2.9, true}, {3.3, false}}) {
        Trial trial(ledge(height), {}, {}, climber());
        trial.run(1, toward(0));
        trial.run(2, jump_ahead);
        EXPECT_NEAR(trial.now().position.y, gets_up ? height : 0, 0.002);
    }
    Scene stairs;
    stairs.floor();
    for (int i = 0; i < 30; ++i) {
        stairs.box_between({-3, 0, -40}, {3, 0.2 * (i + 1), -1 - 0.3 * i});
    }
    Trial trial(stairs, {}, {}, climber());
    const Samples hops = trial.run(3, [](double time) { return std::fmod(time, 0.2) < 0.1 ? jump_ahead : toward(0); });
    EXPECT_EQ(count_move(hops, moves::mantle) + count_move(hops, moves::vault), 0);
    EXPECT_GT(trial.now().position.y, 5.9);
}

TEST(Mantle, AFailedOneLetsTheBodyDownWhereItWas) {
    for (const Setting& setting : settings({30, 240})) {
        // It is given up early, given up late, or blocked by a shelf over the start.
        for (const double give_up_at : {0.1, 0.5, 9.0}) {
            SCOPED_TRACE(setting.describe() + ", " + std::to_string(give_up_at));
            Scene scene = ledge(2);
            if (give_up_at > 1) {
                scene.box_between({-3, 2.6, -1.75}, {3, 2.7, 0});
            }
            const DVec3 start(0, 0, -1.6);
            Trial trial(scene, setting, {.position = start}, climber());
            ASSERT_EQ(trial.tick({.held = {Button::jump}}).state.move, moves::mantle);
            const Samples samples = trial.run(4, [&](double time) {
                return time >= give_up_at && time < give_up_at + 0.04 ? Input{.move = {0, -1}} : Input{};
            });
            EXPECT_EQ(count_events(samples, events::mantle_failed), 1);
            EXPECT_LT(glm::distance(trial.now().position, start), 0.05);
            EXPECT_GT(extent(samples, [](const Sample& sample) { return sample.velocity.y; }).min, -3);
        }
    }
}

TEST(Mantle, OneThatIsLetDownOntoSomethingElseEnds) {
    Scene scene = ledge(2);
    // It slides in under the body.
    scene.box({6, 0.3, -1}, {4, 0.6F, 1.9F}).swing = {{-6, 0, 0}, 4};
    Trial trial(scene, {}, {.position = {0, 0, -1.6}}, climber());
    trial.run(0.2);
    trial.run(0.45, {.held = {Button::jump}});
    EXPECT_TRUE(trial.tick({.move = {0, -1}}).output.has(events::mantle_failed));
    run_until(trial, {}, is_grounded, 0.8);
    EXPECT_NEAR(trial.now().position.y, 0.6, 0.002);
}

TEST(Mantle, CrouchesUnderALowRoofAndFollowsAMovingLedge) {
    Scene low = ledge(1.5);
    low.box_between({-10, 2.7, -9}, {10, 5, -2});
    Trial ducking(low, {}, {.position = {0, 0, -1.6}}, climber());
    ducking.run(2, jump_ahead);
    EXPECT_NEAR(ducking.now().position.y, 1.5, 0.002);
    EXPECT_EQ(ducking.state.stance, stances::crouch);

    Scene moving;
    moving.floor().box({0, 0.8, -4}, {3, 1.6F, 4}).velocity = {3, 0.5F, 0};
    Trial trial(moving, {}, {.position = {0, 0, -1.6}}, climber());
    trial.run(2, {.held = {Button::jump}});
    EXPECT_EQ(trial.state.ground.body, 1U);
}

TEST(ArmVault, KeepsMostOfASprintOverARail) {
    for (const Setting& setting : settings({30, 60, 240})) {
        for (const auto& [height, thickness, yaw] :
             {std::tuple{1.0, 0.05, 0.0F}, {1.0, 0.4, 0.0F}, {1.0, 0.1, 35.0F}, {0.6, 0.1, 0.0F}, {1.25, 0.1, 0.0F}}) {
            for (const bool jumps : {false, true}) {
                SCOPED_TRACE(setting.describe() + testing::PrintToString(std::tuple(height, thickness, yaw, jumps)));
                Trial trial(rail(height, thickness), setting, {}, climber());
                run_until(trial, toward(yaw, {Button::sprint}), passes(-6.3));
                const Samples samples = run_until(
                    trial, toward(yaw, jumps ? Buttons{Button::sprint, Button::jump} : Buttons{Button::sprint}),
                    passes(-13));
                EXPECT_GT(count_move(samples, moves::vault), 0);
                EXPECT_GT(extent(samples, [&](const Sample& sample) { return trial.speed(sample); }).min, 0.7 * 8);
                EXPECT_TRUE(trial.now().grounded());
            }
        }
    }
}

TEST(ArmVault, NeedsAJumpAtAWalkOrOverADrop) {
    Trial walking(rail(1, 0.1), {}, {}, climber());
    EXPECT_GT(walking.run(2.5, toward(0)).back().position.z, -8);
    EXPECT_GT(count_move(run_until(walking, jump_ahead, passes(-10), 2), moves::vault), 0);

    Scene balcony = rail(1, 0.1);
    balcony.bodies.erase(balcony.bodies.begin());
    balcony.box_between({-5, -1, -8.1}, {5, 0, 1});
    Trial sprinting(balcony, {}, {}, climber());
    EXPECT_EQ(count_airborne(sprinting.run(2, toward(0, {Button::sprint}))), 0);
}

} // namespace
} // namespace gambol::test::arms_test
