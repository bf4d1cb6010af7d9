// Fences, kerbs, lips and trenches: what levels have besides plain ledges and rails.
#include "limbs/climber.hpp"

#include <gambol/math/portable.hpp>
#include <gambol/math/rotation.hpp>

namespace gambol::test::awkward_places_test {
namespace {

int count_changes_of_move(const Samples& samples) {
    int changes = 0;
    for (std::size_t i = 1; i < samples.size(); ++i) {
        changes += samples[i].state.move != samples[i - 1].state.move ? 1 : 0;
    }
    return changes;
}

TEST(ArmVault, TakesTheTopBarOfAFence) {
    const std::vector<std::vector<double>> fences{{1, 0.5}, {1.1, 0.55}, {1.2, 0.8, 0.4}, {0.9, 0.7}, {1, 0.75, 0.5}};
    for (const Setting& setting : settings({30, 240})) {
        for (const std::vector<double>& bars : fences) {
            for (const Button button : {Button::sprint, Button::jump}) {
                SCOPED_TRACE(setting.describe() + testing::PrintToString(std::pair(bars, button == Button::jump)));
                Scene scene = Scene().floor();
                for (const double height : bars) {
                    scene.box({0, height, -8}, {20, 0.05F, 0.05F});
                }
                Trial trial(scene, setting, {}, climber());
                trial.run(button == Button::jump ? 2 : 0, toward(0));
                const Samples samples = run_until(trial, toward(0, {button}), passes(-10), 2);
                EXPECT_EQ(count_events(samples, events::vault), 1);
                EXPECT_EQ(count_events(samples, events::vault_failed), 0);
            }
        }
    }
}

TEST(ArmVault, OutOfAFallJoltsTheHeadNoMoreThanAJumpDoes) {
    Trial jumping(Scene().floor(), {}, {}, climber());
    const double jump_jolt =
        head_jolt(jumping.run(0.3, [](double time) { return time < 0.1 ? Input{} : Input{.held = {Button::jump}}; }));
    for (const double z : {-4.5, -5.0, -5.5, -6.0, -6.3, -7.0}) {
        SCOPED_TRACE(z);
        Scene scene = Scene().floor();
        scene.box_between({-9, 0, z - 0.1}, {9, 1, z});
        Trial trial(scene, {}, {.position = {0, 3, 0}, .velocity = {0, 0, -8}}, climber());
        const Samples samples = run_until(trial, toward(0, {Button::sprint}), passes(z - 1), 1.4);
        EXPECT_EQ(count_events(samples, events::vault), 1);
        EXPECT_LT(head_jolt(samples), jump_jolt);
    }
}

TEST(Mantle, ReachesRoundALipButNotRoundARoof) {
    for (const Setting& setting : settings({30, 240})) {
        for (const double height : {1.6, 2.0, 2.1}) {
            for (const double lip : {0.1, 0.15, 0.3, 0.45, 1.0}) {
                SCOPED_TRACE(setting.describe() + testing::PrintToString(std::pair(height, lip)));
                Scene scene = ledge(height);
                scene.box_between({-3, height - 0.1, -3}, {3, height, lip - 2});
                Trial trial(scene, setting, {}, climber());
                trial.run(1, toward(0));
                trial.tick(toward(0, {Button::jump}));
                trial.run(2);
                EXPECT_NEAR(trial.now().position.y, lip < 1 || height < 1.8 ? height : 0, 0.002);
            }
        }
    }
}

TEST(Narrow, IsWalkedAtFullHeightHoweverNearTheFloorIs) {
    for (const Setting& setting : settings({30, 60, 240})) {
        for (const double height : {0.38, 0.45, 0.5, 0.6, 0.7}) {
            for (const auto& [x, held] :
                 {std::pair{0.0, Buttons{}}, {0.1, Buttons{}}, {0.0, Buttons{Button::sprint}}}) {
                SCOPED_TRACE(setting.describe() + testing::PrintToString(std::tuple(height, x, held.bits)));
                Scene scene = Scene().floor();
                scene.box_between({-2, 0, 1}, {2, height, 5});
                scene.box_between({-0.05, height - 0.1, -20}, {0.05, height, 1});
                Trial trial(scene, setting, {.position = {x, height, 3}}, climber());
                const Samples samples = run_until(trial, toward(0, held), passes(-3));
                EXPECT_EQ(count_airborne(samples), 0);
                EXPECT_GT(extent(samples, head).min, height + 1.7);
                EXPECT_EQ(trial.state.move, moves::narrow);
            }
        }
    }
}

TEST(Narrow, IsNotAKerb) {
    for (const Setting& setting : settings({30, 240})) {
        for (const double height : {0.15, 0.26, 0.3, 0.35}) {
            for (const float yaw : {15.0F, 30.0F, 45.0F}) {
                SCOPED_TRACE(setting.describe() + testing::PrintToString(std::pair(height, yaw)));
                Scene scene = Scene().floor();
                scene.box_between({-0.05, 0, -25}, {0.05, height, 5});
                Trial trial(scene, setting, {.position = {0.6, 0, 0}}, climber());
                const Samples samples = trial.run(1.5, toward(yaw));
                EXPECT_EQ(count_changes_of_move(samples), 0);
                EXPECT_NEAR(trial.now().position.x, 0.6 - 7.3 * portable::sin(yaw), 0.1);
            }
        }
    }
}

TEST(Narrow, ACrouchThatHalfMissesAPipeGoesOnOrFalls) {
    for (int centimetres = 15; centimetres <= 32; ++centimetres) {
        Scene scene;
        scene.box_between({-2, -1, -2}, {2, 0, 2});
        scene.box_between({-0.05, -0.1, -20}, {0.05, 0, -2});
        Trial trial(scene, {}, {.position = {centimetres / 100.0, 0, 0}}, climber());
        trial.run(3, toward(0, {Button::crouch}));
        EXPECT_GT(glm::length(trial.run(1, toward(0, {Button::crouch})).back().step) * 60, 0.7) << centimetres;
    }
}

TEST(Legs, CrossANarrowTrenchOfAnyDepth) {
    for (const Setting& setting : settings({30, 240})) {
        for (const double depth : {0.2, 0.4, 0.5, 0.6, 3.0}) {
            SCOPED_TRACE(setting.describe() + ", " + std::to_string(depth));
            Scene scene;
            scene.box_between({-3, -4, -1}, {3, 0, 1});
            scene.box_between({-3, -4, -1.3}, {3, -depth, -1});
            scene.box_between({-3, -4, -9}, {3, 0, -1.3});
            Trial trial(scene, setting, {}, climber());
            EXPECT_LT(trial.run(1, toward(0)).back().position.z, -4.5);
        }
    }
}

TEST(Legs, LetGoOfStairsThatAreTooSteepToKeepUpWith) {
    for (const Setting& setting : settings({30, 60, 240})) {
        for (const double tread : {0.1, 0.15, 0.25}) {
            SCOPED_TRACE(setting.describe() + ", " + std::to_string(tread));
            Scene scene = Scene().floor();
            for (int stair = 0; stair < 15; ++stair) {
                scene.box_between({-2, 0, -1 - tread * stair}, {2, 4.5 - 0.3 * stair, 1});
            }
            Trial trial(scene, setting, {.position = {0, 4.5, 0}}, climber());
            const Samples samples = trial.run(3, toward(0));
            for (std::size_t i = 1; i < samples.size(); ++i) {
                ASSERT_LT((head(samples[i - 1]) - head(samples[i])) * setting.rate, std::sqrt(5 * 5 + 2 * 20 * 4.5))
                    << "a free fall, from its walking speed";
            }
            EXPECT_NEAR(head(trial.now()), 1.8, 0.01);
        }
    }
}

TEST(Stances, ABodyThatFallsDownAChimneyWaitsForRoomToStand) {
    Scene scene = Scene().floor();
    for (const double side : {-1.0, 1.0}) {
        scene.box({0.83 * side, 8, 0}, {1, 10, 3});
        scene.box({0, 8, 0.83 * side}, {3, 10, 1});
    }
    scene.box_between({-1, 11.05, -1}, {1, 12, 1});
    Trial trial(scene, {}, {}, climber());
    trial.run(1.5, {.held = {Button::crouch}});
    teleport(trial.state, {{0, 10, 0}, {0, -1, 0}});
    const auto hull_length = [&](const State& state) {
        const BodyShape shape = *body_shape(trial.profile, state);
        const auto [low, high] = std::ranges::minmax(shape.points, {}, [](const Vec3& point) { return point.y; });
        return high.y - low.y + 2 * shape.rounding;
    };
    float length = hull_length(trial.state);
    for (const Sample& sample : trial.run(0.7)) {
        const float before = std::exchange(length, hull_length(sample.state));
        ASSERT_LT(length - before, 0.15);
    }
    EXPECT_NEAR(length, 1.35, 0.01);
}

TEST(Fly, EndsWithoutAJolt) {
    Trial trial(Scene().floor(), {}, {.position = {0, 100, 0}}, climber());
    trial.run(2, toward(0, {Button::grapple}));
    EXPECT_LT(head_jolt(trial.run(
                  1, [](double time) { return toward(0, time > 0.2 ? Buttons{Button::grapple} : Buttons{}); })),
              1);
    EXPECT_EQ(trial.state.move, moves::air);
}

} // namespace
} // namespace gambol::test::awkward_places_test
