#include "camera/rig.hpp"
#include "moves/random_player.hpp"

namespace gambol::test::walls_test {
namespace {

/// The least distance from the near plane's corners to the scene's upright boxes; negative inside one.
double clearance(const Scene& scene, const Shot& shot, float aspect) {
    double least = 1e9;
    for (const DVec3& corner : shot.corners(aspect)) {
        for (const LevelBody& body : scene.bodies) {
            const DVec3 outside = glm::abs(corner - body.position) - DVec3(std::get<BoxShape>(body.shape).size) / 2.0;
            least = std::min(least, std::max({outside.x, outside.y, outside.z}));
        }
    }
    return least;
}

TEST(CameraInWalls, TheNearPlaneStaysOutOfALowCornerAtEveryYawAndPitch) {
    for_each_camera(
        [](CameraKind kind, const Setting& setting) {
            for (const auto& [profile, held, roof] :
                 {std::tuple{basic(), Buttons{}, 1.801},
                  {tuned({{"camera.fov", 140.0}, {"camera.near_plane", 0.5}, {"body.radius", 0.1}}, basic()),
                   {Button::crouch},
                   1.001},
                  {ninja(), {Button::crouch, Button::aim}, 1.101}}) {
                Scene scene = Scene().floor();
                scene.box_between({-20, 0, -3}, {20, 20, -20});
                scene.box_between({3, 0, -20}, {20, 20, 20});
                scene.box_between({1, roof, -1}, {20, 20, -20});
                Rig rig(kind, scene, setting, profile);
                rig.run(3, toward(-45, held));
                ASSERT_GT(rig.now.feet.x, 2.45);
                for (const float aspect : {16.0F / 9, 32.0F / 9, 9.0F / 16}) {
                    rig.camera.set_aspect(aspect);
                    double least = 1e9;
                    for (int yaw = -180; yaw < 180; yaw += 15) {
                        for (int pitch = -90; pitch <= 90; pitch += 15) {
                            // Long frames, so that the camera has the time to go as far out as it can.
                            const Look look{static_cast<float>(yaw), static_cast<float>(pitch)};
                            least = std::min(least, clearance(scene, rig.draw(rig.trial.state, look, 0.5), aspect));
                        }
                    }
                    EXPECT_GT(least, 0) << aspect;
                }
            }
        },
        {60});
}

TEST(CameraInWalls, SmoothingNeverLiftsTheEyeIntoACeiling) {
    for_each_camera([](CameraKind kind, const Setting& setting) {
        Scene scene = Scene().floor();
        scene.box_between({-5, 0, -2}, {5, 0.3, 9});
        scene.box_between({-5, 1.81, -2.65}, {5, 9, -20});
        scene.box_between({-5, 1.01, -8}, {5, 9, -20});
        Rig rig(kind, scene, setting, tuned({{"camera.step_time", 2.0}, {"camera.stance_time", 2.0}}, basic()),
                {.position = {0, 0.3, 0}});
        double least = 1e9;
        for (const Buttons held : {Buttons{}, {Button::crouch}}) {
            for (const Shot& shot : rig.run(2, toward(0, held))) {
                least = std::min(least, clearance(scene, shot, 16.0F / 9));
            }
        }
        EXPECT_LT(rig.now.feet.z, -10);
        EXPECT_GT(least, 0);
    });
}

TEST(CameraInWalls, StaysOutWhileANinjaTearsRoundARoomAndGravityTurns) {
    Scene room = Scene().floor(30);
    room.box_between({-15, 5, -15}, {15, 6, 15});
    for (const double side : {-1.0, 1.0}) {
        room.box_between({side * 8, 0, -15}, {side * 9, 5, 15});
        room.box_between({-15, 0, side * 8}, {15, 5, side * 9});
        room.box_between({side * 3, 0, side * 2}, {side * 3.3, 5, side * 2.3});
        room.box_between({side * 4, 1.15, -side * 2}, {side * 8, 1.2, -side * 8});
        room.box_between({side * 5, 0, 0}, {side * 8, 0.3, side * 8});
    }
    for_each_camera(
        [&](CameraKind kind, const Setting& setting) {
            constexpr float aspect = 32.0F / 9;
            Rig rig(kind, room, setting, ninja());
            rig.camera.set_aspect(aspect);
            RandomPlayer player(static_cast<unsigned>(kind));
            for (int tick = 0; tick < 2400; ++tick) {
                if (tick % 400 == 399) {
                    const std::array downs{Vec3(0, 1, 0), Vec3(1, 0, 0), Vec3(0, -1, 0)};
                    rig.trial.stage.world().set_gravity(gravity_along(rig.trial.to_world(downs[tick / 400 % 3])));
                }
                const State previous = rig.trial.state;
                const Input input = player.next();
                rig.trial.tick(input);
                for (const float alpha : {0.5F, 1.0F}) {
                    const Shot shot = rig.draw(blend(previous, rig.trial.state, alpha), input.look, 0.5 / setting.rate);
                    ASSERT_GT(clearance(room, shot, aspect), 0) << "tick " << tick << ", alpha " << alpha;
                }
            }
        },
        {30});
}

TEST(CameraInWalls, PullsInAtOnceFadesTheBodyAndEasesBackOut) {
    for_each_camera([](CameraKind kind, const Setting& setting) {
        Scene scene = Scene().floor();
        scene.box_between({-9, 0, 0.5}, {9, 9, 0.52});
        Rig rig(kind, scene, setting, basic(), {.look = {180, 0}});
        if (kind == CameraKind::first_person) {
            EXPECT_EQ(rig.now.view.body_opacity, 0);
            return;
        }
        EXPECT_EQ(rig.now.view.body_opacity, 1);
        EXPECT_NEAR(rig.now.eye.z, -4, 0.001);
        EXPECT_NEAR(rig.tick().eye.z, 0.5 - 0.252, 0.001);
        EXPECT_EQ(rig.now.view.body_opacity, 0);
        double last = -rig.now.eye.z;
        int fading = 0;
        for (const Shot& shot : rig.run(1.5, holding({}, {180, 0}))) {
            EXPECT_LE(shot.eye.z, last + 1e-5);
            EXPECT_LT((last - shot.eye.z) * setting.rate, 14);
            last = shot.eye.z;
            fading += shot.view.body_opacity > 0 && shot.view.body_opacity < 1 ? 1 : 0;
        }
        EXPECT_NEAR(last, -4, 0.001);
        EXPECT_GT(fading, 1);
    });
}

TEST(CameraInWalls, PassesThroughWhatTheCharacterDoes) {
    Scene scene = Scene().floor();
    scene.box_between({-9, 0, 1}, {9, 9, 2});
    Rig rig(CameraKind::orbit, scene, {});
    EXPECT_LT(rig.now.eye.z, 1);
    rig.trial.state.controls.filter.ignored[0] = rig.trial.stage.world().cast_ray({}, {0, 1, 0}, {0, 0, 5})->body;
    EXPECT_NEAR(rig.run(2).back().eye.z, 4, 0.001);
}

TEST(CameraInWalls, InATunnelTheOrbitCameraStoopsAndKeepsTheBodySolid) {
    for (const Setting& setting : settings({30, 144})) {
        for (const auto& [roof, held] : {std::pair{2.0, Buttons{}}, {1.2, {Button::crouch}}}) {
            SCOPED_TRACE(setting.describe() + ", roof " + std::to_string(roof));
            Scene scene = Scene().floor();
            scene.box_between({-3, roof, -3}, {3, 4, -40});
            scene.box_between({-3, 0, -3}, {-1, 4, -40});
            scene.box_between({1, 0, -3}, {3, 4, -40});
            const Input onward{.move = {0, 1}, .look = {0, -20}, .held = held};
            Rig rig(CameraKind::orbit, scene, setting, basic(), {.look = onward.look});
            for (const Shot& shot : rig.run(6, onward)) {
                ASSERT_GT(clearance(scene, shot, 16.0F / 9), 0);
                ASSERT_EQ(shot.view.body_opacity, 1) << shot.feet.z;
            }
            ASSERT_LT(rig.now.feet.z, -8);
            EXPECT_GT(rig.now.offset().z, 3);
        }
    }
}

} // namespace
} // namespace gambol::test::walls_test
