#include "support/trial.hpp"

#include <gambol/math/portable.hpp>
#include <gambol/math/rotation.hpp>

#include <gtest/gtest.h>

#include <algorithm>

namespace gambol::test::platforms_test {
namespace {

using testing::Message;

TEST(Turntables, KeepARiderOnItsSpotAndTurnIt) {
    for (const Setting& setting : settings({30, 60})) {
        for (const double spin : {1.0, -3.0}) {
            SCOPED_TRACE(Message() << setting.describe() << ", " << spin << " rad/s");
            const double degrees = spin / radians_per_degree;
            Scene scene;
            scene.box({0, -0.5, 0}, {10, 1, 10}).spin = Vec3(0, degrees, 0);
            Trial trial(scene, setting, {.position = {3, 0, 0}});
            const Samples samples = trial.run(60);
            const auto off_spot = [&](const Sample& s) {
                return glm::length(s.position -
                                   DVec3(portable::cos(degrees * s.time), 0, -portable::sin(degrees * s.time)) * 3.0);
            };
            EXPECT_LT(extent(samples, off_spot).max, 0.01);
            EXPECT_EQ(count_airborne(samples), 0);
            EXPECT_NEAR(wrap_degrees(trial.state.facing - static_cast<float>(degrees * 60)), 0, 0.1);
            EXPECT_NEAR(wrap_degrees(trial.state.turn - static_cast<float>(degrees * 60)), 0, 0.1);
            EXPECT_NEAR(glm::length(trial.now().velocity), 3 * std::abs(spin), 0.05);
        }
    }
}

TEST(Lifts, KeepARiderOnTheirFloor) {
    for (const Setting& setting : settings({20, 60, 240})) {
        for (const Vec3& offset : {Vec3(0, 3, 0), Vec3(0, -3, 0), Vec3(2, 2, 1)}) {
            SCOPED_TRACE(setting.describe());
            Scene scene;
            // Two flush decks, and the rider walks from one to the other.
            scene.box({0, -0.1, 0}, {4, 0.2F, 4}).swing = {offset, 3.14159F};
            scene.box({0, -0.1, -4}, {4, 0.2F, 4}).swing = {offset, 3.14159F};
            Trial trial(scene, setting);
            double widest = 0;
            for (int tick = 0; tick < 7 * setting.rate; ++tick) {
                const Sample& sample = trial.tick(toward(0, {}, 0.1F));
                ASSERT_TRUE(sample.grounded()) << sample.time;
                const DVec3 on_deck = sample.position - trial.pose(0).position;
                widest = std::max({widest, std::abs(on_deck.y - 0.1), std::abs(on_deck.x)});
            }
            EXPECT_LT(widest, 0.002);
            EXPECT_NEAR(trial.now().position.z - trial.pose(0).position.z, -3.5, 0.03);
        }
    }
}

TEST(Platforms, HandOverTheirVelocity) {
    for (const Setting& setting : settings({30, 240})) {
        for (const Vec3& velocity : {Vec3(6, 0, 0), Vec3(0, 4, 0), Vec3(40, -3, 0)}) {
            SCOPED_TRACE(Message() << setting.describe() << ", " << velocity.x << ' ' << velocity.y);
            Scene scene;
            scene.box({0, -0.5, 0}, {4, 1, 4}).velocity = velocity;
            Trial trial(scene, setting);
            trial.run(0.5);
            const Samples jump = trial.run(1, {.held = {Button::jump}});
            EXPECT_NEAR(extent(jump, [&](const Sample& s) { return s.position.y - velocity.y * s.time; }).max, 1, 0.01);
            EXPECT_LT(glm::length(trial.now().position - DVec3(velocity) * 1.5), 0.01) << "it lands where it took off";
            EXPECT_EQ(count_events(jump, events::land), 1);

            const Samples off = trial.run(0.8, toward(0));
            EXPECT_FALSE(trial.now().grounded());
            EXPECT_NEAR(trial.now().velocity.x, velocity.x, 0.01);
            EXPECT_NEAR(trial.now().position.x, velocity.x * 2.3, 0.01);
        }
    }
}

TEST(MovingWalls, PushABodyAhead) {
    for (const Setting& setting : settings({30, 240})) {
        for (const float speed : {0.02F, 1.0F, 6.0F, 18.0F}) {
            SCOPED_TRACE(Message() << setting.describe() << ", " << speed << " m/s");
            Scene scene;
            scene.box({-0.32, 1, 0}, {0.02F, 4, 8}).velocity = {speed, 0, 0};
            scene.box({-0.32, 1, 8}, {0.02F, 4, 8}).velocity = {speed, 0, 0};
            scene.floor();
            Trial trial(scene, setting, {.position = {0, 0, 4}});
            const Samples samples = trial.run(2);
            EXPECT_NEAR(trial.now().position.x, 2 * speed - 0.01, 0.005);
            EXPECT_NEAR(trial.now().position.z, 4, 0.005);
            EXPECT_EQ(count_airborne(samples) + count_events(samples, events::crushed), 0);
            trial.run(1, toward(90, {Button::jump}));
            EXPECT_NEAR(trial.now().position.x, 3 * speed - 0.01, 0.005);
        }
    }
}

TEST(Crushing, ASlabIsReportedAndNeverForcesABodyThroughTheFloor) {
    for (const Setting& setting : settings({30, 240})) {
        for (const float reach : {1.0F, 2.4F, 4.0F}) {
            for (const float period : {1.0F, 6.0F}) {
                SCOPED_TRACE(Message() << setting.describe() << ", down by " << reach << " every " << period << " s");
                Scene scene;
                scene.box({0, 3, 0}, {6, 1, 6}).swing = {{0, -reach, 0}, period};
                scene.floor();
                Trial trial(scene, setting);
                const Samples samples = trial.run(period * 0.6);
                EXPECT_GE(count_events(samples, events::crushed), 1);
                EXPECT_LE(count_events(samples, events::crushed), 2);
                EXPECT_GT(heights(samples).min, -0.005);
                EXPECT_EQ(trial.state.crushed_by, no_body);
                EXPECT_LT(trial.run(0.3, toward(0)).back().position.z, -1);
            }
        }
    }
}

TEST(Crushing, AWallNeverForcesABodyThroughAnotherAndItCanWalkOut) {
    for (const Setting& setting : settings({30, 240})) {
        SCOPED_TRACE(setting.describe());
        Scene scene;
        scene.box({-11, 2, 0}, {20, 4, 3}).velocity = {2, 0, 0};
        scene.floor().box_between({1, 0, -9}, {1.02, 4, 9});
        Trial trial(scene, setting);
        const Samples samples = trial.run(2);
        EXPECT_EQ(count_events(samples, events::crushed), 1);
        EXPECT_NEAR(trial.now().position.x, 0.7, 0.07);
        EXPECT_LT(extent(samples, [](const Sample& s) { return s.position.x; }).max, 0.705);
        EXPECT_LT(heights(samples).spread(), 0.005);
        trial.run(1, toward(0));
        EXPECT_EQ(trial.state.crushed_by, no_body);
        EXPECT_LT(trial.now().position.z, -4);
    }
}

TEST(Crushing, ALiftUnderARoofGivesItsRiderBack) {
    for (const Setting& setting : settings({30, 240})) {
        SCOPED_TRACE(setting.describe());
        Scene scene;
        scene.box({0, -0.5, 0}, {4, 1, 4}).swing = {{0, 2, 0}, 4};
        scene.box_between({-9, 3, -9}, {9, 3.1, 9});
        Trial trial(scene, setting);
        const Samples samples = trial.run(2);
        EXPECT_EQ(count_events(samples, events::crushed), 1);
        EXPECT_LT(heights(samples).max, 1.205);
        trial.run(1);
        EXPECT_NEAR(trial.now().position.y, -2, 0.005);
        EXPECT_TRUE(trial.now().grounded());
    }
}

TEST(DynamicBodies, ArePushedUpToTheSetForce) {
    const auto pushed_by = [](const Setting& setting, float mass, double force) {
        Scene scene;
        scene.box({0, 0.5, -1.5}, Vec3(1)).mass = mass;
        scene.floor();
        Trial trial(scene, setting, {}, tuned({{"body.push_force", force}}));
        for (const Sample& sample : trial.run(1.5, toward(0))) {
            double total = 0;
            for (const Impulse& impulse : sample.output.impulses) {
                total += glm::length(impulse.impulse);
            }
            EXPECT_LT(total * setting.rate, force * 1.02 + 1);
        }
        return -1.5 - trial.pose(0).position.z;
    };
    for (const Setting& setting : settings({30, 120})) {
        SCOPED_TRACE(setting.describe());
        EXPECT_GT(pushed_by(setting, 20, 800), 4);
        EXPECT_LT(pushed_by(setting, 2000, 800), 0.01);
        EXPECT_LT(pushed_by(setting, 20, 0), 0.01);
        EXPECT_GT(pushed_by(setting, 200, 8000), 3);
    }
}

TEST(DynamicBodies, CarryAStandingBodyAndFeelItsWeight) {
    for (const Setting& setting : settings({30, 120})) {
        for (const float mass : {2.0F, 50.0F}) {
            SCOPED_TRACE(Message() << setting.describe() << ", " << mass << " kg");
            Scene scene;
            scene.box({0, 0.5, 0}, Vec3(1)).mass = mass;
            scene.floor();
            Trial trial(scene, setting, {.position = {0.2, 1.2, 0.1}});
            trial.run(0.5);
            EXPECT_EQ(count_airborne(trial.run(3)), 0);
            EXPECT_LT(glm::length(trial.now().position - DVec3(0.2, 1, 0.1)), 0.05);
            Vec3 load(0);
            for (const Impulse& impulse : trial.now().output.impulses) {
                load += impulse.impulse;
            }
            EXPECT_LT(glm::dot(load, setting.up), 0);
            if (mass > 20) {
                EXPECT_NEAR(glm::dot(load, setting.up) * setting.rate, -80 * 20, 1);
            }
        }
    }
}

TEST(DynamicBodies, ShoveABodyByTheirMomentum) {
    const auto shoved_by = [](float mass) {
        Scene scene;
        scene.floor().ramp({0, 0, -3}, 30, 12);
        scene.bodies.push_back({.shape = SphereShape{0.9F}, .position = {0, 4.5, -9}, .mass = mass});
        Trial trial(scene, {});
        trial.run(2.5);
        EXPECT_LT(trial.pose(2).position.z, trial.now().position.z) << "the ball passed through";
        return trial.now().position.z;
    };
    EXPECT_GT(shoved_by(2000), 3);
    EXPECT_LT(shoved_by(1), 0.3);
}

} // namespace
} // namespace gambol::test::platforms_test
