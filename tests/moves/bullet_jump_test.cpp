#include "moves/ninja.hpp"

#include <gambol/math/rotation.hpp>

namespace gambol::test::bullet_jump_test {
namespace {

Input bullet(float yaw, float pitch) {
    return holding({Button::crouch, Button::jump}, {yaw, pitch});
}

DVec3 direction(float yaw, float pitch) {
    return DVec3(look_rotation(yaw, pitch) * Vec3(0, 0, -1));
}

TEST(BulletJump, ALevelOneSkimsOverAKerbAndStopsAtATallerOne) {
    for_each_setting([](const Setting& setting) {
        for (const double height : {0.1, 0.3, 0.48}) {
            Scene scene = Scene().floor();
            scene.box_between({-10, 0, -2}, {10, height, -40});
            Trial trial(scene, setting, {}, ninja());
            trial.run(0.6, holding({Button::crouch, Button::jump}));
            if (height < 0.35) {
                EXPECT_NEAR(trial.now().position.z, -12, 0.24) << height;
            } else {
                EXPECT_GT(trial.now().position.z, -2);
                EXPECT_LT(glm::length(trial.now().velocity), 0.5);
            }
        }
    });
}

TEST(BulletJump, GoesTwelveMetresInSixTenthsThenFallsWithItsSpeed) {
    for_each_setting([](const Setting& setting) {
        for (const float pitch : {-90.0F, -35.0F, 0.0F, 20.0F, 90.0F}) {
            Trial trial = aloft(setting, {7, -25, 3});
            const Samples flight = trial.run(1, bullet(50, pitch));
            EXPECT_NEAR(time_in(flight, moves::bullet_jump, setting), 0.6, one_tick(setting));
            const DVec3 expected = direction(50, pitch) * 20.0 - DVec3(0, 11.5 * 0.4 * 0.4, 0);
            EXPECT_LT(glm::distance(trial.now().position, expected), 0.005) << pitch;
        }
    });
}

TEST(BulletJump, FromTheGroundMirrorsADownwardViewAndRunsALevelOneInFull) {
    for_each_setting([](const Setting& setting) {
        for (const float pitch : {-90.0F, -30.0F, -0.1F, 0.0F, 30.0F}) {
            Trial trial = on_floor(setting);
            const Samples flight = trial.run(0.55, bullet(-120, pitch));
            const DVec3 at_end = trial.now().position * (0.6 / trial.now().time);
            EXPECT_NEAR(glm::length(at_end), 12, 0.005) << pitch;
            EXPECT_LT(glm::distance(at_end, direction(-120, std::abs(pitch)) * 12.0), 0.12) << pitch;
            EXPECT_NEAR(time_in(flight, moves::bullet_jump, setting) +
                            time_in(trial.run(0.2), moves::bullet_jump, setting),
                        0.6, one_tick(setting));
        }
    });
}

TEST(BulletJump, RunsInFullUpASlopeThatTheViewPointsInto) {
    for_each_setting([](const Setting& setting) {
        Scene scene;
        const DVec3 middle = scene.ramp({0, 0, 0}, 25, 60) / 2.0;
        Trial trial(scene, setting, {.position = middle + DVec3(0, 0.1, 0)}, ninja());
        trial.run(0.3);
        EXPECT_NEAR(time_in(trial.run(1, bullet(0, 0)), moves::bullet_jump, setting), 0.6, one_tick(setting));
    });
}

TEST(BulletJump, StartsCrouchingSlidingRollingOrInTheAir) {
    for_each_setting([](const Setting& setting) {
        for (const auto& [from, held] : {std::pair{moves::crouch, Buttons{Button::crouch}},
                                         {moves::slide, {Button::crouch}},
                                         {moves::dodge, {Button::dodge}},
                                         {moves::air, {Button::jump}}}) {
            Trial trial = on_floor(setting);
            trial.run(from == moves::slide ? 0.1 : 0, toward(0));
            trial.run(0.2, toward(0, held));
            ASSERT_EQ(trial.tick(toward(0, held - Buttons{Button::jump})).state.move, from.id);
            EXPECT_LT(glm::distance(trial.tick(bullet(90, 30)).step * setting.rate, direction(90, 30) * 20.0), 0.01);
        }
    });
}

TEST(BulletJump, EndsOnAimingJumpingLandingOrAWall) {
    for_each_setting([](const Setting& setting) {
        for (const Button button : {Button::aim, Button::jump}) {
            Trial trial = on_floor(setting);
            trial.run(0.2, bullet(0, 60));
            trial.tick();
            const Sample ended = trial.tick(holding({button}));
            EXPECT_EQ(ended.state.move, moves::air.id);
            EXPECT_LT(ended.step.y * setting.rate, 17);
            EXPECT_NEAR(trial.speed(ended), 10, 0.01);
        }
        Trial diving = on_floor(setting, {.position = {0, 2, 0}});
        const Sample landed = run_through(diving, moves::bullet_jump, bullet(0, -30)).back();
        EXPECT_TRUE(landed.grounded());
        EXPECT_NEAR(landed.time, 0.2, one_tick(setting));

        Scene scene;
        scene.box_between({-5, -5, -2.5}, {5, 5, -3});
        Trial blocked(scene, setting, {}, ninja());
        EXPECT_NEAR(run_through(blocked, moves::bullet_jump, bullet(0, 0)).back().time, 0.1, 2 * one_tick(setting));
    });
}

TEST(BulletJump, WorksOnceBetweenLandingsAndSpendsTheDoubleJumpFromTheAir) {
    for_each_setting([](const Setting& setting) {
        for (const bool always : {false, true}) {
            for (const double height : {0.0, 1.0}) {
                Trial trial = on_floor(setting, {.position = {0, height, 0}},
                                       tuned({{"bullet_jump.always_spends_air_jump", always}}, ninja()));
                trial.run(1.2, bullet(0, 45));
                trial.tick(holding({Button::crouch}));
                const Sample second = trial.tick(bullet(0, 90));
                EXPECT_NE(second.state.move, moves::bullet_jump.id);
                EXPECT_EQ(second.step.y * setting.rate > 9, height == 0 && !always);
                EXPECT_NEAR(trial.speed(second), 14.142, 0.01);
                run_to_ground(trial, holding({Button::crouch}));
                EXPECT_NEAR(trial.tick(bullet(0, 90)).step.y * setting.rate, 20, 0.01);
            }
        }
    });
}

} // namespace
} // namespace gambol::test::bullet_jump_test
