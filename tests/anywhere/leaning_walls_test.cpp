#include "anywhere/everywhere.hpp"

#include <gambol/moves/kit/on_foot.hpp>

namespace gambol::test::leaning_walls_test {
namespace {

/// A wall along Z on the right of the origin, whose top goes back by `lean` degrees, and a floor far below.
Scene wall_leaning(float lean) {
    Scene scene;
    const Quat rotation = turn_about({0, 0, 1}, -lean);
    const double clear = 0.45 + (lean > 0 ? 0 : 1.8 * std::tan(glm::radians(-lean)));
    scene.box(DVec3(clear, 0, 0) + DVec3(rotation * Vec3(0.5F, 0, 0)), {1, 40, 200}, rotation);
    scene.box({0, -60, 0}, {200, 1, 200});
    return scene;
}

TEST(LeaningWalls, ARunHoldsItsHeightAndItsTimeAtAnyLean) {
    for (const char* name : {"runner", "everything"}) {
        const Profile profile = tuned({{"wall.max_lean", 35.0}}, named(name));
        for (const Setting& setting : everywhere()) {
            for (const float lean : {-33.0F, -19.0F, -8.0F, 0.0F, 10.0F, 14.0F, 20.0F, 33.0F}) {
                SCOPED_TRACE(testing::Message() << name << ", lean " << lean << ", " << setting.describe());
                Trial trial(wall_leaning(lean), setting, {.velocity = {0, 0, -9}}, profile);
                const Samples held = trial.run(1.7, toward(-5));
                EXPECT_LT(heights(held).spread(), 0.08);
                EXPECT_NEAR(seconds_in(held, moves::wall_run, setting) +
                                seconds_in(trial.run(1.3, toward(-5)), moves::wall_run, setting),
                            2.05, 2 / setting.rate);
            }
        }
    }
}

TEST(LeaningWalls, ARunUpAWallGoesAsHighAtAnyLean) {
    for (const Setting& setting : everywhere()) {
        const auto top = [&](float lean) {
            Trial trial(wall_leaning(lean), setting, {.velocity = {7, 5, 0}}, named("runner"));
            const Samples samples = trial.run(1, toward(-90));
            EXPECT_EQ(count_events(samples, events::wall_climb), 1) << lean << ", " << setting.describe();
            return heights(samples).max;
        };
        const double upright = top(0);
        for (const float lean : {-19.0F, -8.0F, 8.0F, 19.0F}) {
            EXPECT_NEAR(top(lean), upright, 0.05) << lean << ", " << setting.describe();
        }
    }
}

TEST(LeaningWalls, ARunGoesRoundAnyInsideCornerInItsOwnTime) {
    for (const Setting& setting : everywhere()) {
        for (const float corner : {20.0F, 40.0F, 45.0F, 48.0F, 52.0F, 60.0F, 75.0F, 90.0F, 110.0F}) {
            SCOPED_TRACE(testing::Message() << corner << " degrees, " << setting.describe());
            Scene scene = wall_leaning(0);
            const Quat turn = look_rotation(corner);
            scene.box(DVec3(0.45, 0, -8) + DVec3(turn * Vec3(0.5F, 0, -20)), {1, 40, 40}, turn);
            Trial trial(scene, setting, {.velocity = {0, 0, -9}}, named("runner"));
            trial.run(0.5, toward(0));
            const Samples samples = trial.run(1.2, toward(corner / 2));
            EXPECT_NEAR(seconds_in(samples, moves::wall_run, setting), 1.2, 0.01);
            EXPECT_LT(heights(samples).spread(), 0.02);
            EXPECT_GT(extent(samples, level_speed).min, 4.5);
            EXPECT_LT(seconds_in(trial.run(1, toward(corner)), moves::wall_run, setting), 0.35 + 2 / setting.rate);
        }
    }
}

TEST(LeaningWalls, ARunTakesACornerAtHighTickRatesAndOnALateTurn) {
    for (const double rate : {60, 144, 240}) {
        for (const float corner : {47.0F, 49.0F, 50.0F, 51.0F, 90.0F, 105.0F, 120.0F}) {
            Scene scene = wall_leaning(0);
            const Quat turn = look_rotation(corner);
            scene.box(DVec3(0.45, 0, -8) + DVec3(turn * Vec3(0.5F, 0, -20)), {1, 40, 40}, turn);
            Trial trial(scene, {rate}, {.velocity = {0, 0, -9}}, named("runner"));
            const Samples samples = trial.run(3, [&](double time) { return toward(time < 0.8 ? -3 : corner - 3); });
            EXPECT_NEAR(seconds_in(samples, moves::wall_run, {rate}), 2.05, 2 / rate)
                << corner << " degrees, " << rate << " Hz";
        }
    }
}

TEST(LeaningWalls, SurfingGainsNoHeightThatSpeedHasNotPaidFor) {
    for (const char* name : {"pilot", "surf", "arena", "everything"}) {
        for (const double rate : {20, 60, 144}) {
            for (const float slope : {50.0F, 65.0F}) {
                for (const float yaw : {-90.0F, -60.0F, -25.0F}) {
                    for (const float speed : {0.0F, 14.0F}) {
                        Scene scene;
                        const Quat rotation = turn_about({0, 0, 1}, slope);
                        scene.box(DVec3(0.4, 0, 0) + DVec3(rotation * Vec3(0, -0.5F, 0)), {400, 1, 1000}, rotation);
                        Trial trial(scene, {rate}, {.velocity = {0, 0, -speed}},
                                    tuned({{"wall_run.enabled", false}}, named(name)));
                        const double paid = speed * speed / (2 * trial.profile.tuning[parameters::gravity]);
                        EXPECT_LT(heights(trial.run(15, toward(yaw))).max, paid + 0.3)
                            << name << ", " << rate << " Hz, slope " << slope << ", yaw " << yaw << ", " << speed
                            << " m/s";
                    }
                }
            }
        }
    }
}

} // namespace
} // namespace gambol::test::leaning_walls_test
