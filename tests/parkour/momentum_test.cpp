#include "parkour/parkour.hpp"

namespace gambol::test::momentum_test {
namespace {

const Profile& arena() {
    static const Profile profile = load_profile("arena");
    return profile;
}

/// A bank of `degrees` that rises toward +X and runs along -Z, in pieces, with a foot resting on it at the origin.
Scene bank(float degrees) {
    Scene scene;
    const Quat lean = turn_about({0, 0, 1}, degrees);
    for (int i = 0; i < 12; ++i) {
        scene.box(DVec3(lean * Vec3(0, -0.801F, 0)) + DVec3(0, 0.3, -8.0 * i), {60, 1, 8}, lean);
    }
    return scene;
}

/// Presses jump in the tick after each landing.
Samples hop(Trial& trial, double seconds, Input input) {
    return trial.run(seconds, [&](double) {
        input.pressed = trial.state.grounded() ? Buttons{Button::jump} : Buttons{};
        return input;
    });
}

TEST(Pilot, WalksSprintsAndJumps) {
    for_each_setting([](const Setting& setting) {
        Trial trial = on_floor(setting, {}, pilot());
        EXPECT_NEAR(trial.speed(trial.run(0.5, toward(0)).back()), 4.4, 0.001);
        EXPECT_NEAR(trial.speed(trial.run(0.5, toward(0, {Button::sprint})).back()), 6.6, 0.001);
        const Samples jump = trial.run(1, holding({Button::jump}));
        EXPECT_NEAR(heights(jump).max, 1.5, 0.005);
        EXPECT_NEAR(acceleration(jump[1], jump[2], setting).y, -15.2, 0.1);
    });
}

TEST(DoubleJump, IsAJetForThePilotAndSetForTheRunner) {
    for_each_setting([](const Setting& setting) {
        const auto jump_at = [&](float rising, const Profile& profile) {
            return aloft(setting, {0, rising, 0}, profile).run(1, holding({Button::jump}));
        };
        for (const float rising : {-12.0F, 0.0F, 3.0F}) {
            EXPECT_NEAR(heights(jump_at(rising, runner())).max, 1.105, 0.005);
        }
        EXPECT_NEAR(heights(jump_at(0, pilot())).max, 1.5, 0.005);
        EXPECT_NEAR(heights(jump_at(6.7F, pilot())).max, 2.82, 0.01);
        const Samples falling = jump_at(-12, pilot());
        EXPECT_LT(falling.front().velocity.y, -11);
        EXPECT_NEAR(falling.back().velocity.y, -12 + 5.4 - 15.2 * 0.8, 0.01);
    });
}

TEST(Pilot, SlidesWithACappedBoostEveryTwoSeconds) {
    for_each_setting([](const Setting& setting) {
        const auto slide_from = [&](Trial& trial, float speed) {
            get_going(trial, {0, 0, -speed});
            return -start_velocity(trial.tick(toward(0, {Button::crouch})), setting, {0, 0, 3.5}).z;
        };
        for (const auto& [speed, boosted] : {std::pair{4.4F, 8.2}, {6.6F, 10.2}, {13.0F, 13.0}}) {
            Trial trial = on_floor(setting, {}, pilot());
            EXPECT_NEAR(slide_from(trial, speed), boosted, 0.01);
            trial.run(1.8);
            EXPECT_NEAR(slide_from(trial, 5), 5, 0.01);
            trial.run(0.2);
            EXPECT_NEAR(slide_from(trial, 5), 8.8, 0.01);
        }
        for (const float slope : {-20.0F, 0.0F, 10.0F}) {
            Scene scene;
            scene.ramp(DVec3(turn_about({1, 0, 0}, slope) * Vec3(0, 0, 2)), slope, 40);
            Trial trial(scene, setting, {.position = {0, 0.03, 0}}, pilot());
            trial.run(0.5, toward(0, {Button::sprint}));
            const double slowing =
                3.5 * std::cos(slope * radians_per_degree) + 15.2 * std::sin(slope * radians_per_degree);
            EXPECT_NEAR(glm::length(trial.run(1, toward(0, {Button::crouch})).back().velocity), 10.2 - slowing, 0.02)
                << slope;
        }
    });
}

TEST(Hops, LoseNoSpeedOnTheLandingTick) {
    for_each_setting([](const Setting& setting) {
        for (const Profile* profile : {&pilot(), &runner(), &arena()}) {
            for (const Buttons held : {Buttons{}, Buttons{Button::crouch}}) {
                Trial trial = on_floor(setting, {.position = {0, 0.5, 0}, .velocity = {0, 0, -15}}, *profile);
                const Samples hops = hop(trial, 3, toward(0, held));
                EXPECT_GT(count_events(hops, events::jump), 2);
                EXPECT_NEAR(hops.back().position.z, -15 * hops.back().time, 0.01) << profile->name;
            }
        }
    });
}

TEST(Hops, ComeFromAPressJustBeforeLandingRatherThanADoubleJump) {
    for_each_setting([](const Setting& setting) {
        for (const double height : {0.03, 0.3, 1.0}) {
            Trial trial = on_floor(setting, {.position = {0, height, 0}, .velocity = {0, -6, -12}}, pilot());
            const Samples way = trial.run(0.13, toward(0, {Button::jump}));
            EXPECT_EQ(count_events(way, events::jump), height < 1 ? 1 : 0);
            EXPECT_EQ(count_events(way, events::double_jump), height < 1 ? 0 : 1);
            EXPECT_NEAR(level_speed(way.back()), 12, 0.01);
        }
    });
}

TEST(Hops, KeepASlidesBoostAndRepeatIfTheProfileSaysSo) {
    for_each_setting([](const Setting& setting) {
        Trial trial = on_floor(setting, {}, pilot());
        trial.run(0.5, toward(0, {Button::sprint}));
        trial.tick(toward(0, {Button::crouch}));
        EXPECT_NEAR(level_speed(hop(trial, 4, toward(0, {Button::crouch})).back()), 10.2, 0.01);
    });
    for (const bool repeats : {false, true}) {
        Trial trial = on_floor({}, {}, tuned({{"jump.repeats", repeats}}, arena()));
        EXPECT_EQ(count_events(trial.run(2, holding({Button::jump})), events::jump), repeats ? 3 : 1);
    }
}

TEST(AirControl, BendsThePathWithoutChangingItsSpeed) {
    for_each_setting([](const Setting& setting) {
        Trial trial = aloft(setting, {0, 0, -14}, pilot());
        const Sample last = trial.run(1, toward(70)).back();
        EXPECT_NEAR(level_speed(last), 14, 0.01);
        EXPECT_NEAR(yaw_of(Vec3(last.velocity)), 70 * (1 - 0.125), 0.2);
    });
}

TEST(AirControl, IsStrongerOnASteepSlopeButHoldsThePilotOnlyAtSpeed) {
    for_each_setting([](const Setting& setting) {
        const auto height_after = [&](const Profile& profile, float speed) {
            const Profile unbending = tuned({{"air.bend_rate", 0.0}}, profile);
            return Trial(bank(60), setting, {.velocity = {0, 0, -speed}}, unbending)
                .run(1, {.move = {1, 0}})
                .back()
                .position.y;
        };
        EXPECT_LT(height_after(tuned({{"air.surf_control", 1.0}}, pilot()), 15), -2);
        EXPECT_GT(height_after(pilot(), 15), 1);
        EXPECT_LT(height_after(pilot(), 0), -2);
        for (const float yaw : {-90.0F, -80.0F, -60.0F}) {
            EXPECT_LT(heights(Trial(bank(52), setting, {}, pilot()).run(2, toward(yaw))).max, 0.05) << yaw;
        }
    });
}

TEST(Materials, ScaleFrictionAndAcceleration) {
    for (const Profile* profile : {&pilot(), &arena()}) {
        const auto start_and_stop = [&](std::string_view material) {
            Scene scene = Scene().floor(400);
            scene.bodies[0].surface.material = name_id(material);
            Trial starting(scene, {}, {}, *profile);
            Trial stopping(scene, {}, {.velocity = {0, 0, -4}}, *profile);
            return std::pair(-starting.run(0.1, toward(0)).back().position.z, -stopping.run(9).back().position.z);
        };
        const auto [start, stop] = start_and_stop("stone");
        EXPECT_LT(start_and_stop("ice").first, start / 5);
        EXPECT_GT(start_and_stop("ice").second, stop * 20);
        EXPECT_LT(start_and_stop("mud").first, start / 2);
        EXPECT_LT(start_and_stop("mud").second, stop / 2);
    }
}

TEST(Arena, GivesTheClassicFiguresAt125Hz) {
    for (const Setting& setting : settings({125})) {
        SCOPED_TRACE(setting.describe());
        Trial trial = on_floor(setting, {}, arena());
        EXPECT_EQ(run_until(trial, toward(0), [&](const Sample& one) { return trial.speed(one) > 8.127; }).size(), 19U);
        const double from = trial.now().position.z;
        EXPECT_EQ(run_until(trial, {}, [&](const Sample& one) { return trial.speed(one) < 1e-4; }).size(), 45U);
        EXPECT_NEAR(from - trial.now().position.z, 1.088, 0.0005);
        const Samples jump = trial.run(1, holding({Button::jump}));
        EXPECT_NEAR(start_velocity(jump[0], setting, {0, -20.32, 0}).y, 6.858, 0.0005);
        EXPECT_NEAR(heights(jump).max, 1.157, 0.0005);

        Trial strafing = aloft(setting, {0, 0, -8.128F}, arena());
        const Samples strafe = strafing.run(1, [&](double) {
            const double best = std::acos(8.128 * (1 - 1 / setting.rate) / level_speed(strafing.now()));
            return toward(yaw_of(Vec3(strafing.now().velocity)) + static_cast<float>(best / radians_per_degree));
        });
        EXPECT_NEAR(level_speed(strafe.back()), 14.06, 0.005);

        for (const double step : {0.457, 0.47}) {
            Scene scene = Scene().floor();
            scene.box_between({-5, 0, -30}, {5, step, -2});
            EXPECT_NEAR(Trial(scene, setting, {}, arena()).run(1, toward(0)).back().position.y, step < 0.46 ? step : 0,
                        0.002);
        }
    }
}

TEST(Arena, SurfsWithACapOnTheWishSpeed) {
    const Profile surfer = tuned({{"air.control_speed", 0.762}, {"air.acceleration", 81.28}}, arena());
    for (const Setting& setting : settings({125})) {
        EXPECT_NEAR(level_speed(aloft(setting, Vec3(0), surfer).run(1, toward(0)).back()), 0.762, 1e-4);
        const Spawn fast{.velocity = {0, 0, -20}};
        const Samples ride = Trial(bank(60), setting, fast, surfer).run(3, {.move = {1, 0}});
        EXPECT_GT(heights(ride).min, -0.01);
        EXPECT_NEAR(ride.back().velocity.z, -20, 0.02);
        EXPECT_EQ(count_airborne(ride), static_cast<int>(ride.size()));
        EXPECT_LT(Trial(bank(60), setting, fast, surfer).run(1).back().position.y, -7);
    }
}

} // namespace
} // namespace gambol::test::momentum_test
