#include "anywhere/everywhere.hpp"

#include <gambol/camera/camera.hpp>

namespace gambol::test::effects_test {
namespace {

Scene with_slab(const DVec3& min, const DVec3& max, const BodyEffects& effects) {
    Scene scene;
    scene.floor().box_between(min, max).effects = effects;
    return scene;
}

const Input jump{.held = {Button::jump}};

TEST(Effects, AConveyorCarriesAndAJumpKeepsItsSpeed) {
    const Scene scene = with_slab({-5, 0, -5}, {12, 0.1, 5}, {.surface_velocity = {3, 0, 0}});
    for_both_motors_everywhere(Profile(), [&](const Setting& setting, const Profile& profile) {
        Trial trial(scene, setting, {.position = {0, 0.1, 0}}, profile);
        const DVec3 start = trial.run(0.5).back().position;
        EXPECT_NEAR(trial.run(1).back().position.x - start.x, 3, 0.01);
        EXPECT_EQ(trial.state.move, moves::idle.id);
        const Samples flight = trial.run(1, jump);
        EXPECT_GT(count_airborne(flight), 0);
        EXPECT_NEAR(flight.back().position.x - start.x, 6, 0.02);
        trial.run(0.5, toward(90));
        EXPECT_NEAR(trial.now().velocity.x, 3 - 5, 0.02);
        // It is set down at the end.
        EXPECT_NEAR(trial.run(5).back().position.x, 12.3, 0.35);
        EXPECT_NEAR(level_speed(trial.now()), 0, 0.01);
    });
}

TEST(Effects, AConveyorRunsAlongItsSlopeAndCannotPushThroughAWall) {
    Scene scene;
    const DVec3 top = scene.floor().ramp({0, 0, 0}, 20, 10);
    scene.bodies.back().effects.surface_velocity = {0, 0, -2};
    scene.box(top, {20, 20, 1});
    for_both_motors_everywhere(Profile(), [&](const Setting& setting, const Profile& profile) {
        Trial trial(scene, setting, {.position = {0, 0.5, -1}}, profile);
        const DVec3 start = trial.run(1).back().position;
        EXPECT_NEAR(glm::distance(trial.run(1).back().position, start), 2, 0.02);
        const Samples pressed = trial.run(4);
        EXPECT_NEAR(pressed.back().position.z, top.z + 0.5 + 0.26, 0.08);
        EXPECT_EQ(count_airborne(pressed) + count_events(pressed, events::crushed), 0);
    });
}

TEST(Effects, AOneWayFloorIsLandedOnOnlyFromAboveAndNeverPops) {
    for (const double top : {0.6, 1.2, 1.9, 2.05, 2.6}) {
        const Scene scene = with_slab({-5, top - 0.3, -5}, {5, top, 5}, {.one_way = {0, 1, 0}});
        for_both_motors_everywhere(tuned({{"jump.height", 2.0}}), [&](const Setting& setting, const Profile& profile) {
            Trial trial(scene, setting, {}, profile);
            trial.run(0.3);
            const Samples flight = trial.run(1.5, jump);
            EXPECT_NEAR(heights(flight).max, 2, 0.02) << top;
            EXPECT_NEAR(flight.back().position.y, top < 2 ? top : 0, 0.005) << top;
            EXPECT_EQ(count_events(flight, events::land), 1) << top;
        });
    }
}

TEST(Effects, AOneWayFloorHoldsAtAnySpeedAndOnASlopeAndAsItRises) {
    Scene slope;
    slope.ramp({0, -5, 20}, 25, 60, 60);
    slope.bodies.back().effects.one_way = {0, 1, 0};
    Scene lift = with_slab({-30, 1, -30}, {30, 1.05, 30}, {.one_way = {0, 1, 0}});
    lift.bodies.back().velocity = {0, 4, 0};
    for (const Scene& scene : {slope, lift}) {
        for_both_motors_everywhere(Profile(), [&](const Setting& setting, const Profile& profile) {
            for (const Vec3& velocity : {Vec3(0), Vec3(0, -200, 0), Vec3(3, -5, -12)}) {
                Trial trial(scene, setting, {.position = {0, 6, 0}, .velocity = velocity}, profile);
                trial.run(1.2);
                EXPECT_EQ(count_airborne(trial.run(1, toward(0))), 0);
                EXPECT_NE(trial.state.ground.surface.flags & Surface::one_way, 0U);
            }
        });
    }
}

TEST(Effects, CrouchAndJumpDropsThroughOneFloorOnToTheNext) {
    Scene scene = with_slab({-5, 2.9, -5}, {5, 3, 5}, {.one_way = {0, 1, 0}});
    scene.box_between({-5, 1.9, -5}, {5, 2, 5}).effects.one_way = {0, 1, 0};
    for (const char* name : {"basic", "ninja", "platformer"}) {
        for_both_motors_everywhere(named(name), [&](const Setting& setting, const Profile& profile) {
            Trial trial(scene, setting, {.position = {0, 3, 0}}, profile);
            for (const double floor : {2.0, 0.0}) {
                trial.run(0.5, {.held = {Button::crouch}});
                const Samples drop = trial.run(1, {.held = {Button::crouch, Button::jump}});
                EXPECT_LT(heights(drop).max, floor + (floor == 0 ? 2.05 : 1.05)) << name;
                EXPECT_NEAR(drop.back().position.y, floor, 0.005) << name;
            }
        });
    }
}

TEST(Effects, ADropNeedsOnlyATapOfBothButtons) {
    const Scene scene = with_slab({-5, 2.8, -5}, {5, 3, 5}, {.one_way = {0, 1, 0}});
    for (const char* name : {"platformer", "climber", "everything"}) {
        for (const double lead : {0.0, 0.1}) {
            for (const Setting& setting : everywhere()) {
                Trial trial(scene, setting, {.position = {0, 3, 0}}, named(name));
                trial.run(0.3);
                trial.run(lead, {.held = {Button::crouch}});
                trial.run(0.1, {.held = {Button::crouch, Button::jump}});
                EXPECT_NEAR(trial.run(1.5).back().position.y, 0, 0.005) << name << lead << setting.describe();
            }
        }
    }
}

TEST(Effects, TheCameraKeepsItsDistanceThroughAOneWayFloor) {
    Trial trial(with_slab({-9, 2.3, -9}, {9, 2.5, 9}, {.one_way = {0, 1, 0}}), {}, {}, named("platformer"));
    Camera camera(trial.profile);
    for (const Sample& sample : trial.run(1, {.look = {0, 8}, .held = {Button::jump}})) {
        const View view = camera.update(trial.stage.world(), sample.state, {0, 8}, 1.0F / 60);
        EXPECT_GT(glm::distance(view.position, sample.state.position), 6);
    }
    EXPECT_NEAR(trial.now().position.y, 2.5, 0.005);
}

TEST(Effects, AOneWayDoorLetsThroughFromBehindAndNotBack) {
    const Scene scene = with_slab({-9, 0, -2.2}, {9, 4, -2}, {.one_way = {0, 0, -1}});
    for_both_motors_everywhere(Profile(), [&](const Setting& setting, const Profile& profile) {
        Trial trial(scene, setting, {}, profile);
        trial.run(0.2, toward(0));
        const Samples through = trial.run(1, toward(0));
        EXPECT_LT(extent(through, [&](const Sample& one) { return trial.speed(one); }).spread(), 0.01);
        EXPECT_NEAR(trial.run(2, toward(180)).back().position.z, -2.2 - half_depth(profile), 0.005);
    });
}

TEST(Effects, APadGivesItsVelocityAndNoJumpLowersIt) {
    const Scene scene = with_slab({-1, 0, -3}, {1, 0.05, -1}, {.launch = {2, 20, 0}});
    for (const char* name : {"basic", "ninja", "runner", "pilot", "platformer"}) {
        const Profile plain = tuned({{"air.gravity", 20.0}, {"air.apex_gravity", 1.0}}, named(name));
        for_both_motors_everywhere(plain, [&](const Setting& setting, const Profile& profile) {
            Trial trial(scene, setting, {}, profile);
            for (int tick = 0; tick < 300 && !trial.tick(toward(0)).output.has(events::launch); ++tick) {
            }
            EXPECT_LT(glm::distance(trial.now().velocity, DVec3(2, 20, 0)), 0.01) << name;
            const Samples flight = trial.run(1, [](double time) { return time > 0.1 && time < 0.3 ? jump : Input{}; });
            EXPECT_NEAR(heights(flight).max, 10.05, 0.1) << name;
            EXPECT_NEAR(flight.back().velocity.x, 2, 0.01) << name;
            EXPECT_EQ(count_events(flight, events::launch), 0) << name;
        });
    }
}

TEST(Effects, APadOnAWallThrowsOnceAndRefillsADash) {
    const Scene scene = with_slab({-3, 0, -5}, {3, 30, -4}, {.launch = {0, 9, 12}});
    for_both_motors_everywhere(named("platformer"), [&](const Setting& setting, const Profile& profile) {
        Trial trial(scene, setting, {.position = {0, 20, 0}}, profile);
        trial.state.ground.velocity = trial.state.velocity;
        const Samples first =
            trial.run(0.5, [](double time) { return time < 0.1 ? toward(0, {Button::dodge}) : Input{}; });
        EXPECT_EQ(count_events(first, events::launch), 1);
        EXPECT_NEAR(first.back().velocity.z, 12, 0.01);
        EXPECT_EQ(count_events(trial.run(0.1, toward(180, {Button::dodge})), events::dash), 1);
    });
}

TEST(Effects, ADoubleJumpSetsTheSpeedAfterAJumpButNotAfterALaunch) {
    const Scene scene = Scene().floor();
    for (const Setting& setting : still_settings()) {
        const Profile profile = tuned({{"jump.air_share", 0.25}}, named("ninja"));
        Trial own(scene, setting, {}, profile);
        own.tick(jump);
        own.tick();
        own.tick(jump);
        EXPECT_NEAR(own.now().velocity.y, std::sqrt(2 * 23 * 0.5) - 23 / setting.rate, 0.01) << setting.describe();

        Trial thrown(scene, setting, {}, profile);
        launch(thrown.state, thrown.to_world({0, 23, 0}) * setting.scale);
        thrown.tick();
        EXPECT_NEAR(heights(thrown.run(1.2, jump)).max, 11.5, 0.02) << setting.describe();
        // The jump is still there for later.
        thrown.tick();
        EXPECT_TRUE(thrown.tick(jump).output.has(events::double_jump)) << setting.describe();
    }
}

/// One mesh: plain floor up to z = -5, ice beyond it, and a wall at z = -30 whose right half is a ladder.
Scene mixed_mesh() {
    Mesh mesh;
    const auto quad = [&](const Vec3& corner, const Vec3& u, const Vec3& v, const Surface& surface) {
        const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
        mesh.vertices.insert(mesh.vertices.end(), {corner, corner + u, corner + u + v, corner + v});
        mesh.triangles.insert(mesh.triangles.end(), {{first, first + 1, first + 2}, {first, first + 2, first + 3}});
        mesh.surfaces.resize(mesh.triangles.size(), surface);
    };
    quad({-9, 0, 5}, {18, 0, 0}, {0, 0, -10}, {});
    quad({-9, 0, -5}, {18, 0, 0}, {0, 0, -25}, {name_id("ice")});
    quad({-9, 0, -30}, {9, 0, 0}, {0, 20, 0}, {});
    quad({0, 0, -30}, {9, 0, 0}, {0, 20, 0}, {0, Surface::ladder});
    return {.bodies = {{.shape = MeshShape{std::make_shared<Mesh>(mesh)}, .surface = {0, Surface::first_game_flag}}}};
}

TEST(PartSurfaces, EachTriangleGivesItsOwnToTheGroundContactsLimbsAndHits) {
    for_both_motors_everywhere(named("basic"), [&](const Setting& setting, const Profile& profile) {
        for (const double x : {-3.0, 3.0}) {
            Trial trial(mixed_mesh(), setting, {.position = {x, 0, 0}}, profile);
            for (const Sample& sample : trial.run(3, toward(0))) {
                const Surface wanted{sample.position.z < -5 ? name_id("ice") : 0, Surface::first_game_flag};
                if (std::abs(sample.position.z + 5) > 0.3) {
                    EXPECT_EQ(sample.state.ground.surface, wanted);
                    EXPECT_EQ(sample.output.contacts[0].surface, wanted);
                    EXPECT_TRUE(std::ranges::all_of(
                        sample.output.limbs, [&](const LimbContact& foot) { return foot.contact.surface == wanted; }));
                }
            }
            EXPECT_GT(level_speed(trial.run(0.5).back()), 3);
            const std::optional<Hit> hit =
                trial.stage.world().cast_ray({}, trial.state.position + DVec3(trial.state.up) * double{setting.scale},
                                             trial.to_world({0, 0, -30}) * setting.scale);
            ASSERT_TRUE(hit);
            EXPECT_EQ(hit->surface.flags, Surface::first_game_flag | (x > 0 ? Surface::ladder : 0));
            EXPECT_EQ(trial.run(4, toward(0)).back().position.y > 1, x > 0);
        }
    });
}

} // namespace
} // namespace gambol::test::effects_test
