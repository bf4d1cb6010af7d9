#include "camera/rig.hpp"

#include <gambol/input/tick_clock.hpp>

#include <limits>
#include <random>

namespace gambol::test::smoothness_test {
namespace {

TEST(CameraJitter, TheOffsetToTheDrawnCharacterHoldsAtUnevenFrameRates) {
    for_each_camera([](CameraKind kind, const Setting& setting) {
        for (const double frame_rate : {24.0, 59.0, 144.0}) {
            // Fast enough for the shoulder camera to trail.
            Rig rig(kind, Scene().floor(400), setting, tuned({{"ground.walk_speed", 18.0}}, basic()));
            TickClock clock({.tick_rate = setting.rate});
            std::mt19937 random(3);
            const Input input{.move = {0.6F, 0.8F}, .look = {30, -10}};
            State previous = rig.trial.state;
            std::optional<DVec3> first;
            double stray = 0;
            while (rig.trial.now().time < 4) {
                const double frame_dt = (0.2 + 1.6 * static_cast<double>(random() % 100) / 100) / frame_rate;
                for (int due = clock.advance(frame_dt); due > 0; --due) {
                    previous = rig.trial.state;
                    rig.trial.tick(input);
                }
                const DVec3 offset =
                    rig.draw(blend(previous, rig.trial.state, clock.alpha()), input.look, frame_dt).offset();
                if (rig.trial.now().time > 2) {
                    first = first.value_or(offset);
                    stray = std::max(stray, glm::distance(offset, *first));
                }
            }
            EXPECT_LT(stray, 0.001) << frame_rate;
        }
    });
}

TEST(CameraSteps, TheViewClimbsStairsAsIfTheyWereARamp) {
    for_each_camera(
        [](CameraKind kind, const Setting& setting) {
            Scene scene = Scene().floor();
            for (int i = 0; i < 40; ++i) {
                scene.box_between({-9, 0, -0.3 * i}, {9, 0.2 * (i + 1), -40});
            }
            for (const float yaw : {0.0F, 180.0F}) {
                Rig rig(kind, scene, setting, tuned({{"camera.distance", 1.0}}, basic()),
                        {.position = yaw == 0 ? DVec3(0, 0, 1) : DVec3(0, 8, -12.5)});
                rig.run(0.8, toward(yaw));
                const std::vector<Shot> shots = rig.run(1.2, toward(yaw));
                const auto wobble = [&](DVec3 Shot::* point) {
                    const auto above_ramp = [&](const Shot& shot) { return (shot.*point).y + (shot.*point).z * 2 / 3; };
                    const auto [low, high] = std::ranges::minmax(shots, {}, above_ramp);
                    return above_ramp(high) - above_ramp(low);
                };
                EXPECT_LT(wobble(&Shot::eye), 0.01) << yaw;
                EXPECT_LT(wobble(&Shot::eye), wobble(&Shot::feet) / 3) << yaw;
            }
        },
        {30, 60, 240});
}

/// The eye's greatest vertical speed.
double fastest_rise(Rig& rig, const Setting& setting, const Input& input) {
    double last = rig.now.eye.y;
    double fastest = 0;
    for (const Shot& shot : rig.run(1.5, input)) {
        fastest = std::max(fastest, std::abs(shot.eye.y - std::exchange(last, shot.eye.y)) * setting.rate);
    }
    return fastest;
}

TEST(CameraSteps, TheViewGlidesOverAStepAndIntoACrouchButNotBehindAJump) {
    for_each_camera([](CameraKind kind, const Setting& setting) {
        Scene scene = Scene().floor();
        scene.box_between({-9, 0, -2}, {9, 0.3, -40});
        Rig rig(kind, scene, setting);
        const double eye = kind == CameraKind::first_person ? 1.8 - 0.18 : 1.8 - 0.28;
        EXPECT_LT(fastest_rise(rig, setting, toward(0, {Button::sprint})), 2.6);
        EXPECT_NEAR(rig.now.eye.y, 0.3 + eye, 0.003);
        EXPECT_LT(fastest_rise(rig, setting, holding({Button::crouch})), 8);
        EXPECT_NEAR(rig.now.offset().y, kind == CameraKind::shoulder ? eye * 0.6 : eye - 0.8, 0.001);
        EXPECT_LT(fastest_rise(rig, setting, {}), 8);
        for (const Shot& shot : rig.run(1, holding({Button::jump}))) {
            EXPECT_NEAR(shot.offset().y, eye, 0.001);
        }
    });
}

TEST(CameraLook, IsNeverDampedOrHeldForATick) {
    for_each_camera([](CameraKind kind, const Setting& setting) {
        Rig rig(kind, Scene().floor(), setting);
        for (const Look look : {Look{170, -20}, {-95, 90}, {3, -90}}) {
            const Shot shot = rig.draw(rig.trial.state, look, 0.001);
            EXPECT_LT(degrees_between(shot.rotation, look_rotation(look.yaw, look.pitch)), 0.001);
            EXPECT_EQ(Vec3(shot.view.yaw, shot.view.pitch, shot.view.roll), Vec3(look.yaw, look.pitch, 0));
        }
    });
}

TEST(CameraLook, TurnsWithATurntable) {
    for_each_camera([](CameraKind kind, const Setting& setting) {
        for (const float spin : {57.3F, -171.9F}) {
            Scene scene;
            scene.box({0, -0.5, 0}, {20, 1, 20}).spin = {0, spin, 0};
            Rig rig(kind, scene, setting, basic(), {.position = {3, 0, 0}});
            const auto on_table = [&] {
                const Quat table = rig.trial.pose(0).rotation;
                const Quat back(table.w, -table.x, -table.y, -table.z);
                return std::pair{back * Vec3(rig.now.eye), back * rig.now.rotation};
            };
            rig.run(1);
            const auto [eye, rotation] = on_table();
            for (int i = 0; i < 20; ++i) {
                rig.run(0.5);
                EXPECT_LT(glm::distance(on_table().first, eye), 0.01);
                EXPECT_LT(degrees_between(on_table().second, rotation), 0.05);
            }
        }
    });
}

TEST(CameraGravity, KeepsLevelRoundAPlanetThroughBothPoles) {
    Scene planet{.gravity_center = DVec3(0, -20, 0)};
    planet.bodies.push_back({.shape = SphereShape{20}, .position = {0, -20, 0}});
    for (const CameraKind kind : camera_kinds) {
        for (const double rate : {30.0, 240.0}) {
            Rig rig(kind, planet, {rate});
            double turned = 0;
            Shot last = rig.now;
            for (const Shot& shot : rig.run(17, toward(0, {Button::sprint}))) {
                ASSERT_EQ(Vec3(shot.view.yaw, shot.view.pitch, shot.view.roll), Vec3(0));
                ASSERT_GT((shot.rotation * Vec3(1, 0, 0)).x, 0.9999F);
                ASSERT_LT(degrees_between(last.rotation, shot.rotation) * rate, 25);
                turned += degrees_between(std::exchange(last, shot).rotation, shot.rotation);
            }
            EXPECT_GT(turned, 360);
        }
    }
}

TEST(CameraGravity, EasesThroughASuddenChangeByTheShortestTurn) {
    for_each_camera([](CameraKind kind, const Setting& setting) {
        for (const auto& [down, degrees] : {std::pair{Vec3(0, 1, 0), 180.0}, {{1, 0, 0}, 90.0}, {{0, -1, 1}, 45.0}}) {
            for (const int frames_a_tick : {1, 3}) {
                const Look look{40, -25};
                Rig rig(kind, Scene(), setting, tuned({{"air.gravity", 0.01}}, basic()), {.look = look});
                rig.trial.stage.world().set_gravity(gravity_along(rig.trial.to_world(down)));
                const double frame_dt = 1 / setting.rate / frames_a_tick;
                double turned = 0;
                while (rig.trial.now().time < 2) {
                    const State previous = rig.trial.state;
                    rig.trial.tick({.look = look});
                    for (int frame = 1; frame <= frames_a_tick; ++frame) {
                        const Shot last = rig.now;
                        const float alpha = static_cast<float>(frame) / static_cast<float>(frames_a_tick);
                        const Shot shot = rig.draw(blend(previous, rig.trial.state, alpha), look, frame_dt);
                        turned += degrees_between(last.rotation, shot.rotation);
                        ASSERT_LT(degrees_between(last.rotation, shot.rotation) / frame_dt, 3.6 * degrees);
                        ASSERT_LT(glm::distance(last.eye, shot.eye) / frame_dt, 35);
                        const Quat named = blend(previous, rig.trial.state, alpha).frame *
                                           look_rotation(shot.view.yaw, shot.view.pitch) *
                                           turn_about({0, 0, 1}, shot.view.roll);
                        ASSERT_LT(degrees_between(named, shot.view.rotation), 0.01);
                        if (degrees == 180) {
                            const Vec3 ahead = look_rotation(look.yaw) * Vec3(0, 0, -1);
                            ASSERT_NEAR(glm::dot(shot.rotation * Vec3(0, 0, -1), ahead),
                                        std::cos(25 * radians_per_degree), 0.001);
                        }
                    }
                }
                EXPECT_NEAR(turned, degrees, 0.5);
                EXPECT_EQ(rig.now.view.rotation, view_rotation(rig.trial.state, look));
            }
        }
    });
}

TEST(CameraCuts, ATeleportLeavesNothingOfTheOldPlace) {
    for_each_camera([](CameraKind kind, const Setting& setting) {
        Scene scene = Scene().floor();
        scene.box_between({-9, 0, 1}, {9, 9, 2});
        Rig rig(kind, scene, setting, ninja());
        rig.run(0.1, holding({Button::crouch, Button::jump, Button::aim, Button::swap_shoulder}));
        rig.trial.stage.world().set_gravity(gravity_along(rig.trial.to_world({1, 0, 0})));
        teleport(rig.trial.state, {.position = DVec3(rig.trial.to_world({50, 20, -50}))});
        const View cut = rig.tick().view;
        Camera fresh(rig.trial.profile);
        fresh.set_kind(kind);
        const View expected = fresh.update(rig.trial.stage.world(), rig.trial.state, {}, 0);
        EXPECT_EQ(cut.position, expected.position);
        EXPECT_EQ(cut.rotation, expected.rotation);
        EXPECT_EQ(cut.fov, expected.fov);
        rig.tick(holding({Button::crouch}));
        rig.camera.cut();
        const Shot settled = rig.draw(rig.trial.state, {}, 0);
        EXPECT_LT(glm::distance(settled.eye, rig.draw(rig.trial.state, {}, 5).eye), 1e-5);
    });
}

TEST(CameraCuts, BadFramesAndLooksLeaveAUsableView) {
    constexpr float nan = std::numeric_limits<float>::quiet_NaN();
    constexpr float infinity = std::numeric_limits<float>::infinity();
    for (const CameraKind kind : camera_kinds) {
        Rig rig(kind, Scene().floor(), {});
        const Shot before = rig.now;
        for (const float bad : {nan, infinity, -infinity, -1.0F, 0.0F, 1e-30F, 1e30F}) {
            rig.camera.set_aspect(bad == 1e-30F ? 0 : bad);
            const Shot shot = rig.draw(rig.trial.state, {nan, bad}, bad);
            EXPECT_LT(glm::distance(shot.eye, before.eye), 1e-6) << bad;
            EXPECT_EQ(shot.view.near_plane, before.view.near_plane);
        }
    }
}

} // namespace
} // namespace gambol::test::smoothness_test
