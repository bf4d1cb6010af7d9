#include "limbs/climber.hpp"

#include <gambol/input/orders.hpp>
#include <gambol/math/rotation.hpp>

namespace gambol::test::moves_test {
namespace {

const Input jump_ahead = toward(0, {Button::jump});

Scene window() {
    Scene scene;
    scene.floor();
    scene.box_between({-5, 0, -8.2}, {5, 1, -8});
    scene.box_between({-5, 2, -8.2}, {5, 5, -8});
    scene.box_between({-5, 1, -8.2}, {-0.5, 2, -8});
    scene.box_between({0.5, 1, -8.2}, {5, 2, -8});
    return scene;
}

Scene ladder() {
    Scene scene = ledge(5, -3);
    scene.box_between({-1, 0, -3}, {1, 5, -2.9}).surface.flags = Surface::ladder;
    return scene;
}

/// Between two decks 2 m up.
Scene pipe(bool round) {
    Scene scene = ledge(2, -9);
    scene.box_between({-3, 0, -1}, {3, 2, 1});
    for (int i = 0; i < (round ? 4 : 1); ++i) {
        // Four bars about one axis make sixteen faces.
        scene.box({0, 1.95, -5}, {round ? 0.04F : 0.1F, 0.1F, 8}, turn_about({0, 0, 1}, 45.0F * static_cast<float>(i)));
    }
    return scene;
}

/// A ladder must stay a body of its own.
std::vector<Setting> box_settings(std::initializer_list<double> rates) {
    std::vector<Setting> all = settings(rates);
    std::erase_if(all, [](const Setting& setting) { return setting.as_mesh; });
    return all;
}

TEST(Leap, GoesThroughAWindowThatStopsTheStandingCapsule) {
    for (const Setting& setting : settings({30, 60, 240})) {
        for (const auto& [take_off, delay, x] :
             {std::tuple{-4.0, 0.1, 0.0}, {-4.5, 0.3, 0.0}, {-5.5, 0.04, 0.0}, {-6.0, 0.1, 0.0}, {-4.5, 0.1, 0.35}}) {
            for (const bool is_capsule : {false, true}) {
                SCOPED_TRACE(setting.describe() + testing::PrintToString(std::tuple(take_off, delay, x)));
                Trial trial(window(), setting, {.position = {x, 0, 0}}, is_capsule ? Profile() : climber());
                run_until(trial, toward(0, {Button::sprint}), passes(take_off));
                trial.run(delay, toward(0, {Button::sprint, Button::jump}));
                const Samples samples = trial.run(2.5, toward(0, {Button::dive}));
                ASSERT_EQ(trial.now().position.z < -9, !is_capsule);
                if (!is_capsule) {
                    const State& through = std::ranges::find_if(samples, passes(-8.1))->state;
                    EXPECT_EQ(through.move, moves::leap);
                    EXPECT_LT((through.attitude * Vec3(0, 1, 0)).z, -0.99F);
                    EXPECT_LT(through.height, 0.6F);
                    EXPECT_NEAR(head(trial.now()), 1.8, 0.01);
                }
            }
        }
    }
}

TEST(Leap, IntoAWallFallsAndGetsUp) {
    Trial trial(ledge(9, -3), {}, {}, climber());
    trial.run(0.1, jump_ahead);
    EXPECT_EQ(count_events(trial.run(3, toward(0, {Button::dive})), events::leap), 1);
    EXPECT_EQ(trial.state.stance, stances::stand);
    EXPECT_NEAR(head(trial.now()), 1.8, 0.002);
}

TEST(Prone, CrawlsUnderSixtyCentimetresAndStaysDownUntilThereIsRoom) {
    for (const Setting& setting : settings({30, 240})) {
        SCOPED_TRACE(setting.describe());
        Scene scene;
        scene.floor().box_between({-5, 0.6, -5}, {5, 3, -2});
        Trial trial(scene, setting, {}, climber());
        // It even lies down with its face to the gap.
        EXPECT_GT(trial.run(1.5, toward(0, {Button::crouch})).back().position.z, -2);
        run_until(trial, toward(0, {Button::prone}), passes(-3));
        const Samples inside = run_until(trial, toward(0), passes(-5));
        EXPECT_LT(extent(inside, head).max, 0.6);
        EXPECT_TRUE(
            std::ranges::all_of(inside, [](const Sample& sample) { return sample.state.stance == stances::prone; }));
        trial.run(2, toward(0));
        EXPECT_NEAR(head(trial.now()), 1.8, 0.002);
    }
}

TEST(Prone, LiesAlongSlopesAndStairs) {
    for (const Setting& setting : settings()) {
        for (const float degrees : {25.0F, 40.0F}) {
            Scene scene;
            scene.floor().ramp({0, 0, -2}, degrees, 20);
            Trial trial(scene, setting, {}, climber());
            EXPECT_EQ(count_airborne(run_until(trial, toward(0, {Button::prone}), passes(-4))), 0);
            EXPECT_NEAR((trial.state.attitude * Vec3(0, 1, 0)).y, std::sin(degrees * radians_per_degree), 0.01);
        }
        Scene stairs;
        stairs.floor();
        for (int i = 0; i < 8; ++i) {
            stairs.box_between({-3, 0, -40}, {3, 0.2 * (i + 1), -2 - 0.3 * i});
        }
        Trial trial(stairs, setting, {}, climber());
        EXPECT_EQ(count_airborne(run_until(trial, toward(0, {Button::prone}), passes(-5))), 0) << setting.describe();
        EXPECT_EQ(count_airborne(run_until(trial, toward(180, {Button::prone}),
                                           [](const Sample& one) { return one.position.z > 0; })),
                  0);
    }
}

TEST(Stances, AChangeWithNoRoomToFinishGivesWayToAnother) {
    // A shaft too short to lie down in.
    Scene scene;
    scene.floor().box_between({-3, 0, -2}, {3, 3, -0.5});
    scene.box_between({-3, 0, 0.5}, {3, 3, 2});
    Trial trial(scene, {}, {}, climber());
    trial.run(1.5, {.held = {Button::prone}});
    EXPECT_NE(trial.state.memory.limbs.change_left, 0);
    trial.run(2, {.held = {Button::crouch}});
    EXPECT_EQ(trial.state.stance, stances::crouch);
    EXPECT_NEAR(head(trial.now()), 1, 0.002);
}

TEST(Stances, ABodyInASlotThatIsTooTightForACrouchStillGetsLower) {
    for (const Setting& setting : settings({30, 240})) {
        for (const float lean : {0.0F, 35.0F}) {
            SCOPED_TRACE(setting.describe() + ", " + std::to_string(lean));
            const Quat slant = look_rotation(0, -lean);
            Scene scene;
            scene.floor();
            for (const float side : {-0.45F, 0.45F}) {
                scene.box(DVec3(0, 1.125, 0) + DVec3(slant * Vec3(0, 0, side)), {6, 6, 0.5F}, slant);
            }
            Trial trial(scene, setting, {}, climber());
            trial.state.attitude = slant;
            trial.state.height = 0; // So that the torso hangs at its usual height.
            trial.run(1, {.held = {Button::crouch}});
            const BodyShape shape = *body_shape(trial.profile, trial.state);
            const Vec3 spine = orientation(trial.state) * trial.state.attitude * Vec3(0, 1, 0);
            const auto along = [&](const Vec3& point) { return glm::dot(point, spine); };
            EXPECT_LT(2 * (along(std::ranges::max(shape.points, {}, along)) + shape.rounding), 0.95);
        }
    }
}

TEST(Stances, EachHasThreeSpeeds) {
    const std::vector<std::pair<Buttons, std::array<double, 3>>> cases{{{}, {2, 5, 8}},
                                                                       {{Button::crouch}, {1, 2.5, 3.5}},
                                                                       {{Button::prone}, {0.5, 1.2, 1.8}},
                                                                       {{Button::grapple}, {2.5, 7, 14}}};
    for (const auto& [stance, speeds] : cases) {
        const std::array<Buttons, 3> paces{Buttons{Button::slow}, Buttons{}, Buttons{Button::sprint}};
        for (std::size_t pace = 0; pace < 3; ++pace) {
            Trial trial(Scene().floor(), {}, {}, climber());
            EXPECT_NEAR(trial.speed(trial.run(3, toward(0, stance | paces[pace])).back()), speeds[pace], 0.01);
        }
    }
}

TEST(Stances, OnALadderOrAPipeHaveThreeSpeedsToo) {
    const std::array<Buttons, 3> paces{Buttons{Button::slow}, Buttons{}, Buttons{Button::sprint}};
    for (std::size_t pace = 0; pace < 3; ++pace) {
        SCOPED_TRACE(pace);
        Trial climbing(ladder(), {}, {}, climber());
        run_until(climbing, toward(0, paces[pace]), [](const Sample& sample) { return sample.position.y > 2; });
        EXPECT_NEAR(climbing.now().velocity.y, (std::array{0.8, 2.0, 3.0}[pace]), 0.01);
        for (const auto& [stance, speeds] :
             {std::pair{Buttons{}, std::array{0.8, 2.0, 3.0}}, {Buttons{Button::crouch}, std::array{0.4, 0.8, 1.2}}}) {
            Trial balancing(pipe(true), {}, {.position = {0, 2.1, -2}}, climber());
            balancing.run(1, {.held = stance});
            EXPECT_NEAR(balancing.speed(balancing.run(1, toward(0, stance | paces[pace])).back()), speeds[pace], 0.01);
            EXPECT_EQ(balancing.state.move, moves::narrow);
        }
    }
}

TEST(Stances, ALeapHasThreeSpeedsFromItsFirstTick) {
    for (const Setting& setting : settings({30, 240})) {
        for (const auto& [pace, speed] :
             {std::pair{Buttons{Button::slow}, 4.0}, {Buttons{}, 6.0}, {Buttons{Button::sprint}, 8.0}}) {
            SCOPED_TRACE(setting.describe() + ", " + std::to_string(speed));
            Trial trial(Scene().floor(), setting, {.position = {0, 20, 0}}, climber());
            const Samples samples = trial.run(0.5, {.held = pace | Buttons{Button::dive}});
            EXPECT_NEAR(trial.speed(samples.front()), speed, 0.01);
            EXPECT_NEAR(trial.speed(samples.back()), speed, 0.01);
        }
    }
}

TEST(Stances, OneThatLiesDownCrawlsUnlessItHasASpeed) {
    Profile profile = load_profile("ninja");
    ASSERT_TRUE(profile.tuning.set("body.motor", "limbs").ok());
    ASSERT_TRUE(profile.tuning.set("ground.crouch_speed", 3.0).ok());
    ASSERT_TRUE(profile.set_body_plan(*climber().body_plan()).ok());
    Trial trial(Scene().floor(), {}, {}, profile);
    EXPECT_NEAR(trial.speed(trial.run(2, toward(0, {Button::prone})).back()), 1.5, 0.01);
    EXPECT_NEAR(trial.speed(trial.run(2, toward(0, {Button::prone, Button::slow})).back()), 0.6, 0.01);
}

TEST(Stances, PermitOnlyTheirMoves) {
    Trial trial(Scene().floor(), {}, {}, climber());
    trial.run(1, {.held = {Button::prone}});
    EXPECT_EQ(count_airborne(trial.run(1, {.held = {Button::prone, Button::jump}})), 0);
    trial.run(1);
    EXPECT_FALSE(trial.tick({.held = {Button::jump}}).grounded());
}

TEST(Climb, GoesUpSidewaysAndDownAndOffAtBothEnds) {
    for (const Setting& setting : box_settings({30, 60, 240})) {
        SCOPED_TRACE(setting.describe());
        Trial trial(ladder(), setting, {}, climber());
        run_until(trial, toward(0), [](const Sample& sample) { return sample.position.y > 2; });
        EXPECT_EQ(trial.state.stance, stances::climb);
        EXPECT_NEAR(trial.now().velocity.y, 2, 1e-3);
        EXPECT_EQ(trial.now().output.limbs.size(), 4U);
        trial.run(0.3);
        EXPECT_LT(heights(trial.run(1)).spread(), 1e-4);

        const Samples aside = trial.run(2, {.move = {1, 0}});
        EXPECT_EQ(count_move(aside, moves::climb), std::ssize(aside));
        EXPECT_NEAR(trial.now().position.x, 0.95, 0.12);
        EXPECT_LT(heights(aside).spread(), 0.01);
        trial.run(0.5, {.move = {-1, 0}});

        run_until(trial, {.move = {0, -1}}, is_grounded, 1.5);
        EXPECT_NEAR(trial.now().position.y, 0, 0.002);
        EXPECT_GT(trial.run(0.5, {.move = {0, -1}}).back().position.z, -1);

        run_until(trial, toward(0), passes(-4), 5);
        EXPECT_NEAR(trial.now().position.y, 5, 0.002);
        // Backing over the edge takes hold of it again.
        const Samples down =
            run_until(trial, {.move = {0, -1}}, [](const Sample& sample) { return sample.position.y < 0.01; });
        EXPECT_GT(extent(down, [](const Sample& sample) { return sample.velocity.y; }).min, -2.1);
    }
}

TEST(Climb, NeedsTheTagAndEndsWithAJumpOrALookDown) {
    Trial bare(ledge(5, -3), {}, {}, climber());
    EXPECT_EQ(count_airborne(bare.run(2, toward(0))), 0);

    Trial trial(ladder(), {}, {}, climber());
    trial.run(2, toward(0));
    EXPECT_LT(trial.run(0.3, {.move = {0, 1}, .look = {0, -70}}).back().velocity.y, -1.9);
    trial.tick({.held = {Button::jump}});
    run_until(trial, {}, is_grounded, 1.5);
    EXPECT_GT(trial.now().position.z, -1);
}

TEST(Climb, TakesRungsAndALadderThatMoves) {
    Scene scene = ledge(4, -3);
    for (int rung = 1; rung <= 13; ++rung) {
        scene.box({0, 0.3 * rung, -2.85}, {0.5F, 0.04F, 0.04F}).surface.flags = Surface::ladder;
    }
    Trial rungs(scene, {}, {}, climber());
    run_until(rungs, toward(0), passes(-4), 4);

    Scene ship;
    LevelBody& side = ship.floor().box({0, 5, -1}, {3, 10, 0.2F});
    side.surface.flags = Surface::ladder;
    side.velocity = {2, 0, 1};
    Trial trial(ship, {}, {}, climber());
    trial.run(1.5, toward(0));
    trial.run(0.5);
    const DVec3 offset = trial.now().position - trial.pose(1).position;
    trial.run(2);
    EXPECT_EQ(trial.state.move, moves::climb);
    EXPECT_LT(glm::distance(trial.now().position - trial.pose(1).position, offset), 0.01);
}

TEST(Narrow, CrossesATenCentimetrePipeWithoutPerfectAim) {
    for (const Setting& setting : settings({30, 120})) {
        for (const bool round : {false, true}) {
            for (const auto& [x, yaw] : {std::pair{0.0, 0.0F}, {0.1, 0.0F}, {0.2, 12.0F}}) {
                SCOPED_TRACE(setting.describe() + testing::PrintToString(std::tuple(round, x, yaw)));
                Trial trial(pipe(round), setting, {.position = {x, 2, 0}}, climber());
                Samples samples = run_until(trial, toward(yaw), passes(-5));
                EXPECT_EQ(trial.state.move, moves::narrow);
                EXPECT_EQ(trial.state.stance, stances::narrow);
                EXPECT_NEAR(trial.now().position.x, 0, 0.03);
                EXPECT_NEAR(trial.speed(trial.now()), 2, 0.05);
                EXPECT_EQ(trial.now().output.limbs.size(), 2U);
                EXPECT_EQ(count_airborne(samples) + count_airborne(run_until(trial, toward(yaw), passes(-10))), 0);
                EXPECT_EQ(trial.state.stance, stances::stand);
            }
        }
    }
}

TEST(Narrow, IsABeamHoweverItIsRolled) {
    for (const Setting& setting : settings()) {
        for (const float roll : {0.0F, 20.0F, 45.0F}) {
            for (const float width : {0.1F, 0.14F}) {
                SCOPED_TRACE(setting.describe() + testing::PrintToString(std::pair(roll, width)));
                Scene scene;
                scene.floor().box({0, 2, 0}, {width, width, 20}, turn_about({0, 0, 1}, roll));
                Trial trial(scene, setting, {.position = {0, 2.2, 0}}, climber());
                trial.run(1);
                EXPECT_EQ(count_move(trial.run(2, toward(10)), moves::narrow), 120);
            }
        }
    }
}

TEST(Narrow, IsLandedOnSatAstrideAndSteppedOff) {
    Trial trial(pipe(true), {}, {.position = {0.03, 3, -5}}, climber());
    trial.run(1.5);
    EXPECT_EQ(trial.state.move, moves::narrow);
    trial.run(1.5, toward(0, {Button::crouch}));
    EXPECT_EQ(climber().stance_name(trial.state.stance), "astride");
    EXPECT_NEAR(trial.speed(trial.now()), 0.8, 0.02);
    EXPECT_NEAR(head(trial.now()), 3, 0.02);
    trial.run(2, toward(90));
    EXPECT_NEAR(trial.now().position.y, 0, 0.002);
    EXPECT_EQ(trial.state.stance, stances::stand);
}

TEST(Narrow, IsNotTheEdgeOrTheCornerOfADeck) {
    for (const DVec3& place : {DVec3(2.97, 2, 0), DVec3(3.05, 2, 0), DVec3(2.98, 2, 0.98)}) {
        for (const float yaw : {0.0F, 20.0F, 45.0F}) {
            Trial trial(pipe(false), {}, {.position = place, .look = {yaw, 0}}, climber());
            EXPECT_EQ(count_move(trial.run(0.3, {.look = {yaw, 0}}), moves::idle), 18) << place.x << ' ' << yaw;
        }
    }
}

TEST(Fly, GoesAlongTheViewHeadFirstHoversAndLands) {
    for (const Setting& setting : settings({30, 240})) {
        for (const float pitch : {-60.0F, 0.0F, 80.0F}) {
            SCOPED_TRACE(setting.describe() + ", " + std::to_string(pitch));
            Trial trial(Scene().floor(), setting, {.position = {0, 30, 0}}, climber());
            trial.run(3, {{0, 1}, {0, pitch}, {Button::grapple}});
            const Vec3 view = look_rotation(0, pitch) * Vec3(0, 0, -1);
            EXPECT_LT(glm::distance(Vec3(trial.now().velocity), view * 7.0F), 0.01F);
            EXPECT_GT(glm::dot(trial.state.attitude * Vec3(0, 1, 0), view), 0.99F);
            trial.run(3);
            EXPECT_LT(heights(trial.run(1)).spread(), 1e-3);
            EXPECT_GT((trial.state.attitude * Vec3(0, 1, 0)).y, 0.999F);
            run_until(trial, {.held = {Button::grapple}}, is_grounded, 3);
            EXPECT_EQ(trial.state.stance, stances::stand);
        }
    }
}

TEST(Fly, StartsAndEndsOnAnyButton) {
    for (const auto& [button, name] : button_names) {
        Trial trial(Scene().floor(), {}, {.position = {0, 30, 0}},
                    tuned({{"fly.button", std::string(name)}}, climber()));
        for (const bool flies : {true, false}) {
            trial.tick({.pressed = {button}});
            EXPECT_EQ(trial.run(0.5).back().state.move == moves::fly, flies) << name;
        }
    }
}

TEST(Orders, OneTakesOverFromAClimberAndHandsBack) {
    Trial trial(ledge(1.5, -6), {}, {}, climber());
    Orders orders;
    Cache cache;
    const auto tick = [&] {
        trial.tick(orders.steer(trial.profile, trial.stage.world(), trial.state, toward(90), 1.0F / 60, cache));
    };
    orders.give(orders::GoTo{{3, 1.5, -9}});
    while (orders.in_charge() && trial.now().time < 15) {
        tick();
    }
    EXPECT_EQ(orders.status(), OrderStatus::arrived);
    EXPECT_LT(glm::distance(trial.now().position, DVec3(3, 1.5, -9)), 0.35);
    for (int i = 0; i < 30; ++i) {
        tick();
    }
    EXPECT_NEAR(trial.now().velocity.x, -5, 0.01);
}

} // namespace
} // namespace gambol::test::moves_test
