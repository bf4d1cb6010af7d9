#include "support/trial.hpp"

#include <gambol/math/portable.hpp>
#include <gambol/math/rotation.hpp>

#include <gtest/gtest.h>

#include <algorithm>

namespace gambol::test::steps_test {
namespace {

using testing::Message;

Scene stairs(double rise, double tread, int count) {
    Scene scene;
    scene.floor();
    for (int i = 0; i < count; ++i) {
        const double near_edge = -1 - tread * i;
        scene.box_between({-20, 0, near_edge}, {20, rise * (i + 1), near_edge - (i + 1 == count ? 30 : tread)});
    }
    return scene;
}

Scene step_of(double height) {
    return stairs(height, 1, 1);
}

/// The seconds until `arrived`, on the ground all the way.
double time_until(Trial& trial, const Input& input, const std::function<bool(const DVec3&)>& arrived) {
    const double start = trial.now().time;
    int airborne = 0;
    while (!arrived(trial.now().position) && trial.now().time < start + 10) {
        airborne += trial.tick(input).grounded() ? 0 : 1;
    }
    EXPECT_EQ(airborne, 0);
    return trial.now().time - start;
}

TEST(Stairs, TakeTheSameTimeAtAnyRateAndNeverLeaveTheGround) {
    struct Flight {
        double rise;
        double tread;
        double radius;
    };
    for (const Flight flight :
         {Flight{0.2, 0.3, 0.3}, {0.2, 0.3, 0.5}, {0.1, 0.25, 0.15}, {0.3, 0.2, 0.3}, {0.35, 0.6, 0.3}}) {
        for (const Setting& setting : settings({30, 60, 1000})) {
            for (const bool sprint : {false, true}) {
                SCOPED_TRACE(Message() << setting.describe() << ", " << flight.rise << " by " << flight.tread
                                       << ", radius " << flight.radius << ", sprint " << sprint);
                const Buttons held = sprint ? Buttons{Button::sprint} : Buttons{};
                const double length = 2 + flight.tread * 12;
                const double expected = length / (sprint ? 8 : 5) + 0.04;
                Trial trial(stairs(flight.rise, flight.tread, 12), setting, {},
                            tuned({{"body.radius", flight.radius}}));
                EXPECT_NEAR(time_until(trial, toward(0, held), [&](const DVec3& p) { return p.z < -length; }), expected,
                            0.04);
                EXPECT_NEAR(trial.now().position.y, flight.rise * 12, 0.001);
                EXPECT_NEAR(trial.state.stepped, flight.rise * 12, 0.01);
                trial.run(0.2);
                const double back = -trial.now().position.z / (sprint ? 8 : 5) + 0.04;
                EXPECT_NEAR(time_until(trial, toward(180, held), [](const DVec3& p) { return p.z > 0; }), back, 0.04);
                EXPECT_NEAR(trial.now().position.y, 0, 0.001);
            }
        }
    }
}

TEST(Stairs, DoNotEatAJumpOrItsSpeed) {
    for (const Setting& setting : settings({30, 240})) {
        SCOPED_TRACE(setting.describe());
        Trial trial(stairs(0.2, 0.3, 20), setting);
        trial.run(0.4, toward(0));
        const double from = trial.now().position.y;
        const Samples samples = trial.run(0.5, toward(0, {Button::jump}));
        EXPECT_EQ(count_events(samples, events::jump), 1);
        EXPECT_GT(heights(samples).max, from + 1);
        EXPECT_LT(trial.now().position.z, -3.9);
    }
}

TEST(SlowSteps, AreClimbedNoFasterThanAskedAndWithoutBobbing) {
    for (const Setting& setting : settings({30, 60, 500})) {
        for (const double height : {0.05, 0.2, 0.3, 0.35}) {
            for (const float speed : {0.1F, 0.5F, 2.5F}) {
                SCOPED_TRACE(Message() << setting.describe() << ", " << height << " m at " << speed << " m/s");
                Trial trial(step_of(height), setting, {.position = {0, 0, -0.7}});
                const Samples samples = trial.run(0.1 + 0.4 / speed, toward(0, {}, speed / 5));
                EXPECT_NEAR(trial.now().position.y, height, 0.001);
                EXPECT_LT(extent(samples, [&](const Sample& s) { return trial.speed(s); }).max, speed * 1.02);
                EXPECT_GT(extent(samples, [](const Sample& s) { return s.step.y; }).min, -1e-4);
                EXPECT_EQ(count_airborne(samples), 0);
            }
        }
    }
}

TEST(SlowSteps, HoldABodyThatStopsHalfway) {
    for (const Setting& setting : settings({30, 240})) {
        for (const double seconds : {0.1, 0.4, 1.0}) {
            SCOPED_TRACE(Message() << setting.describe() << ", after " << seconds << " s");
            Trial trial(step_of(0.3), setting, {.position = {0, 0, -0.7}});
            trial.run(seconds, toward(0, {}, 0.04F));
            trial.run(0.1);
            const DVec3 stopped = trial.now().position;
            EXPECT_GT(stopped.y, 0.05);
            EXPECT_LT(stopped.y, 0.29);
            EXPECT_EQ(count_airborne(trial.run(2)), 0);
            EXPECT_LT(glm::length(trial.now().position - stopped), 1e-4);
            EXPECT_EQ(count_airborne(trial.run(1, toward(180, {}, 0.1F))), 0);
            EXPECT_NEAR(trial.now().position.y, 0, 0.001);
        }
    }
}

TEST(GlancingSteps, AreClimbedWithoutTurningThePath) {
    for (const Setting& setting : settings({30, 60, 240})) {
        for (const double height : {0.25, 0.35}) {
            for (const float angle : {2.0F, 5.0F, 15.0F, 45.0F, 90.0F}) {
                SCOPED_TRACE(Message() << setting.describe() << ", " << height << " m at " << angle << " degrees");
                const DVec3 start{8, 0, -0.65};
                Trial trial(step_of(height), setting, {.position = start});
                const DVec3 sideways(look_rotation(90 - angle) * Vec3(1, 0, 0));
                const Samples samples = trial.run(3, toward(90 - angle));
                EXPECT_NEAR(trial.now().position.y, height, 0.001);
                EXPECT_LT(
                    extent(samples, [&](const Sample& s) { return std::abs(glm::dot(s.position - start, sideways)); })
                        .max,
                    0.02);
                EXPECT_EQ(count_airborne(samples), 0);
            }
        }
    }
}

TEST(TallSteps, AreWallsAtAnySpeedAndRadius) {
    for (const Setting& setting : settings({30, 240})) {
        for (const double radius : {0.15, 0.3, 0.5}) {
            for (const double speed : {0.5, 8.0, 30.0}) {
                SCOPED_TRACE(Message() << setting.describe() << ", radius " << radius << ", " << speed << " m/s");
                Trial trial(step_of(0.36), setting, {}, tuned({{"body.radius", radius}, {"ground.walk_speed", speed}}));
                EXPECT_LT(heights(trial.run(speed < 1 ? 2.5 : 1, toward(15))).max, 0.001);
                EXPECT_GT(trial.now().position.z, -1);
            }
        }
    }
}

TEST(OddSteps, RailsLogsAndBevelsAreSteppedOver) {
    std::vector<Scene> scenes(5);
    scenes[0].box_between({-9, 0, -1}, {9, 0.3, -1.02});
    scenes[1].mesh({{-9, 0, -1}, {9, 0, -1}, {-9, 0.3F, -1}, {9, 0.3F, -1}}, {{0, 1, 2}, {1, 3, 2}});
    scenes[2].bodies.push_back({.shape = SphereShape{0.3F}, .position = {0, 0, -1.3}});
    scenes[3].box({0, 0, -1.3}, {18, 0.4F, 0.4F}, turn_about({1, 0, 0}, 35));
    scenes[4].mesh(
        {{-9, 0, -1}, {9, 0, -1}, {-9, 0.3F, -1.15F}, {9, 0.3F, -1.15F}, {-9, 0.3F, -1.6F}, {9, 0.3F, -1.6F}},
        {{0, 1, 2}, {1, 3, 2}, {2, 3, 4}, {3, 5, 4}});
    for (std::size_t index = 0; index < scenes.size(); ++index) {
        scenes[index].floor();
        for (const Setting& setting : settings({30, 240})) {
            for (const float speed : {0.5F, 5.0F}) {
                SCOPED_TRACE(Message() << setting.describe() << ", obstacle " << index << ", " << speed << " m/s");
                Trial trial(scenes[index], setting);
                const Samples samples = trial.run(3 / speed, toward(0, {}, speed / 5));
                EXPECT_LT(trial.now().position.z, -2.5);
                EXPECT_NEAR(trial.now().position.x, 0, 0.02);
                EXPECT_EQ(count_airborne(samples), 0);
            }
        }
    }
}

TEST(OddSteps, AStepAtTheTopOfARampIsMeasuredFromItsOwnFoot) {
    for (const Setting& setting : settings({30, 240})) {
        for (const float degrees : {10.0F, 25.0F, 40.0F}) {
            for (const double height : {0.34, 0.37}) {
                SCOPED_TRACE(Message() << setting.describe() << ", " << height << " m after " << degrees << " degrees");
                Scene scene;
                const DVec3 top = scene.floor().ramp({0, 0, -1}, degrees, 2);
                scene.box_between({-9, 0, top.z}, {9, top.y + height, -30});
                Trial trial(scene, setting);
                EXPECT_EQ(count_airborne(trial.run(1.5, toward(10))), 0);
                EXPECT_EQ(trial.now().position.z < top.z, height < 0.35);
            }
        }
    }
}

TEST(OddSteps, NarrowLedgesOnAWallAreNoLadder) {
    for (const Setting& setting : settings({30, 240})) {
        Trial trial(stairs(0.25, 0.05, 10), setting);
        EXPECT_LT(heights(trial.run(2, toward(10, {Button::sprint}))).max, 0.001) << setting.describe();
    }
}

TEST(OddSteps, AStepWithNoHeadroomStopsTheBodyCalmly) {
    Scene scene = step_of(0.3);
    scene.box_between({-9, 2, 5}, {9, 3, -9});
    for (const Setting& setting : settings({30, 240})) {
        SCOPED_TRACE(setting.describe());
        Trial trial(scene, setting);
        trial.run(0.5, toward(0));
        const Samples samples = trial.run(1, toward(0));
        EXPECT_LT(extent(samples, [](const Sample& s) { return glm::length(s.step); }).max, 0.001);
        EXPECT_EQ(count_airborne(samples), 0);
        trial.run(1, toward(0, {Button::crouch}));
        EXPECT_NEAR(trial.now().position.y, 0.3, 0.001);
    }
}

TEST(OddSteps, ABeamOverAStepStopsTheBodyCalmly) {
    for (const Setting& setting : settings({30, 60, 120, 240})) {
        for (const double beam : {1.8, 1.9, 2.0}) {
            SCOPED_TRACE(Message() << setting.describe() << ", beam at " << beam);
            Scene scene = step_of(0.3);
            scene.box_between({-9, beam, -0.9}, {9, beam + 0.1, -1.1});
            Trial trial(scene, setting);
            EXPECT_GT(extent(trial.run(0.6, toward(0)), [](const Sample& s) { return -s.step.z; }).min, -0.002);
            EXPECT_LT(extent(trial.run(1, toward(0)), [](const Sample& s) { return glm::length(s.step); }).max, 0.001);
        }
    }
}

TEST(OddSteps, RoundRocksNeverThrowTheBodyFasterThanItWalks) {
    Scene scene;
    scene.floor();
    scene.bodies.push_back({.shape = SphereShape{0.3F}, .position = {0.7, 0, -2.3}});
    scene.bodies.push_back({.shape = SphereShape{0.8F}, .position = {-0.7, 0, -2.5}});
    for (const Setting& setting : settings({30, 240})) {
        for (const double radius : {0.3, 0.4, 0.5}) {
            Trial trial(scene, setting, {},
                        tuned({{"body.radius", radius}, {"ground.walk_speed", 2.4}, {"air.control_speed", 2.4}}));
            EXPECT_LT(extent(trial.run(3, toward(0)), [&](const Sample& s) { return trial.speed(s); }).max, 2.4 * 1.5)
                << setting.describe() << ", radius " << radius;
        }
    }
}

TEST(WholeFoot, CracksAndGratesAreGround) {
    for (const double gap : {0.05, 0.2, 0.4, 0.55}) {
        Scene scene;
        for (int bar = 0; bar < 30; ++bar) {
            scene.box_between({-5, -0.05, 0.05 - bar * (gap + 0.1)}, {5, 0, -0.05 - bar * (gap + 0.1)});
        }
        for (const Setting& setting : settings({30, 240})) {
            SCOPED_TRACE(Message() << setting.describe() << ", gaps of " << gap);
            Trial trial(scene, setting);
            EXPECT_EQ(count_airborne(trial.run(0.8, toward(0))), 0);
            EXPECT_LT(trial.now().position.z, -3.7);
            EXPECT_EQ(count_airborne(trial.run(0.5)), 0);
        }
    }
}

TEST(Ledges, HoldAFootThatOverhangsAndLetARunGoWithoutADip) {
    Scene scene;
    scene.box_between({-5, -5, 5}, {5, 0, -1});
    for (const Setting& setting : settings({30, 60, 240})) {
        SCOPED_TRACE(setting.describe());
        Trial perched(scene, setting, {.position = {0, 0.1, -1.15}});
        perched.run(0.5);
        EXPECT_TRUE(perched.now().grounded());
        EXPECT_NEAR(perched.now().position.z, -1.15, 0.001);

        Trial running(scene, setting);
        const Samples samples = running.run(0.6, toward(0, {Button::sprint}));
        EXPECT_EQ(count_events(samples, events::fall), 1);
        EXPECT_EQ(count_events(samples, events::land), 0);
        const auto above_free_fall = [](const Sample& s) {
            return s.position.y + 10 * std::pow(std::max(-1 - s.position.z, 0.0) / 8, 2);
        };
        EXPECT_GT(extent(samples, above_free_fall).min, -0.002);
    }
}

TEST(Ledges, AreLeftOnceAtAnyAngle) {
    Scene scene;
    scene.box_between({-50, -5, 5}, {5, 0, -1});
    for (const Setting& setting : settings({30, 60, 240})) {
        for (const float angle : {3.0F, 10.0F, 20.0F, 29.0F, 31.0F, 45.0F}) {
            SCOPED_TRACE(Message() << setting.describe() << ", " << angle << " degrees");
            Trial trial(scene, setting, {.position = {0, 0, -0.9}});
            const Samples samples = trial.run(2, toward(90 - angle));
            EXPECT_EQ(count_events(samples, events::fall), 1);
            EXPECT_EQ(count_events(samples, events::land), 0);
        }
    }
}

TEST(Ledges, AJumpReachesItsHeightAndLittleMore) {
    for (const Setting& setting : settings({30, 240})) {
        for (const double height : {0.95, 1.12}) {
            Trial trial(step_of(height), setting);
            trial.run(0.3, toward(0));
            trial.run(1.5, toward(0, {Button::jump}));
            EXPECT_NEAR(trial.now().position.y, height < 1 ? height : 0, 0.001) << setting.describe();
        }
    }
}

} // namespace
} // namespace gambol::test::steps_test
