#include "camera/rig.hpp"
#include "parkour/parkour.hpp"

namespace gambol::test::first_person_test {
namespace {

constexpr double eye_height = 1.62;

Rig first_person(const Scene& scene, const Setting& setting, const Spawn& start = {},
                 const Profile& profile = runner()) {
    return {CameraKind::first_person, scene, setting, profile, start};
}

double lowest_eye(const std::vector<Shot>& shots) {
    return std::ranges::min(shots, {}, [](const Shot& shot) { return shot.offset().y; }).offset().y;
}

TEST(FirstPerson, YawTurnsTheBodyAndPitchOnlyTheHead) {
    Rig rig = first_person(Scene().floor(), {});
    const Shot shot = rig.tick({.move = {1, 0}, .look = {40, -60}});
    EXPECT_EQ(rig.trial.state.facing, 40);
    EXPECT_EQ(shot.view.pitch, -60);
    EXPECT_NEAR((orientation(rig.trial.state) * Vec3(0, 1, 0)).y, 1, 1e-6);
}

TEST(FirstPerson, BobsAndTiltsWithDistanceOnTheGroundOnly) {
    for_each_setting([](const Setting& setting) {
        for (const Buttons held : {Buttons{}, Buttons{Button::sprint}}) {
            Rig rig = first_person(Scene().floor(), setting);
            rig.run(0.6, toward(0, held));
            for (const Shot& shot : rig.run(1, toward(0, held))) {
                const double swing = std::sin(std::numbers::pi * -shot.feet.z / 2.6);
                ASSERT_NEAR(shot.offset().y, eye_height - 0.04 * swing * swing, 1e-3);
                ASSERT_NEAR(shot.view.roll, 0.5 * swing, 0.01);
            }
            const Shot in_the_air = rig.run(0.4, toward(0, {Button::jump})).back();
            EXPECT_NEAR(in_the_air.offset().y, eye_height, 1e-3);
            EXPECT_NEAR(in_the_air.view.roll, 0, 0.01);
        }
    });
}

TEST(FirstPerson, RollsAwayFromTheWall) {
    for_each_setting([](const Setting& setting) {
        for (const double side : {-1, 1}) {
            Scene scene;
            scene.box({side * 0.9, 0, 0}, {1, 20, 100});
            Rig rig = first_person(scene, setting, {.velocity = {0, 0, -8}});
            EXPECT_LT(std::abs(rig.tick(toward(0)).view.roll), 1.2);
            const Shot shot = rig.run(1, toward(0)).back();
            EXPECT_NEAR((shot.rotation * Vec3(0, 1, 0)).x, -side * std::sin(12 * radians_per_degree), 1e-3);
            EXPECT_NEAR(shot.view.roll, 12 * side, 0.01);
            EXPECT_NEAR(rig.tick(toward(90)).view.roll, 0, 0.01);
            EXPECT_NEAR(rig.run(0.8, toward(0, {Button::jump})).back().view.roll, 0, 0.01);
        }
    });
}

TEST(FirstPerson, DipsOnLandingAndWidensWithSpeed) {
    for_each_setting([](const Setting& setting) {
        for (const double impact : {5.0, 10.0, 30.0}) {
            Rig rig = first_person(Scene().floor(), setting, {.position = {0, impact * impact / 40, 0}});
            const std::vector<Shot> shots = rig.run(2.5);
            EXPECT_NEAR(eye_height - lowest_eye(shots), 0.016 * std::min(impact, 20.0), 0.002 + 0.33 / setting.rate);
            EXPECT_NEAR(shots.back().offset().y, eye_height, 1e-3);
        }
        for (const auto& [speed, fov] : {std::pair{6.0F, 100}, {13.5F, 107}, {40.0F, 114}}) {
            EXPECT_NEAR(first_person(Scene(), setting, {.velocity = {speed, 0, 0}}).run(1).back().view.fov, fov, 0.01);
        }
    });
}

TEST(FirstPerson, TheComfortSwitchFixesTheEyeToTheBody) {
    Scene scene = Scene().floor();
    scene.box({0.9, 0, 0}, {1, 20, 100});
    scene.box_between({-5, 0, -50}, {0, 0.3, -3});
    for (const bool comfort : {false, true}) {
        Rig rig = first_person(scene, {}, {}, tuned({{"first_person.comfort", comfort}}, runner()));
        std::vector<Shot> shots = rig.run(0.5, toward(0, {Button::sprint}));
        std::ranges::copy(rig.run(3.5, toward(0, {Button::sprint, Button::jump})), std::back_inserter(shots));
        EXPECT_EQ(lowest_eye(shots) > eye_height - 1e-5, comfort);
        EXPECT_EQ(std::ranges::all_of(shots, [](const Shot& shot) { return shot.view.roll == 0; }), comfort);
        EXPECT_EQ(std::ranges::all_of(shots, [](const Shot& shot) { return shot.view.fov == 100; }), comfort);
    }
}

} // namespace
} // namespace gambol::test::first_person_test
