#include "camera/rig.hpp"
#include "moves/random_player.hpp"

namespace gambol::test::easing_test {
namespace {

constexpr double pull_speed = 12;

void for_each_boom(const std::function<void(CameraKind, const Setting&)>& check) {
    for (const CameraKind kind : {CameraKind::orbit, CameraKind::shoulder, CameraKind::follow}) {
        for (const Setting& setting : settings({20, 60, 240})) {
            SCOPED_TRACE(std::string(camera_kind_names[static_cast<std::size_t>(kind)]) + ", " + setting.describe());
            check(kind, setting);
        }
    }
}

/// What a stretch of frames was like.
struct Take {
    double fastest = 0;   ///< m/s of the eye relative to the feet, less what the view's turning explains.
    double shortest = 99; ///< From the eye to the feet.
    double hidden = 0;    ///< Seconds with something between the eye and the head.
    double clearance = 99;
};

/// From the near plane's corners and the eye to the scene's boxes; negative inside one.
double clearance(const Rig& rig, const Scene& scene) {
    const auto [a, b, c, d] = rig.now.corners(16.0F / 9);
    double least = 99;
    for (std::size_t index = 0; index < scene.bodies.size(); ++index) {
        const LevelBody& body = scene.bodies[index];
        const app::BodyPose pose = body.moves() ? rig.trial.pose(index) : app::BodyPose{body.position, body.rotation};
        for (const DVec3& point : {a, b, c, d, rig.now.eye}) {
            const DVec3 local = (point - pose.position) * DQuat(pose.rotation);
            const DVec3 outside = glm::abs(local) - DVec3(std::get<BoxShape>(body.shape).size) / 2.0;
            least = std::min(least, std::max({outside.x, outside.y, outside.z}));
        }
    }
    return least;
}

Take film(Rig& rig, const Scene& scene, const Setting& setting, double seconds,
          const std::function<Input(double)>& input_at) {
    Take take;
    for (int tick = 0; tick < seconds * setting.rate; ++tick) {
        const Shot last = rig.now;
        rig.camera.hold_look();
        const Shot shot = rig.tick(input_at(tick / setting.rate));
        const double swing =
            degrees_between(last.rotation, shot.rotation) * radians_per_degree * glm::length(last.offset());
        take.fastest = std::max(take.fastest, (glm::distance(shot.offset(), last.offset()) - swing) * setting.rate);
        take.shortest = std::min(take.shortest, glm::length(shot.offset()));
        take.clearance = std::min(take.clearance, clearance(rig, scene));
        const State& state = rig.trial.state;
        const DVec3 head = state.position + DVec3(state.up * (state.height - 0.28F));
        take.hidden += rig.trial.stage.world().cast_ray({state.tick}, head, Vec3(shot.view.position - head))
                           ? 1 / setting.rate
                           : 0;
    }
    return take;
}

Take film(CameraKind kind, const Scene& scene, const Setting& setting, double seconds, const Input& input,
          const Profile& profile = basic()) {
    Rig rig(kind, scene, setting, profile, {.look = input.look});
    return film(rig, scene, setting, seconds, [&](double) { return input; });
}

/// To +X, with the camera at +Z.
constexpr Input strafing{.move = {1, 0}, .look = {0, -10}};

TEST(CameraEasing, ThinThingsPassInFrontOfTheView) {
    for_each_boom([](CameraKind kind, const Setting& setting) {
        Rig open(kind, Scene().floor(), setting, basic(), {.look = strafing.look});
        std::vector<Shot> expected(std::lround(2 * setting.rate));
        std::ranges::generate(expected, [&] { return open.camera.hold_look(), open.tick(strafing); });
        for (const float width : {0.002F, 0.02F, 0.1F}) {
            // Poles at every depth, the eye's own too, some of them leaning, and a wire along the boom.
            Scene scene = Scene().floor();
            for (int index = 0; index < 6; ++index) {
                scene.box({2 + 1.3 * index, 3, 0.8 + 0.66 * index}, {width, 8, width},
                          turn_about({0, 0, 1}, index % 3 == 0 ? 15.0F : 0.0F));
            }
            scene.box({1.4, 2, 4}, {width, width, 6});
            Rig rig(kind, scene, setting, basic(), {.look = strafing.look});
            for (const Shot& wanted : expected) {
                rig.camera.hold_look();
                ASSERT_LT(glm::distance(rig.tick(strafing).eye, wanted.eye), 0.06 + 1.5 * width)
                    << width << " at " << wanted.feet.x;
                ASSERT_GT(clearance(rig, scene), 0) << width << " at " << wanted.feet.x;
            }
        }
    });
}

TEST(CameraEasing, AThinThingHidesNoWallBehindIt) {
    for_each_boom([](CameraKind kind, const Setting& setting) {
        for (const double gap : {0.05, 0.3, 0.5, 1.0}) {
            Scene scene = Scene().floor();
            scene.box_between({-50, 0, 2 + gap}, {50, 9, 2.02 + gap});
            for (int index = 0; index < 8; ++index) {
                scene.box({0.7 * index, 3, 2}, {0.02F, 6, 0.02F});
            }
            Rig rig(kind, scene, setting, basic(), {.look = strafing.look});
            for (const Shot& shot : rig.run(1.2, strafing)) {
                ASSERT_LT(shot.eye.z, 2 + gap - 0.04) << gap;
            }
        }
    });
}

TEST(CameraEasing, IsInBeforeAPillarOrAWallComesBetween) {
    for_each_boom([](CameraKind kind, const Setting& setting) {
        for (const float width : {0.5F, 1.0F, 30.0F}) {
            Scene scene = Scene().floor();
            scene.box_between({7, 0, 1.2}, {7 + width, 9, 1.8});
            const Take take = film(kind, scene, setting, 2.2, strafing);
            EXPECT_LT(take.fastest, pull_speed) << width;
            EXPECT_LT(take.shortest, 3) << width;
            EXPECT_LE(take.hidden, 0.05) << width;
            EXPECT_GT(take.clearance, 0) << width;
        }
    });
}

TEST(CameraEasing, FollowsThroughADoorwayAtAnyAngle) {
    for_each_boom([](CameraKind kind, const Setting& setting) {
        Scene scene = Scene().floor();
        scene.box_between({-30, 0, -6.2}, {-0.5, 9, -6});
        scene.box_between({0.5, 0, -6.2}, {30, 9, -6});
        scene.box_between({-0.5, 2.1, -6.2}, {0.5, 9, -6});
        for (const Look look : {Look{0, -30}, {40, -10}, {-70, -20}}) {
            const auto angle = static_cast<float>(look.yaw * radians_per_degree);
            const Take take = film(kind, scene, setting, 3, {.move = {std::sin(angle), std::cos(angle)}, .look = look});
            EXPECT_LT(take.fastest, pull_speed + 5) << look.yaw;
            EXPECT_LT(take.hidden, 0.3) << look.yaw;
            EXPECT_GT(take.clearance, 0) << look.yaw;
        }
    });
}

TEST(CameraEasing, ForeseesATurnAndAMovingBody) {
    for_each_boom([](CameraKind kind, const Setting& setting) {
        Scene fixed = Scene().floor();
        fixed.box_between({1.5, 0, -1}, {2.5, 9, 0.3});
        Rig rig(kind, fixed, setting, basic(), {.look = {-30, -10}});
        const Take turning = film(rig, fixed, setting, 2, [](double time) {
            return Input{.look = {static_cast<float>(-30 + 90 * time), -10}};
        });
        Scene moving = Scene().floor();
        moving.box_between({-9, 0.1, 1.5}, {-6, 9, 2}).velocity = {5, 0, 0};
        for (const Take& take : {turning, film(kind, moving, setting, 2, {.look = {0, -10}})}) {
            EXPECT_LT(take.fastest, pull_speed);
            EXPECT_LT(take.shortest, 3);
            EXPECT_LE(take.hidden, 0.05);
            EXPECT_GT(take.clearance, 0);
        }
    });
}

TEST(CameraEasing, GoesRoundWhatItDidNotForesee) {
    const Profile blind = tuned({{"camera.look_ahead", 0.0}}, basic());
    for_each_boom([&](CameraKind kind, const Setting& setting) {
        for (const float speed : {0.0F, -3.0F}) {
            Scene scene = Scene().floor();
            scene.box_between({4, 0.1, 1.2}, {40, 9, 1.8}).velocity = {speed, 0, 0};
            const Take take = film(kind, scene, setting, 2, strafing, blind);
            // It makes up the character's 5 m/s in a direction of its own.
            EXPECT_LT(take.fastest, pull_speed + 2 * 5) << speed;
            EXPECT_LT(take.shortest, 3) << speed;
            EXPECT_LT(take.hidden, 0.4) << speed;
            EXPECT_GT(take.clearance, 0) << speed;
        }
    });
}

TEST(CameraEasing, NeverEntersAThicketOfThinThickAndMovingThings) {
    std::mt19937 random(5);
    const auto from = [&](float least, float most) {
        return least + (most - least) * static_cast<float>(random() % 1000) / 1000;
    };
    Scene scene = Scene().floor(30);
    for (const double side : {-1.0, 1.0}) {
        scene.box_between({side * 7, 0, -9}, {side * 7.02, 30, 9});
        scene.box_between({-9, 0, side * 7}, {9, 30, side * 7.02});
        // Above the character's reach, where only the camera goes.
        scene.box({0, 4.5, side * 3}, {1, 0.6F, 2}).swing = {{6, 0, 0}, 3};
    }
    for (int index = 0; index < 60; ++index) {
        const float width = std::array{0.01F, 0.05F, 0.12F, 0.3F, 0.8F}[index % 5];
        const float angle = from(0, 360);
        const DVec3 center(look_rotation(angle) * Vec3(0, from(0, 3), from(2.5F, 7)));
        scene.box(center, {width, 3, index % 7 == 0 ? 1 : width},
                  look_rotation(from(0, 360), index % 2 == 0 ? 0 : from(0, 90)));
    }
    unsigned seed = 0;
    for_each_boom([&](CameraKind kind, const Setting& setting) {
        Rig rig(kind, scene, setting);
        RandomPlayer player(++seed);
        for (int tick = 0; tick < 600; ++tick) {
            rig.tick(player.next());
            ASSERT_GT(clearance(rig, scene), 0) << tick;
        }
    });
}

TEST(CameraEasing, LeavesTheBoomAloneBesideAWallAndOnATrain) {
    for (const Setting& setting : settings({20, 240})) {
        Scene corridor = Scene().floor();
        corridor.box_between({0.4, 0, -50}, {1, 9, 50});
        corridor.box_between({-9, 0, -9}, {9, 9, -8});
        EXPECT_LT(film(CameraKind::orbit, corridor, setting, 3, toward(0)).fastest, 0.01);

        Scene train;
        train.box_between({-9, -1, -9}, {9, 0, 9}).velocity = {10, 0, 0};
        train.box_between({2, 0, 1}, {9, 9, 2}).velocity = {10, 0, 0};
        Rig rig(CameraKind::orbit, train, setting);
        EXPECT_NEAR(rig.run(2).back().offset().z, 4, 0.001);
    }
}

TEST(FirstPersonEye, StaysInTheHeadOfABodyOnLimbsWithARockBetweenItsLegs) {
    const Profile climber = load_profile("climber");
    for (const Setting& setting : settings({60})) {
        for (const double top : {0.5, 0.7, 0.8, 0.9, 1.0}) {
            // The state is only drawn, so that the rock can be anywhere below the hull.
            Scene scene = Scene().floor();
            scene.box_between({-0.02, top - 0.02, -3.02}, {0.02, top, -2.98});
            Rig rig(CameraKind::first_person, scene, setting, climber);
            const double eye = rig.run(0.5).back().offset().y;
            State state = rig.trial.state;
            state.position += DVec3(rig.trial.to_world({0, 0, -3}));
            rig.camera.cut();
            EXPECT_NEAR(rig.draw(state, {}, 0).offset().y, eye, 1e-4) << top;
        }
    }
}

TEST(FirstPersonEye, DucksBeforeALintelAndRisesGentlyAfterIt) {
    const Profile slow = tuned({{"camera.stance_time", 2.0}}, basic());
    for (const Setting& setting : settings({20, 60, 240})) {
        for (const double distance : {0.8, 1.2}) {
            Scene scene = Scene().floor();
            scene.box_between({-5, 1.01, -distance - 0.1}, {5, 9, -distance});
            Rig rig(CameraKind::first_person, scene, setting, slow);
            const Take take = film(rig, scene, setting, 1.5, [](double) { return toward(0, {Button::crouch}); });
            EXPECT_LT(take.fastest, 4) << distance << ", " << setting.describe();
            EXPECT_GT(take.clearance, 0);
            EXPECT_LT(rig.now.feet.z, -3);
        }
    }
}

} // namespace
} // namespace gambol::test::easing_test
