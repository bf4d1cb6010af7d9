// The other profiles' moves, on limbs.
#include "limbs/climber.hpp"

#include <gambol/math/rotation.hpp>

namespace gambol::test::other_moves_test {
namespace {

Profile on_limbs(const std::string& name) {
    Profile profile = tuned({{"body.motor", "limbs"}}, load_profile(name));
    EXPECT_EQ(profile.set_body_plan(*climber().body_plan()).error, "");
    return profile;
}

TEST(OnLimbs, ALandingBesideAnOverhangingWallIsNoCrouch) {
    for (const Setting& setting : settings({30, 240})) {
        for (const float lean : {1.0F, 2.0F, 5.0F, 15.0F}) {
            SCOPED_TRACE(setting.describe() + ", " + std::to_string(lean));
            Scene scene = Scene().floor();
            scene.box({1.5, 1, -20}, {1, 20, 80}, turn_about({0, 0, 1}, lean));
            Trial trial(scene, setting, {}, climber());
            trial.run(1, toward(-30));
            trial.run(0.1, toward(-30, {Button::jump}));
            EXPECT_EQ(count_move(trial.run(2, toward(-30)), moves::crouch), 0);
            EXPECT_GT(trial.speed(trial.now()), 4);
        }
    }
}

TEST(OnLimbs, StairsAndKerbsDoNotStopAFastMove) {
    struct Case {
        std::string profile;
        Buttons held;
        double least_speed;
    };
    const std::vector<Case> cases{
        {"ninja", {Button::dodge}, 10}, {"runner", {Button::crouch}, 6}, {"manta", {Button::sprint}, 10}};
    for (const Setting& setting : settings({30, 60, 240})) {
        for (const Case& one : cases) {
            for (const auto& [rise, count] : {std::pair{0.15, 8}, {0.2, 8}, {0.34, 1}}) {
                SCOPED_TRACE(setting.describe() + testing::PrintToString(std::tuple(one.profile, rise)));
                Scene scene = Scene().floor();
                for (int stair = 0; stair < count; ++stair) {
                    scene.box_between({-3, 0, -90}, {3, rise * (stair + 1), -30 - 0.3 * stair});
                }
                // Gravity slows a slide up stairs as it does up a ramp.
                Trial trial(scene, setting, {}, tuned({{"air.gravity", 1.0}}, on_limbs(one.profile)));
                run_until(trial, toward(0), passes(-28));
                const Samples samples = run_until(trial, toward(0, one.held), passes(-33));
                EXPECT_GT(extent(samples, [&](const Sample& sample) { return trial.speed(sample); }).min,
                          one.least_speed);
            }
        }
    }
}

TEST(OnLimbs, ASlideIsUnderARoofASixthOfASecondAfterItStarts) {
    for (const Setting& setting : settings({30, 240})) {
        for (const std::string name : {"ninja", "runner"}) {
            SCOPED_TRACE(setting.describe() + ", " + name);
            Trial open(Scene().floor(), setting, {}, on_limbs(name));
            open.run(1, toward(0));
            const double edge = open.run(1.0 / 6, toward(0, {Button::crouch})).back().position.z - 0.3;
            Scene scene = Scene().floor();
            scene.box_between({-5, 1.2, edge - 2}, {5, 3, edge});
            Trial trial(scene, setting, {}, on_limbs(name));
            trial.run(1, toward(0));
            const Samples samples = run_until(trial, toward(0, {Button::crouch}), passes(edge - 2), 1);
            EXPECT_EQ(count_move(samples, moves::slide), std::ssize(samples));
        }
    }
}

TEST(OnLimbs, ABurrowIsLeftByAJumpButNotByAFlightInsideAnObstacle) {
    Scene scene = Scene().floor();
    scene.box_between({-9, 0, -40}, {9, 6, -20}).surface.flags = Surface::burrow;
    Trial trial(scene, {}, {}, on_limbs("everything"));
    trial.run(0.3, {.held = {Button::dive}});
    const Samples hop = trial.run(1.5, {.held = {Button::dive, Button::jump}});
    EXPECT_EQ(count_events(hop, events::leap), 0);
    EXPECT_GT(heights(hop).max, 1.2);
    run_until(trial, toward(0, {Button::dive}), passes(-25));
    const Samples inside = trial.run(0.2, toward(0, {Button::dive, Button::game_1}));
    EXPECT_EQ(count_move(inside, moves::burrow), std::ssize(inside));
}

} // namespace
} // namespace gambol::test::other_moves_test
