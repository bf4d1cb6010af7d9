#include "anywhere/everywhere.hpp"

#include <gambol/moves/kit/on_foot.hpp>

namespace gambol::test::loose_things_test {
namespace {

Scene with_ball(const DVec3& place, float radius, float mass) {
    Scene scene;
    scene.floor().bodies.push_back(
        {.shape = SphereShape{radius}, .position = place + DVec3(0, radius, 0), .mass = mass});
    return scene;
}

TEST(LooseThings, ABallUnderAStillCharacterGivesItNoMoreThanItsFall) {
    for (const char* name : {"runner", "ninja", "climber"}) {
        for (const auto& [radius, mass] : {std::pair{0.11F, 0.45F}, {0.2F, 15.0F}, {0.4F, 10.0F}, {0.5F, 200.0F}}) {
            for (const double rate : {20, 60, 144}) {
                SCOPED_TRACE(testing::Message() << name << ", " << mass << " kg, " << rate << " Hz");
                Trial trial(with_ball(DVec3(0), radius, mass), {rate}, {.position = {0.03, 2 * radius, 0}},
                            named(name));
                const Samples samples = trial.run(5);
                const double fall_speed = std::sqrt(2 * trial.profile.tuning[parameters::gravity] * 2 * radius);
                EXPECT_LT(extent(samples, level_speed).max, fall_speed);
                EXPECT_LT(glm::length(samples.back().position), 1 + 8 * radius);
                EXPECT_LT(glm::length(samples.back().step) * rate, 0.1);
            }
        }
    }
}

TEST(LooseThings, AWalkerKeepsItsLineAndPaceOverBallsAndBricks) {
    for (const char* name : {"basic", "ninja", "climber"}) {
        for (const Setting& setting : {Setting{20}, {60}, {144}, {.scale = 4}}) {
            for (const double aside : {0.0, 0.07, 0.15}) {
                SCOPED_TRACE(testing::Message() << name << ", " << aside << " m aside, " << setting.describe());
                Scene scene = with_ball({aside, 0, -5}, 0.11F, 0.45F);
                scene.box({-aside, 0.035, -2.03}, {0.22F, 0.07F, 0.1F}, look_rotation(45)).mass = 2;
                Trial trial(scene, setting, {}, named(name));
                const Samples samples = trial.run(1.5, toward(0));
                Trial clear(Scene().floor(), setting, {}, named(name));
                clear.run(1.5, toward(0));
                EXPECT_LT(extent(samples, level_speed).max, level_speed(clear.now()) * 1.1);
                EXPECT_LT(std::abs(samples.back().position.x), 0.15);
                EXPECT_NEAR(samples.back().position.z, clear.now().position.z, 0.4);
            }
        }
    }
}

TEST(LooseThings, AFootballIsKickedOnAndAPlankIsNot) {
    for (const double rate : {30, 60, 144}) {
        Scene scene = with_ball({0.05, 0, -5}, 0.11F, 0.45F);
        scene.box({0, 0.02, -2}, {0.3F, 0.04F, 2}).mass = 5;
        Trial trial(scene, {rate});
        trial.run(1.2, toward(0));
        trial.run(0.5);
        EXPECT_GT(glm::distance(trial.pose(1).position, scene.bodies[1].position), 1.5) << rate;
        EXPECT_LT(glm::distance(trial.pose(2).position, scene.bodies[2].position), 0.05) << rate;
    }
}

TEST(LooseThings, AStackOfCratesStandsUnderAStillCharacter) {
    for (const char* name : {"basic", "climber"}) {
        for (const DVec3& place : {DVec3(0.1, 1.2, 0.1), DVec3(0.03, 1.2, 0), DVec3(0.2, 1.2, -0.1)}) {
            Scene scene;
            scene.floor().box({0, 0.3, 0}, Vec3(0.6F)).mass = 20;
            scene.box({0, 0.9, 0}, Vec3(0.6F)).mass = 20;
            Trial trial(scene, {}, {.position = place}, named(name));
            EXPECT_LT(glm::distance(trial.run(5).back().position, place), 0.05) << name << ' ' << place.x;
        }
    }
}

TEST(LooseThings, ACrateOnATrainCarriesWhoeverStandsOnIt) {
    for (const float mass : {20.0F, 500.0F}) {
        Scene scene;
        scene.floor().box({0, 0.3, 0}, {2, 0.6F, 2}).mass = mass;
        Trial trial(scene, {.drift = {10, 0, 0}}, {.position = {0, 0.6, 0}});
        trial.run(0.5);
        trial.run(1, {.held = {Button::jump}});
        EXPECT_LT(glm::distance(trial.run(2).back().position, DVec3(0, 0.6, 0)), 0.1) << mass;
    }
}

TEST(LooseThings, ALineOnAFootballPullsTheBallAndNotTheCharacter) {
    for (const double rate : {20, 60, 144}) {
        Trial trial(with_ball({0, 0, -10}, 0.3F, 0.45F), {rate}, {}, named("pilot"));
        const Samples samples = trial.run(0.4, {.look = {0, -7.5F}, .held = {Button::grapple}});
        EXPECT_EQ(count_events(samples, events::grapple), 1);
        EXPECT_LT(extent(samples, level_speed).max, 0.5) << rate;
        EXPECT_GT(trial.pose(1).position.z, -9) << rate;
        EXPECT_LT(trial.pose(1).position.z, -3) << rate;
    }
}

} // namespace
} // namespace gambol::test::loose_things_test
