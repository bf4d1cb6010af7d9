#include "support/trial.hpp"

#include <gambol/math/portable.hpp>
#include <gambol/math/rotation.hpp>

#include <gtest/gtest.h>

#include <algorithm>

namespace gambol::test::timing_test {
namespace {

using testing::Message;

Scene flat() {
    return Scene().floor();
}

TEST(TickRate, ChangesNeitherHeightsNorDistances) {
    for (const Setting& setting : settings({30, 50, 60, 144, 240})) {
        SCOPED_TRACE(setting.describe());
        Trial trial(flat(), setting);
        const double sprinted = -trial.run(1, toward(0, {Button::sprint})).back().position.z;
        EXPECT_NEAR(sprinted, 8 * (1 - 0.04), 0.001);
        const Samples jump = trial.run(1, toward(0, {Button::sprint, Button::jump}));
        EXPECT_NEAR(heights(jump).max, 1, 0.005);
        EXPECT_NEAR(count_airborne(jump) / setting.rate, 0.632, 1 / setting.rate);
        EXPECT_NEAR(-trial.now().position.z - sprinted, 8, 0.005);
        trial.run(1);
        EXPECT_NEAR(-trial.now().position.z, 16, 0.005);
    }
}

TEST(Basic, ReachesEachSpeedAndRestWithinATenthOfASecond) {
    for (const Setting& setting : settings({10, 30, 240})) {
        for (const auto& [held, speed] :
             {std::pair{Buttons{}, 5.0}, {{Button::sprint}, 8.0}, {{Button::crouch}, 2.5}}) {
            for (const float effort : {0.3F, 1.0F}) {
                SCOPED_TRACE(Message() << setting.describe() << ", " << speed << " m/s, effort " << effort);
                Trial trial(flat(), setting);
                trial.run(0.1, toward(-90, held, effort));
                EXPECT_NEAR(trial.tick(toward(-90, held, effort)).step.x * setting.rate, speed * effort, 0.001);
                EXPECT_EQ(trial.state.move, (held.has(Button::crouch) ? moves::crouch : moves::walk).id);
                trial.run(0.1);
                EXPECT_LT(glm::length(trial.tick().step), 1e-9);
                EXPECT_EQ(trial.state.move, moves::idle.id);
            }
        }
    }
}

TEST(Diagonals, AreNeverFasterAndPitchChangesNothing) {
    for (const Setting& setting : settings()) {
        for (const Vec2& move : {Vec2(1, 1), Vec2(-1, 1), Vec2(0.35F, -0.35F), Vec2(1e30F, 0)}) {
            for (const float pitch : {0.0F, -90.0F, 90.0F}) {
                Trial trial(flat(), setting);
                const Samples samples = trial.run(1, {.move = move, .look = {0, pitch}});
                const double expected = 5 * std::min(glm::length(glm::dvec2(move)), 1.0);
                EXPECT_NEAR(extent(samples, [&](const Sample& s) { return trial.speed(s); }).max, expected, 0.001);
                const DVec3 heading = glm::normalize(DVec3(move.x, 0, -move.y));
                EXPECT_LT(glm::length(glm::normalize(trial.now().position) - heading), 1e-4);
            }
        }
    }
}

TEST(Jump, StartsOnThePressAndHasItsHeightHoweverLongItIsHeld) {
    for (const double held_for : {0.0, 0.1, 3.0}) {
        Trial trial(flat(), {});
        EXPECT_GT(trial.tick({.held = held_for > 0 ? Buttons{Button::jump} : Buttons{}, .pressed = {Button::jump}})
                      .position.y,
                  0.1);
        const Samples samples = trial.run(
            3, [&](double time) { return Input{.held = time < held_for ? Buttons{Button::jump} : Buttons{}}; });
        EXPECT_NEAR(heights(samples).max, 1, 0.001);
        EXPECT_EQ(count_events(samples, events::jump), 0);
    }
}

TEST(Jump, StillWorksJustAfterALedge) {
    Scene scene;
    scene.box_between({-5, -5, 5}, {5, 0, -1});
    for (const double rate : {30.0, 60.0, 240.0}) {
        for (const double late : {0.0, 0.066, 0.14}) {
            Trial trial(scene, {rate});
            while (trial.tick(toward(0)).grounded()) {
                ASSERT_LT(trial.now().time, 1);
            }
            trial.run(late, toward(0));
            EXPECT_EQ(trial.tick(toward(0, {Button::jump})).output.has(events::jump), late < 0.1)
                << rate << " Hz, " << late;
            trial.tick();
            EXPECT_FALSE(trial.tick(toward(0, {Button::jump})).output.has(events::jump));
        }
    }
}

TEST(Jump, PressedJustBeforeLandingFiresOnce) {
    for (const double rate : {30.0, 60.0, 240.0}) {
        for (const double early : {0.066, 0.17}) {
            Trial trial(flat(), {rate}, {.position = {0, 2.49, 0}});
            trial.run(0.5 - early);
            EXPECT_EQ(count_events(trial.run(2, {.held = {Button::jump}}), events::jump), early < 0.1 ? 1 : 0) << rate;
        }
    }
}

TEST(AirControl, AddsSpeedUpToItsCapAndNeverBrakes) {
    for (const Setting& setting : settings({30, 240})) {
        SCOPED_TRACE(setting.describe());
        Trial slow({}, setting);
        EXPECT_NEAR(slow.run(1, toward(0)).back().position.z, -(5 - 25.0 / 24), 0.001);
        Trial fast({}, setting, {.velocity = {0, 0, -30}});
        EXPECT_NEAR(fast.run(1, toward(0)).back().position.z, -30, 0.001);
        EXPECT_NEAR(fast.run(1, toward(-90)).back().velocity.x, 5, 0.001);
        EXPECT_NEAR(fast.run(1).back().position.z, -90, 0.01);
    }
}

TEST(Materials, ScaleSpeedAndFriction) {
    Profile profile;
    ASSERT_TRUE(profile.materials().row("ice").set("friction", 0.1).ok());
    ASSERT_TRUE(profile.materials().row("mud").set("speed", 0.5).ok());
    const auto coast = [&](std::string_view material, double speed) {
        Scene scene = flat();
        scene.bodies[0].surface.material = name_id(material);
        Trial trial(scene, {}, {}, profile);
        EXPECT_NEAR(trial.speed(trial.run(0.5, toward(0)).back()), speed, 0.001);
        const double from = trial.now().position.z;
        return from - trial.run(2).back().position.z;
    };
    EXPECT_NEAR(coast("stone", 5), 0.2, 0.001);
    EXPECT_NEAR(coast("ice", 5), 2, 0.001);
    EXPECT_LT(coast("mud", 2.5), 0.1);
}

} // namespace
} // namespace gambol::test::timing_test
