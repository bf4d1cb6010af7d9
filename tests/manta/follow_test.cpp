#include "manta/film.hpp"

#include <gambol/camera/feedback.hpp>
#include <gambol/io/profile_file.hpp>

namespace gambol::test::follow_test {
namespace {

Profile basic_with_follow(double walk_speed) {
    return tuned({{"camera.kind", std::string("follow")},
                  {"ground.walk_speed", walk_speed},
                  {"ground.start_time", 0.0},
                  {"ground.stop_time", 0.0},
                  {"follow.extra_distance", Curve{{0, 0}}}},
                 load_profile("basic"));
}

/// How far the camera has fallen behind its first place beside the character.
double lag(const Film& film, double time) {
    return glm::distance(film.at(time).eye - film.at(time).feet, film.at(0).eye - film.at(0).feet);
}

TEST(Follow, RestsInItsDeadZoneThenFollowsElasticallyUpToTwoMetresBehind) {
    in_every_setting([](const Setting& setting) {
        const Film slow(plain(), setting, {9, {steer(0, ahead), steer(8, {0, 0})}, {}, basic_with_follow(1)});
        EXPECT_LT(glm::distance(slow.at(0.7).eye, slow.at(0).eye), 1e-4);
        EXPECT_NEAR(lag(slow, 8), 0.75 + 1 / 1.5, 0.002);
        EXPECT_NEAR(lag(slow, 9), 0.75 + std::exp(-1.5) / 1.5, 0.002);
        const Film fast(plain(), setting, {2, {steer(0, ahead)}, {}, basic_with_follow(40)});
        for (const Row& row : fast.between(0.2, 2)) {
            ASSERT_NEAR(lag(fast, row.time), 2, 0.002);
        }
    });
}

TEST(Follow, KeepsAStandingLeapAndDiveInThePicture) {
    in_every_setting([](const Setting& setting) {
        const Film film(plain(), setting, {5, {hold(0, {Button::jump}), hold(2, {Button::dive})}});
        for (const Row& row : film.rows) {
            for (const float level : {0.0F, row.state.height}) {
                const Quat& turn = row.view.rotation;
                const Vec3 seen = Quat(turn.w, -turn.x, -turn.y, -turn.z) *
                                  (Vec3(row.state.position - row.view.position) + row.state.up * level);
                ASSERT_LT(std::abs(seen.y / seen.z), 0.8 * 9 / 16 * std::tan(glm::radians(row.view.fov / 2)))
                    << row.time;
            }
        }
    });
}

TEST(Follow, SwingsAtRateOneBehindAGentleTurnAndKeepsUpWithAFullCarve) {
    in_every_setting([](const Setting& setting) {
        const Spawn askew{.velocity = look_rotation(15) * Vec3(0, 0, -22)};
        EXPECT_NEAR(Film(plain(), setting, {1, {}, askew}).at(1).view.yaw, 15 * (1 - std::exp(-1)), 0.02);
        const Film carve(plain(), setting, {12, {steer(0, {1, 0}), hold(6, {Button::sprint})}, cruising});
        for (const Row& row : carve.rows) {
            ASSERT_LT(std::abs(wrap_degrees(row.heading() - row.view.yaw)), 35);
        }
    });
}

TEST(Follow, DoesNotSwingInTheAirOrWhenTheDirectionsDisagree) {
    in_every_setting([](const Setting& setting) {
        const auto swing = [&](const Scene& scene, float yaw) {
            const Spawn start{.velocity = look_rotation(yaw) * Vec3(0, 0, -14)};
            return Film(scene, setting, {1, {}, start}).at(1).view.yaw;
        };
        EXPECT_GT(swing(plain(), 45), 20);
        EXPECT_NEAR(swing(plain(), 46), 0, 0.01);
        EXPECT_NEAR(swing({}, 20), 0, 0.01);
        for (const Vec2& back : {Vec2(0, -1), Vec2(1, -1)}) {
            const Film film(plain(), setting, {6, {steer(0, back)}, cruising});
            EXPECT_GT(film.at(6).velocity.z, 9);
            EXPECT_NEAR(film.at(6).view.yaw, 0, 0.01);
        }
    });
}

TEST(Follow, PitchFollowsTheSlopeSlowlyAndWithinItsLimit) {
    in_every_setting([](const Setting& setting) {
        for (const float slope : {25.0F, -25.0F}) {
            Scene scene;
            scene.box_between({-20, -1, 20}, {20, 0, -14});
            scene.ramp({0, 0, -14}, slope, 200);
            const Film film(scene, setting, {10, {steer(0, ahead)}, cruising});
            EXPECT_NEAR(film.at(0.9).view.pitch, -15, 0.01);
            EXPECT_LT(std::abs(film.at(1.5).view.pitch + 15), 8);
            EXPECT_NEAR(film.at(10).view.pitch, -15 + slope, 0.2);
        }
        EXPECT_NEAR(Film(hillside(-52), setting, {9, {}, resting_on(52)}).at(9).view.pitch, -60, 0.1);
    });
}

TEST(Follow, RisesWhenTheCharacterComesDownhillTowardIt) {
    in_every_setting([](const Setting& setting) {
        const Script script{6, {steer(0, {0, -1})}, resting_on(20)};
        Script without = script;
        without.profile = tuned({{"follow.approach_pitch", 0.0}, {"follow.approach_lift", 0.0}}, manta());
        const Film film(hillside(20), setting, script);
        const Film control(hillside(20), setting, without);
        EXPECT_NEAR(film.at(6).view.pitch - control.at(6).view.pitch, 5, 0.2);
        EXPECT_GT(film.at(6).eye.y, control.at(6).eye.y + 0.3);
    });
}

TEST(Follow, NeverEntersTheGroundAndRidesOverItWithoutJumping) {
    Scene scene;
    const auto dunes = [](float x, float z) { return 4 * std::sin(z / 7) + 2 * std::sin(x / 5); };
    scene.terrain(160, 1, dunes);
    in_every_setting([&](const Setting& setting) {
        const Film film(scene, setting,
                        {14,
                         {steer(0, ahead), steer(3, {1, 0}), steer(7, {0, -1}), {.at = 11, .pitch = 25}},
                         {.position = {0, 0.2, 0}}});
        for (std::size_t i = 1; i < film.rows.size(); ++i) {
            const Row& row = film.rows[i];
            ASSERT_GT(row.eye.y - dunes(static_cast<float>(row.eye.x), static_cast<float>(row.eye.z)), 0.2);
            if (row.time < 11) {
                ASSERT_LT(glm::distance(row.eye, film.rows[i - 1].eye) * setting.rate, 25) << row.time;
            }
        }
    });
}

TEST(Follow, RidesOverAnObstacleThatTheCharacterBurrowsUnder) {
    in_every_setting([](Setting setting) {
        setting.as_mesh = false;
        Scene scene = plain();
        scene.box({0, 1.5, -25}, {60, 3, 4}).surface.flags = Surface::burrow;
        const Film film(scene, setting, {4, {steer(0, ahead), hold(0, {Button::dive}), hold(1.7, {})}, cruising});
        for (const Row& row : film.rows) {
            ASSERT_TRUE(std::abs(row.eye.z + 25) > 2.2 || row.eye.y > 3.2) << row.time;
            ASSERT_GT(glm::distance(row.eye, row.feet), 2.8) << row.time << ": nothing pulls it in";
        }
    });
}

TEST(Follow, SpeedLengthensTheArmAndWidensTheView) {
    const Profile profile = tuned({{"follow.max_lag", 0.0}, {"cruise.build", Curve{{0, 1000}}}}, manta());
    in_every_setting([&](const Setting& setting) {
        const Film film(plain(), setting, {7, {steer(0, ahead), hold(0, {Button::sprint})}, {}, profile});
        const auto arm = [&](double time) {
            return glm::distance(film.at(time).eye, film.at(time).feet + DVec3(0, 0.72, 0));
        };
        EXPECT_NEAR(arm(0), 2.8, 0.001);
        EXPECT_EQ(film.at(0).view.fov, 80);
        EXPECT_NEAR(film.at(1).view.fov, 100 - 20 * std::exp(-1.5), 0.1);
        EXPECT_NEAR(arm(7), 3.3, 0.001);
        EXPECT_NEAR(film.at(7).view.fov, 100, 0.01);
    });
}

TEST(Follow, ManualLookTakesOverAtOnceAndEasesBackAfterTwoSeconds) {
    in_every_setting([](const Setting& setting) {
        for (const auto& [asked, pitch] : {std::pair{80.0F, 25.0F}, {-80.0F, -45.0F}, {10.0F, 10.0F}}) {
            const Film film(plain(), setting, {5, {{.at = 1, .yaw = 100, .pitch = asked}}});
            for (const Row& row : film.between(1 + 1 / setting.rate, 3)) {
                ASSERT_NEAR(row.view.yaw, 100, 0.001);
                ASSERT_NEAR(row.view.pitch, pitch, 0.001);
            }
            const double eased = 4 + 1 / setting.rate;
            EXPECT_NEAR(film.at(eased).view.yaw, 100 / std::exp(1), 0.05);
            EXPECT_NEAR(film.at(eased).view.pitch, -15 + (pitch + 15) / std::exp(1), 0.05);
        }
        const Film pinned(plain(), setting, {2, {{.move = Vec2(1, 1), .yaw = 0}}, cruising});
        EXPECT_NEAR(pinned.at(2).view.yaw, 0, 0.001);
    });
}

TEST(Follow, DoesNotJitterOnUnevenFrames) {
    const app::Stage stage(plain().level({}));
    const Profile profile = basic_with_follow(1);
    Camera camera(profile);
    State state = spawn(profile, stage.world(), {.velocity = {0, 0, -1}});
    for (int frame = 0; frame < 800; ++frame) {
        const float dt = frame % 3 == 0 ? 1.0F / 24 : 1.0F / 144;
        state.position.z -= dt;
        const View view = camera.update(stage.world(), state, camera.look(), dt);
        if (frame > 500) {
            ASSERT_NEAR(view.position.z - state.position.z, 4 * std::cos(15 * radians_per_degree) + 0.75 + 1 / 1.5,
                        0.001);
        }
    }
}

TEST(Blend, EveryChangeOfCameraIsSmoothAndEndsAtTheNewOne) {
    constexpr float dt = 1.0F / 120;
    const app::Stage stage(plain().level({}));
    const State state = spawn(manta(), stage.world(), cruising);
    for (unsigned pair = 0; pair < camera_kind_names.size() * camera_kind_names.size(); ++pair) {
        SCOPED_TRACE(pair);
        const auto to = static_cast<CameraKind>(pair % camera_kind_names.size());
        Camera camera(manta());
        camera.set_kind(static_cast<CameraKind>(pair / camera_kind_names.size()));
        View last = camera.update(stage.world(), state, {30, -15}, dt);
        for (int frame = 0; frame < 150; ++frame) {
            // It changes its mind on the way.
            camera.set_kind(frame >= 20 && frame < 40 ? CameraKind::first_person : to);
            camera.hold_look();
            const View view = camera.update(stage.world(), state, camera.look(), dt);
            ASSERT_LT(glm::distance(view.position, last.position), 0.11);
            ASSERT_NEAR(view.fov, last.fov, 0.7);
            ASSERT_NEAR(view.body_opacity, last.body_opacity, 0.35);
            last = view;
        }
        Camera fresh(manta());
        fresh.set_kind(to);
        const View expected = fresh.update(stage.world(), state, {30, -15}, dt);
        EXPECT_LT(glm::distance(last.position, expected.position), 0.001);
        EXPECT_NEAR(last.fov, expected.fov, 0.001);
    }
}

struct Felt {
    std::vector<float> rumble;
    std::vector<float> shake; ///< Degrees of pitch.
    std::vector<std::string> sounds;
};

Felt feel(const Film& film, const Profile& profile) {
    Felt felt;
    Feedback feedback;
    for (const Row& row : film.rows) {
        for (const SoundCue& cue : feedback.play(profile, row.output)) {
            felt.sounds.emplace_back(cue.sound);
        }
        feedback.update(profile, row.state, static_cast<float>(film.rows[1].time));
        const View shaken = feedback.shaken(row.view);
        EXPECT_EQ(shaken.position, row.view.position);
        const float drawn_pitch = glm::dot(shaken.rotation * Vec3(0, 0, -1), row.state.up);
        EXPECT_NEAR(drawn_pitch, std::sin(shaken.pitch * radians_per_degree), 1e-5);
        felt.rumble.push_back(feedback.rumble());
        felt.shake.push_back(std::abs(shaken.pitch - row.view.pitch));
    }
    return felt;
}

TEST(Feedback, EnteringAndLeavingTheSandEachRumbleShakeAndSound) {
    in_every_setting([](const Setting& setting) {
        const Film film(plain(), setting, {4, {hold(1, {Button::dive}), hold(3, {})}});
        const auto row = [&](double time) { return std::lround(time * setting.rate); };
        const Felt felt = feel(film, manta());
        EXPECT_NEAR(static_cast<double>(std::ranges::count(felt.rumble, 0.1F)), 0.2 * setting.rate, 1);
        EXPECT_NEAR(static_cast<double>(std::ranges::count(felt.rumble, 0.25F)), 0.3 * setting.rate, 1);
        EXPECT_EQ(felt.rumble[row(1) + 1], 0.1F);
        EXPECT_EQ(felt.rumble[row(2)], 0);
        EXPECT_EQ(felt.rumble[row(3) + 1], 0.25F);
        const auto most_shake = [&](double from, double to) {
            return *std::max_element(felt.shake.begin() + row(from), felt.shake.begin() + row(to));
        };
        EXPECT_GT(most_shake(1, 1.3), 0.2);
        EXPECT_EQ(most_shake(1.3, 3), 0);
        EXPECT_GT(most_shake(3, 3.4), most_shake(1, 1.3));
        EXPECT_EQ(felt.sounds, (std::vector<std::string>{"sink", "spray"}));

        Profile humming = tuned({{"camera.shake", 0.0}}, manta());
        ASSERT_TRUE(humming.table(feedback_table)->row("burrow").set("move_rumble", Curve{{0, 0}, {2, 0.08F}}).ok());
        const Felt hum = feel(film, humming);
        EXPECT_NEAR(hum.rumble[row(2)], 0.04, 0.001);
        EXPECT_EQ(hum.rumble[row(4)], 0);
        EXPECT_EQ(std::ranges::max(hum.shake), 0);
    });
}

TEST(Feedback, WorksForAnyProfileAndScalesByTheEventsValue) {
    Profile profile = load_profile("basic");
    Tuning& land = profile.table(feedback_table)->row("land");
    ASSERT_TRUE(land.set("rumble", 0.5).ok() && land.set("strength", Curve{{0, 0}, {20, 1}}).ok());
    const Film film(plain(), {}, {1, {}, {.position = {0, 2.5, 0}}, profile});
    EXPECT_NEAR(std::ranges::max(feel(film, profile).rumble), 0.25, 0.005);
    EXPECT_EQ(std::ranges::max(feel(film, Profile()).rumble), 0);
}

} // namespace
} // namespace gambol::test::follow_test
