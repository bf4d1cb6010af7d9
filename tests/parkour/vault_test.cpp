#include "parkour/parkour.hpp"

namespace gambol::test::vault_test {
namespace {

/// A floor, and a block whose face is at z = 0.
Scene ledge(double height, double depth = 30) {
    Scene scene = Scene().floor();
    scene.box_between({-30, 0, -depth}, {30, height, 0});
    return scene;
}

Trial before(const Scene& scene, const Setting& setting = {}, const Profile& profile = runner()) {
    return {scene, setting, {.position = {0, 0, 0.5}}, profile};
}

/// Without the height that a jump adds to the reach.
Profile no_jumper() {
    return tuned({{"jump.enabled", false}}, runner());
}

bool vaults(const Scene& scene, const Input& input = toward(0, {Button::jump}), const Profile& profile = runner()) {
    return count_events(before(scene, {}, profile).run(1.5, input), events::vault) > 0;
}

TEST(Vault, TakesEveryLedgeInReachOnAJumpPress) {
    for_each_setting([](const Setting& setting) {
        for (const double height : {0.5, 1.0, 1.6, 2.19}) {
            Trial trial = before(ledge(height), setting, no_jumper());
            EXPECT_EQ(trial.tick(holding({Button::jump})).state.move, moves::vault.id) << height;
            const Samples way = run_through(trial, moves::vault, {});
            EXPECT_LT(way.back().time, 0.8);
            EXPECT_LT(heights(way).max, height + 0.03);
            EXPECT_TRUE(way.back().grounded());
            EXPECT_NEAR(trial.run(0.5).back().position.y, height, 0.002);
            EXPECT_LT(trial.now().position.z, -0.3);
        }
        EXPECT_EQ(
            count_events(before(ledge(2.22), setting, no_jumper()).run(0.3, holding({Button::jump})), events::vault),
            0);
    });
}

TEST(Vault, NeedsAirOrAJumpAndALedgeInFront) {
    EXPECT_TRUE(vaults(ledge(1.5)));
    EXPECT_TRUE(vaults(ledge(1.5), holding({Button::jump})));
    EXPECT_TRUE(vaults(ledge(3.4)));
    EXPECT_FALSE(vaults(ledge(3.6)));
    EXPECT_FALSE(vaults(ledge(1.5), toward(0)));
    EXPECT_FALSE(vaults(ledge(1.5), holding({Button::jump}, {65, 0})));
    EXPECT_FALSE(vaults(ledge(1.5), {.move = {0, -1}, .held = {Button::jump}}));
    EXPECT_FALSE(vaults(ledge(1.5), toward(0, {Button::jump}), load_profile("basic")));
}

TEST(Vault, LeavesStairsRampsAndGoodJumpsAlone) {
    Scene stairs = Scene().floor();
    for (int i = 0; i < 40; ++i) {
        stairs.box_between({-5, 0, -30}, {5, 0.3 * (i + 1), -0.32 * i});
    }
    EXPECT_FALSE(vaults(stairs));
    for (const float slope : {20.0F, 44.0F, 55.0F, 70.0F}) {
        Scene ramp = Scene().floor();
        ramp.ramp({0, 0, 0}, slope, 30);
        EXPECT_FALSE(vaults(ramp)) << slope;
    }
    Trial trial(ledge(0.6), {}, {.position = {0, 0, 2.5}, .velocity = {0, 0, -9.5F}}, runner());
    const Samples jump = trial.run(1, toward(0, {Button::sprint, Button::jump}));
    EXPECT_EQ(count_events(jump, events::vault), 0);
    EXPECT_NEAR(jump.back().position.y, 0.6, 0.002);
}

TEST(Vault, IsSmoothAndKeepsTheEntryVelocity) {
    for_each_setting([](const Setting& setting) {
        for (const auto& [speed, yaw, height] :
             {std::tuple{4.0F, 0.0F, 0.4}, {9.5F, 0.0F, 1.2}, {9.5F, 40.0F, 2.0}, {16.0F, -20.0F, 1.5}}) {
            SCOPED_TRACE(testing::Message() << speed << ' ' << yaw);
            const Vec3 velocity = look_rotation(yaw) * Vec3(0, 0, -speed);
            Scene scene;
            scene.box_between({-30, -20, -30}, {30, height, 0});
            const Profile drifting = tuned({{"air.acceleration", 0.0}, {"wall_run.enabled", false}}, runner());
            Trial trial(scene, setting,
                        {.position = DVec3(velocity * -0.22F) + DVec3(0, 0, 0.5), .velocity = velocity + Vec3(0, 1, 0)},
                        tuned({{"wall_climb.enabled", false}}, drifting));
            run_into(trial, moves::vault, toward(yaw));
            const Samples way = run_through(trial, moves::vault, toward(yaw));
            EXPECT_NEAR(way.back().position.y, height, 0.002);
            EXPECT_LT(glm::distance(way.back().velocity, DVec3(velocity)), speed * 0.02);
            for (std::size_t i = 1; i + 1 < way.size(); ++i) {
                ASSERT_LT(glm::length(acceleration(way[i - 1], way[i], setting)), 70 + speed * speed / 2) << i;
                ASSERT_TRUE(way[i].output.contacts.empty()) << i;
            }
        }
    });
}

TEST(Vault, NeedsRoomAllTheWay) {
    for (const bool mesh : {false, true}) {
        const auto vaults_with = [&](const DVec3& min, const DVec3& max) {
            Scene scene = ledge(1.5);
            scene.box_between(min, max);
            return count_events(before(scene, {.as_mesh = mesh}).run(1, toward(0, {Button::jump})), events::vault) > 0;
        };
        EXPECT_TRUE(vaults_with({-5, 3.4, -5}, {5, 4, 5}));
        EXPECT_FALSE(vaults_with({-5, 3.2, -5}, {5, 6, -0.1})) << "a roof over the landing";
        EXPECT_FALSE(vaults_with({-5, 2.6, 0.3}, {5, 2.7, 5})) << "a roof over the start";
        EXPECT_FALSE(vaults_with({-5, 2.5, -0.1}, {5, 6, -0.05})) << "a pane across the way";
        EXPECT_FALSE(vaults_with({-5, 1.5, -5}, {5, 9, -0.45})) << "a shelf that is too narrow";
        EXPECT_FALSE(vaults_with({-5, 1.5, -30}, {5, 9, 0})) << "a seam in a wall";
        EXPECT_TRUE(vaults_with({-5, 1.5, -5}, {5, 9, -0.7}));
    }
}

TEST(Vault, TakesRailsSlabsAndSlopingTops) {
    for (const Setting& setting : settings({30, 144})) {
        SCOPED_TRACE(setting.describe());
        for (const double depth : {0.02, 0.3}) {
            Trial trial = before(ledge(1.6, depth), setting);
            EXPECT_LT(trial.run(1.2, toward(0, {Button::jump})).back().position.z, -2) << depth;
        }
        Scene slab = Scene().floor();
        slab.box_between({-5, 2.05, -5}, {5, 2.15, 0});
        EXPECT_NEAR(before(slab, setting, no_jumper()).run(1, holding({Button::jump})).back().position.y, 2.15, 0.002);
        for (const float slope : {-20.0F, 30.0F, 55.0F}) {
            Scene roof = ledge(1.5, 0.01);
            roof.ramp({0, 1.5, 0}, slope, 10);
            const Sample last = before(roof, setting, no_jumper()).run(1, holding({Button::jump})).back();
            EXPECT_EQ(last.grounded() && last.position.z < -0.2, slope < 45) << slope;
        }
    }
}

TEST(Vault, NeverStartsDuringAWallRun) {
    Scene scene;
    scene.box_between({0.4, -9, -40}, {5, 1.9, 5});
    Trial trial(scene, {}, {.velocity = {0, 0, -9}}, runner());
    trial.tick(toward(0));
    const Samples run = trial.run(1.5, toward(-90));
    EXPECT_EQ(only(run, moves::wall_run).size(), run.size());
}

TEST(Vault, IsCancelledByLookingAway) {
    for_each_setting([](const Setting& setting) {
        Trial trial = before(ledge(2.1), setting, no_jumper());
        const double height = trial.run(0.2, holding({Button::jump})).back().position.y;
        const Samples fall = trial.run(1, holding({}, {100, 0}));
        EXPECT_TRUE(fall.front().output.has(events::vault_failed));
        EXPECT_LE(heights(fall).max, height);
        EXPECT_NEAR(fall.back().position.y, 0, 0.002);
    });
}

TEST(Vault, TimesOutWhenSomethingGetsInTheWay) {
    for_each_setting([](const Setting& setting) {
        Scene scene = ledge(2.1);
        scene.box({-52.5, 2.7, 1}, {100, 0.2F, 1.9F}).velocity = {25, 0, 0};
        Trial trial = before(scene, setting, no_jumper());
        const Samples way = trial.run(2.5, toward(0, {Button::jump}));
        EXPECT_NEAR(time_in(way, moves::vault, setting), 0.45 + 0.9 / 4 + 0.5, one_tick(setting));
        EXPECT_EQ(count_events(way, events::vault_failed), 1);
        EXPECT_NEAR(way.back().position.y, 0, 0.002);
    });
}

TEST(Vault, RidesAMovingLedge) {
    for_each_setting([](const Setting& setting) {
        for (const Vec3& velocity : {Vec3(6, 0, 0), Vec3(0, 2, -3), Vec3(-1, -2, 2)}) {
            Scene scene;
            scene.box({0, 0, -3}, {3, 3.6F, 6}).velocity = velocity;
            Trial trial(scene, setting, {.position = {0, 0, 0.6}, .velocity = velocity},
                        tuned({{"wall_climb.enabled", false}}, runner()));
            run_into(trial, moves::vault, holding({Button::jump}));
            const Sample last = trial.run(1.2).back();
            const DVec3 on_ledge = last.position - DVec3(velocity) * last.time;
            EXPECT_TRUE(last.grounded());
            EXPECT_LT(glm::distance(on_ledge, DVec3(0, 1.8, -0.5)), 0.25)
                << velocity.x << ' ' << on_ledge.x << ' ' << on_ledge.z;
        }
    });
}

} // namespace
} // namespace gambol::test::vault_test
