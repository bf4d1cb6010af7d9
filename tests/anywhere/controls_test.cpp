#include "anywhere/everywhere.hpp"
#include "memory/memory_world.hpp"

#include <gambol/camera/camera.hpp>

namespace gambol::test::controls_test {
namespace {

const Scene open_floor = Scene().floor();

TEST(Controls, ASteadyForceAcceleratesAFlightAndDriftsAWalkerByItsTraction) {
    for_both_motors_everywhere(Profile(), [](const Setting& setting, const Profile& profile) {
        const auto after_a_second = [&](double height, float traction) {
            Trial trial(open_floor, setting, {.position = {0, height, 0}}, profile);
            trial.state.controls.force = trial.to_world({6, 0, 0}) * setting.scale;
            trial.state.controls.traction = traction;
            return trial.run(1).back();
        };
        EXPECT_NEAR(after_a_second(50, 1).position.x, 3, 0.01);
        EXPECT_NEAR(after_a_second(0, 1).velocity.x, 0.6, 0.01);
        EXPECT_NEAR(after_a_second(0, 0).position.x, 3, 0.01);
    });
}

TEST(Controls, TractionScalesStartsAndStops) {
    for_both_motors_everywhere(Profile(), [](const Setting& setting, const Profile& profile) {
        Trial trial(open_floor, setting, {}, profile);
        trial.state.controls.traction = 0.1F;
        EXPECT_NEAR(level_speed(trial.run(0.5, toward(0)).back()), 3.125, 0.01);
        trial.run(1, toward(0));
        EXPECT_NEAR(level_speed(trial.run(0.5).back()), 1.875, 0.01);
    });
}

TEST(Controls, APlaneLockHoldsAgainstInputPushesAndSlantedWalls) {
    Scene scene = open_floor;
    scene.box({8, 0, 0}, {2, 0.5F, 6}, look_rotation(30));
    scene.box({14, 5, 0}, {2, 10, 20}, look_rotation(40));
    for (const char* name : {"basic", "ninja", "platformer"}) {
        for_both_motors_everywhere(named(name), [&](Setting setting, const Profile& profile) {
            setting.drift.z = 0;
            Trial trial(scene, setting, {.position = {0, 0, 0.5}}, profile);
            trial.state.controls.plane = {DVec3(trial.to_world({0, 0, 1})), 0};
            trial.run(0.2);
            push(trial.state, trial.to_world({0, 0, 9}) * setting.scale);
            const Samples run = trial.run(6, [](double time) {
                return toward(-60, time > 4 && time < 4.3 ? Buttons{Button::jump}
                                   : time > 5.5           ? Buttons{Button::dodge}
                                                          : Buttons{});
            });
            EXPECT_LT(extent(run, [](const Sample& one) { return std::abs(one.position.z); }).max, 0.02) << name;
            EXPECT_NEAR(run.back().position.x, 12.25, 0.25) << name;
            // It is not held up by the wall that it pushes into.
            EXPECT_NEAR(run.back().position.y, 0, 0.005) << name;
        });
    }
}

TEST(Controls, ATeleportOnToTheGroundSendsNoLandingButAFallAfterOneDoes) {
    for_both_motors_everywhere(Profile(), [](const Setting& setting, const Profile& profile) {
        Trial trial(open_floor, setting, {}, profile);
        for (const float height : {0.0F, 1.0F}) {
            trial.run(0.5);
            teleport(trial.state, {trial.state.position + DVec3(trial.to_world({7, height, 0}) * setting.scale),
                                   trial.state.velocity});
            const Samples after = trial.run(0.5);
            EXPECT_EQ(count_events(after, events::land), height > 0 ? 1 : 0);
            EXPECT_EQ(count_events(after, events::fall), 0);
        }
    });
}

TEST(Controls, ATeleportTurnsTheViewAndTheBodyAndATiltRightsItself) {
    for_both_motors_everywhere(Profile(), [](const Setting& setting, const Profile& profile) {
        Trial trial(open_floor, setting, {}, profile);
        trial.run(0.5, toward(20));
        const Quat view = view_rotation(trial.state, trial.state.look);
        const Quat body = orientation(trial.state);
        const Quat portal = turn_about(trial.state.up, 70) * turn_about(trial.to_world({1, 0, 0}), 90);
        teleport(trial.state,
                 {trial.state.position + DVec3(trial.state.up * (5 * setting.scale)), trial.state.velocity, portal});
        EXPECT_NEAR(std::abs(glm::dot(view_rotation(trial.state, trial.state.look), portal * view)), 1, 1e-5);
        EXPECT_NEAR(std::abs(glm::dot(orientation(trial.state), portal * body)), 1, 1e-5);
        trial.run(2, {.look = {20, 0}});
        EXPECT_GT(glm::dot(trial.state.up, trial.to_world({0, 1, 0})), 0.9999);
        EXPECT_TRUE(trial.state.grounded());
    });
}

TEST(Controls, ShiftingTheOriginChangesNothingForARiderOrItsCamera) {
    const DVec3 offset(-1024, 256, 2048);
    for (const char* name : {"basic", "runner", "manta", "everything"}) {
        std::array<std::vector<DVec3>, 2> paths;
        for (const bool shifts : {false, true}) {
            const Profile profile = load_profile(name);
            MemoryWorld world;
            Body& deck = world.box({0, -1, 0}, {60, 1, 60}).body;
            deck.kind = BodyKind::kinematic;
            deck.velocity = {4, 0, 0};
            State state = spawn(profile, world);
            Camera camera(profile);
            Cache cache;
            DVec3 origin(0);
            for (int tick = 1; tick <= 120; ++tick) {
                if (shifts && tick == 60) {
                    origin = offset;
                    shift_origin(state, offset);
                    camera.shift_origin(offset);
                }
                deck.position = origin + DVec3(4.0 * tick / 60, -1, 0);
                step(profile, world, state, toward(30), 1.0F / 60, cache);
                paths[shifts ? 1 : 0].push_back(state.position - origin);
                paths[shifts ? 1 : 0].push_back(camera.update(world, state, state.look, 1.0F / 60).position - origin);
            }
        }
        EXPECT_TRUE(std::ranges::equal(paths[0], paths[1], [](const DVec3& a, const DVec3& b) {
            return glm::distance(a, b) < 1e-4;
        })) << name;
    }
}

TEST(Controls, ForcesAndPlanesThatAreNotNumbersAreRefused) {
    Trial trial(open_floor, {});
    trial.state.controls.force.x = std::numeric_limits<float>::quiet_NaN();
    trial.state.controls.plane.normal.z = std::numeric_limits<double>::infinity();
    EXPECT_TRUE(trial.tick(toward(0)).output.has(events::bad_input));
    EXPECT_NEAR(trial.run(1, toward(0)).back().velocity.z, -5, 0.01);
}

} // namespace
} // namespace gambol::test::controls_test
