#include "parkour/parkour.hpp"

#include <gambol/character/aim.hpp>

namespace gambol::test::grapple_test {
namespace {

void hang_hooks(Trial& trial, const Setting& setting, std::initializer_list<DVec3> places) {
    std::vector<Hook> hooks;
    for (const DVec3& place : places) {
        hooks.push_back({hooks.size(), setting.offset + DVec3(trial.to_world(Vec3(place)))});
    }
    trial.stage.world().set_hooks(hooks);
}

DVec3 from_eye(float yaw, float pitch, float distance) {
    return DVec3(0, 1.62, 0) + DVec3(look_rotation(yaw, pitch) * Vec3(0, 0, -distance));
}

/// Of the feet, between ticks too.
double nearest_pass(const Samples& samples, const DVec3& point) {
    return extent(samples,
                  [&](const Sample& one) {
                      const double back =
                          glm::dot(one.position - point, one.step) / std::max(glm::dot(one.step, one.step), 1e-12);
                      return glm::distance(one.position - one.step * std::clamp(back, 0.0, 1.0), point);
                  })
        .min;
}

TEST(HookPull, PicksTheClearHookNearestTheView) {
    for (const Setting& setting : settings()) {
        Scene scene = Scene().floor();
        scene.box(from_eye(5, 10, 6), Vec3(0.5F));
        Trial trial(scene, setting, {.look = {0, 10}}, runner());
        const auto picked = [&](std::initializer_list<DVec3> places) {
            hang_hooks(trial, setting, places);
            return aimed_hook(trial.profile, trial.stage.world(), trial.state).value_or(Hook{}).id;
        };
        EXPECT_EQ(picked({from_eye(-15, 10, 5), from_eye(0, 20, 25), from_eye(180, 0, 3)}), 1U);
        EXPECT_EQ(picked({from_eye(5, 10, 12), from_eye(-15, 10, 12)}), 1U) << "the first is hidden";
        EXPECT_EQ(picked({from_eye(0, 34.9F, 10)}), 0U);
        EXPECT_EQ(picked({from_eye(0, 35.1F, 10)}), no_body);
        EXPECT_EQ(picked({from_eye(0, 0, 30)}), 0U);
        EXPECT_EQ(picked({from_eye(0, 0, 30.1F)}), no_body);
        EXPECT_NE(trial.tick(holding({Button::grapple}, {0, 10})).state.move, moves::hook_pull.id);
        trial.state.controls.forbidden = runner().mask(moves::hook_pull);
        EXPECT_EQ(picked({from_eye(0, 10, 10)}), no_body);
    }
}

TEST(HookPull, GoesStraightPastTheHookAtOneExitSpeed) {
    for_each_setting([](const Setting& setting) {
        for (const float distance : {3.0F, 8.0F, 17.0F, 29.9F}) {
            for (const float pitch : {0.0F, 30.0F, 85.0F}) {
                SCOPED_TRACE(testing::Message() << distance << ' ' << pitch);
                Trial trial = on_floor(setting, {.velocity = {5, 0, 2}}, runner());
                const DVec3 hook = from_eye(0, pitch, distance);
                hang_hooks(trial, setting, {hook});
                trial.tick(holding({Button::grapple}, {0, pitch}));
                Samples way = run_through(trial, moves::hook_pull, {});
                EXPECT_NEAR(glm::length(way.back().velocity), 11, 0.02 + 20 / setting.rate);
                EXPECT_LT(way.back().time, 1.4);
                const DVec3 line = glm::normalize(hook - DVec3(0, 0.9, 0));
                EXPECT_LT(extent(way, [&](const Sample& one) { return glm::length(flatten(one.position, line)); }).max,
                          0.02);
                std::ranges::copy(trial.run(0.3), std::back_inserter(way));
                EXPECT_LT(nearest_pass(way, hook), 1.1);
            }
        }
    });
}

TEST(HookPull, ReachesLowAndMountedHooksAndGivesUpWhenStopped) {
    for_each_setting([](const Setting& setting) {
        Scene scene = Scene().floor();
        scene.box_between({-5, 0, -21}, {5, 12, -20});
        for (const DVec3& hook : {DVec3(0, 0.3, -15), DVec3(0, 8, -20)}) {
            Trial trial(scene, setting, {}, runner());
            hang_hooks(trial, setting, {hook});
            EXPECT_LT(nearest_pass(trial.run(1.5, holding({Button::grapple}, look_at(DVec3(0), hook))), hook), 1.5);
            EXPECT_NE(trial.state.move, moves::hook_pull.id);
        }
        // A slit that only the eye fits.
        scene.box_between({-9, 0, -6}, {9, 1.2, -5});
        scene.box_between({-9, 1.8, -6}, {9, 30, -5});
        Trial trial(scene, setting, {}, runner());
        hang_hooks(trial, setting, {{0, 1.3, -15}});
        EXPECT_LT(time_in(trial.run(2, holding({Button::grapple})), moves::hook_pull, setting), 0.45);
    });
}

TEST(HookPull, TakesTheFeetOverWhatTheEyeSeesOver) {
    for_each_setting([](const Setting& setting) {
        for (const auto& [top, hook] :
             {std::pair{6.0, DVec3(0, 7.6, -20)}, {1.0, DVec3(0, 1.3, -28)}, {0.0, DVec3(0, 0.2, -20)}}) {
            Scene scene = Scene().floor();
            scene.box_between({-9, -1, -25}, {9, top, -15});
            Trial trial(scene, setting, {}, runner());
            hang_hooks(trial, setting, {hook});
            trial.tick(holding({Button::grapple}, look_at(DVec3(0), hook)));
            const Samples way = run_through(trial, moves::hook_pull, {});
            EXPECT_LT(nearest_pass(way, hook), 1.5) << top;
            EXPECT_GT(glm::length(way[way.size() - 2].velocity), 9) << top;
        }
    });
}

TEST(HookPull, FollowsAMovingHookAndChainsToTheNext) {
    Trial trial = on_floor({}, {}, runner());
    const auto hook_at = [](double time) { return DVec3(6 * time, 8, -20); };
    const Samples way = trial.run(1.3, [&](double time) {
        hang_hooks(trial, {}, {hook_at(time)});
        return holding({Button::grapple}, {0, 15});
    });
    EXPECT_LT(extent(way, [&](const Sample& one) { return glm::distance(one.position, hook_at(one.time)); }).min, 1.4);

    Trial chain = on_floor({}, {}, runner());
    hang_hooks(chain, {}, {{0, 8, -20}, {20, 8, -10}});
    chain.run(0.4, holding({Button::grapple}, {0, 15}));
    const Input next{.look = look_at(chain.now().position, {20, 8, -10}), .pressed = {Button::grapple}};
    chain.tick(next);
    EXPECT_LT(nearest_pass(chain.run(1.3), {20, 8, -10}), 1.5);
}

/// A floor, and a small block to aim at.
Scene target_at(const DVec3& place) {
    Scene scene = Scene().floor(400);
    scene.box(place, Vec3(0.6F));
    return scene;
}

Input grappling(const DVec3& target, const DVec3& feet = DVec3(0)) {
    return holding({Button::grapple}, look_at(feet, target));
}

TEST(Swing, AttachesWithinItsRangeWhileHeld) {
    for (const Setting& setting : settings()) {
        for (const double distance : {27.9, 28.1}) {
            Trial trial(target_at({0, 1.62, -distance - 0.3}), setting, {}, pilot());
            EXPECT_EQ(aimed_anchor(pilot(), trial.stage.world(), trial.state).has_value(), distance < 28);
            EXPECT_EQ(trial.tick(holding({Button::grapple})).state.move == moves::swing, distance < 28);
            EXPECT_EQ(count_events(trial.run(0.3, toward(0, {Button::grapple})), events::grapple),
                      distance < 28 ? 0 : 1);
        }
    }
}

TEST(Swing, ReelsInFromAHangAndSnapsNearTheAnchor) {
    for_each_setting([](const Setting& setting) {
        Trial trial(target_at({0, 20.3, 0}), setting, {}, pilot());
        const Samples way = run_to_event(trial, events::grapple_snap, holding({Button::grapple}, {0, 90}));
        EXPECT_LT(way.back().time, 1.5);
        EXPECT_NEAR(20 - 0.9 - way.back().position.y, 1.05, 0.151);
        EXPECT_EQ(count_events(trial.run(1, holding({Button::grapple}, {0, 90})), events::grapple), 0);
    });
}

TEST(Swing, TugsLessAcrossTheLineAndLeansTowardTheVelocity) {
    const auto pull_at = [](const Vec3& velocity, const Vec2& stick = Vec2(0)) {
        Scene wall;
        wall.box({0, 0, -20.5}, {100, 100, 1});
        const Setting fine{.rate = 240};
        Trial trial(wall, fine, {.velocity = velocity, .controls = {.gravity_scale = 0}}, pilot());
        const Samples two = trial.run(2 / fine.rate, {.move = stick, .held = {Button::grapple}});
        return acceleration(two[0], two[1], fine);
    };
    EXPECT_GT(-pull_at({0, 0, -5}).z, -pull_at({5, 0, 0}).z * 1.05);
    EXPECT_LT(-pull_at({0, 0, -15}).z, -pull_at({0, 0, -5}).z * 0.6) << "it is damped";
    EXPECT_NEAR(pull_at({8, 0, 0}).x / -pull_at({8, 0, 0}).z, 0.15, 0.01);
    EXPECT_NEAR(pull_at({0, 0, 0}, {1, 0}).x, 5, 0.1);
}

TEST(Swing, SlingshotsRoundAPillarTheSameAtAnyRate) {
    std::optional<Sample> first;
    for_each_setting([&](const Setting& setting) {
        Scene scene;
        scene.box({-6, 0, -4}, {1, 100, 1});
        Trial trial(scene, setting, {.velocity = {0, 0, -11}}, pilot());
        const Samples way = trial.run(1, grappling({-5.5, 5, -4}));
        ASSERT_EQ(only(way, moves::swing).size(), way.size());
        EXPECT_GT(glm::length(way.back().velocity), 11 * 1.3);
        EXPECT_GT(yaw_of(Vec3(way.back().velocity)), 90) << "it has come round";
        first = first.value_or(way.back());
        EXPECT_LT(glm::distance(way.back().position, first->position), 0.02 * glm::length(first->position));

        const Sample free = trial.tick();
        EXPECT_TRUE(free.output.has(events::grapple_release));
        EXPECT_LT(glm::distance(start_velocity(free, setting, {0, -15.2, 0}), way.back().velocity), 0.01);
    });
}

TEST(Swing, SnapsWhenLeavingFastButNotAtFirst) {
    for_each_setting([](const Setting& setting) {
        for (const auto& [time, speed, snaps] :
             {std::tuple{0.3, 20.0F, false}, {0.8, 20.0F, true}, {0.8, 5.0F, false}}) {
            Scene wall;
            wall.box({0, 0, -27}, {100, 100, 1});
            Trial trial(wall, setting, {}, pilot());
            trial.run(time, holding({Button::grapple}));
            trial.state.velocity = trial.to_world({0, 0, speed});
            EXPECT_EQ(count_events(trial.run(0.5, holding({Button::grapple})), events::grapple_snap), snaps ? 1 : 0);
        }
    });
}

TEST(Swing, SnapsOnlyWhenTheLineStaysBlocked) {
    for_each_setting([](const Setting& setting) {
        for (const float width : {4.0F, 60.0F}) {
            Scene scene = target_at({0, 1.62, -27});
            scene.box({-2 - width / 2, 3, -24}, {width, 5.9F, 0.2F}).velocity = {20, 0, 0};
            Trial trial(scene, setting, {}, pilot());
            const Sample snap = run_to_event(trial, events::grapple_snap, holding({Button::grapple})).back();
            if (width < 10) {
                EXPECT_LT(snap.position.z, -25);
            } else {
                EXPECT_NEAR(snap.time, 0.6, 2 * one_tick(setting));
            }
        }
    });
}

TEST(Swing, FollowsAMovingAnchorAndPullsALooseOne) {
    for_each_setting([](const Setting& setting) {
        Scene scene = target_at({0, 10, -15});
        scene.bodies[1].shape = BoxShape{Vec3(2)};
        scene.bodies[1].velocity = {5, 0, 0};
        Trial trial(scene, setting, {}, pilot());
        const Samples way = trial.run(0.9, grappling({0, 10, -14}));
        const Sample& last = way.back();
        const Vec3 moved =
            Vec3(last.state.position - way[0].state.position) + last.state.grip.point - way[0].state.grip.point;
        EXPECT_LT(glm::distance(moved, trial.to_world({5 * (last.time - way[0].time), 0, 0})), 0.002);
        EXPECT_GT(last.position.x, 0.5);
    });
    Scene yard = target_at({0, 0.3, -20});
    yard.bodies[1].mass = 20;
    Trial trial(yard, {}, {}, pilot());
    trial.run(0.5, grappling({0, 0.3, -19.7}));
    EXPECT_GT(trial.pose(1).position.z, -19);
}

TEST(Swing, LaunchesAJumpFromTheGround) {
    for_each_setting([](const Setting& setting) {
        Trial trial = on_floor(setting, {}, pilot());
        const Input hooked = grappling({0, 0, -26});
        const Sample dragged = trial.run(0.5, hooked).back();
        ASSERT_TRUE(dragged.grounded() && dragged.state.move == moves::swing);
        EXPECT_GT(level_speed(dragged), 10);
        const Samples flight = trial.run(1, holding({Button::grapple, Button::jump}, hooked.look));
        EXPECT_TRUE(flight.front().output.has(events::grapple_jump));
        EXPECT_NEAR(level_speed(flight.front()), level_speed(dragged), 30 / setting.rate);
        EXPECT_NEAR(heights(flight).max, 6, 0.12);
    });
}

} // namespace
} // namespace gambol::test::grapple_test
