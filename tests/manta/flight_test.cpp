#include "manta/film.hpp"
#include "support/trial.hpp"

namespace gambol::test::flight_test {
namespace {

constexpr Buttons jump{Button::jump};
constexpr Buttons dive{Button::dive};

TEST(ChargedJump, LeavesOnReleaseToTheHeightOfItsCurve) {
    in_every_setting([](const Setting& setting) {
        for (const auto& [held, height] : {std::pair{0.2, 2.15}, {1.0, 4.75}, {2.0, 8.0}, {3.0, 8.0}}) {
            const Film film(plain(), setting, {held + 2, {hold(0, jump), hold(held, {})}});
            EXPECT_TRUE(film.at(held).state.grounded());
            EXPECT_NEAR(film.first(events::jump).time, held + 1 / setting.rate, 1e-6);
            EXPECT_NEAR(film.top(), height, 0.01);
            EXPECT_EQ(film.count(events::full_charge), held >= 2 ? 1 : 0);
            EXPECT_EQ(film.count(events::full_jump), held >= 2 ? 1 : 0);
            if (held >= 2) {
                EXPECT_NEAR(film.first(events::full_charge).time, 2, 1e-6);
            }
        }
    });
}

TEST(ChargedJump, SprintHasItsOwnCurveAndSpeedAddsHeight) {
    in_every_setting([](const Setting& setting) {
        const auto top = [&](const Vec2& move, Buttons sprint) {
            return Film(plain(), setting, {5, {steer(0, move), hold(0, jump | sprint), hold(3, sprint)}}).top();
        };
        EXPECT_NEAR(top({0, 0}, {Button::sprint}), 12, 0.01);
        EXPECT_NEAR(top(ahead, {}), 8 * (1 + 0.5 * 14 / 22), 0.01);
        EXPECT_NEAR(top(ahead, {Button::sprint}), 12 * 1.5, 0.01);
    });
}

TEST(ChargedJump, AddsTheSlopesVerticalVelocityWithinItsLimits) {
    in_every_setting([](const Setting& setting) {
        const auto take_off = [&](float slope, double speed) {
            const Profile profile = tuned({{"ground.walk_speed", speed}, {"cruise.build", Curve{{0, 500}}}}, manta());
            const Script script{1, {steer(0, ahead), hold(0, jump), hold(0.8, {})}, resting_on(slope), profile};
            return Film(hillside(slope), setting, script).value_of(events::jump);
        };
        EXPECT_NEAR(take_off(30, 14) - take_off(0, 14), 7, 0.01);
        EXPECT_NEAR(take_off(-30, 14) - take_off(0, 14), -7, 0.01);
        EXPECT_NEAR(take_off(30, 80) - take_off(0, 80), 30, 0.01);
        EXPECT_NEAR(take_off(-30, 80) - take_off(0, 80), -10, 0.01);
    });
}

TEST(ChargedJump, RisesUnderTwoGAndFallsUnderThreeAndAHalf) {
    in_every_setting([](const Setting& setting) {
        const Film film(plain(), setting, {4, {hold(0, jump), hold(2, {})}});
        EXPECT_NEAR((film.at(2.6).velocity.y - film.at(2.1).velocity.y) / 0.5, -2 * 9.81, 0.01);
        EXPECT_NEAR((film.at(3.5).velocity.y - film.at(3).velocity.y) / 0.5, -3.5 * 9.81, 0.01);
        EXPECT_NEAR(film.value_of(events::land), std::sqrt(2 * 3.5 * 9.81 * 8), 0.05);
    });
}

TEST(ChargedJump, WorksJustAfterALedgeButNotInTheAirOrWhenForbidden) {
    in_every_setting([](const Setting& setting) {
        Scene ledge;
        ledge.box_between({-5, -1, -14}, {5, 0, 5});
        const auto jumps = [&](double release, const Controls& controls = {}) {
            const std::vector inputs{steer(0, ahead), hold(0, jump), hold(release, {}), hold(release + 0.04, jump),
                                     hold(release + 0.08, {})};
            return Film(ledge, setting, {2, inputs, {.velocity = cruising.velocity, .controls = controls}})
                .count(events::jump);
        };
        EXPECT_EQ(jumps(1.1), 1);
        EXPECT_EQ(jumps(1.3), 0);
        EXPECT_EQ(jumps(0.5, {.forbidden = manta().mask(moves::charged_jump)}), 0);
    });
}

TEST(ChargedJump, AReleaseJustBeforeLandingStillJumps) {
    in_every_setting([](const Setting& setting) {
        // The fall takes a second.
        for (const auto& [release, jumps] : {std::pair{0.97, 1}, {0.8, 0}}) {
            const Film film(plain(), setting, {1.5, {hold(0, jump), hold(release, {})}, {.position = {0, 17.1, 0}}});
            EXPECT_EQ(film.count(events::jump), jumps);
            EXPECT_EQ(film.at(1.5).state.memory.charge, 0);
        }
    });
}

TEST(Dive, NeedsSixMetresBelow) {
    in_every_setting([](const Setting& setting) {
        const Film low(plain(), setting, {1, {hold(0, dive)}, {.position = {0, 5.95, 0}}});
        EXPECT_EQ(low.count(events::dive), 0);
        const Film high(plain(), setting, {1, {hold(0, dive)}, {.position = {0, 6.05, 0}}});
        EXPECT_EQ(high.rows[1].state.move, moves::dive.id);
        EXPECT_LT(high.first(events::land).time, low.first(events::land).time - 0.1);
    });
}

TEST(Dive, PlungesAlongItsGravityCurve) {
    in_every_setting([](const Setting& setting) {
        const Profile profile = tuned({{"dive.gravity", Curve{{0, 0}, {1, 6}}}}, manta());
        const Film film({}, setting, {1, {hold(0, dive), hold(0.1, {})}, {.velocity = {0, 9, -14}}, profile});
        EXPECT_NEAR(film.at(1).velocity.y, -19.62 * 3, 0.01);
        EXPECT_NEAR(film.at(1).feet.y, -19.62, 0.01);
        EXPECT_NEAR(film.at(1).feet.z, -14, 0.01);
        EXPECT_LT(film.at(1).pitch(), -50);
    });
}

TEST(Landing, IsGradedByTheHeightFallenAndTheDive) {
    constexpr std::array grades{events::soft_landing, events::high_landing, events::soft_dive_landing,
                                events::high_dive_landing};
    in_every_setting([&](const Setting& setting) {
        for (const auto& [height, dives, grade] : {std::tuple{1.97, false, Name()},
                                                   {2.0, false, events::soft_landing},
                                                   {16.95, false, events::soft_landing},
                                                   {17.02, false, events::high_landing},
                                                   {16.95, true, events::soft_dive_landing},
                                                   {17.02, true, events::high_dive_landing}}) {
            const Film film(plain(), setting, {2, {hold(0.3, dives ? dive : Buttons{})}, {.position = {0, height, 0}}});
            for (const Name& one : grades) {
                EXPECT_EQ(film.count(one), one == grade ? 1 : 0) << height << ' ' << one.text;
            }
            if (!grade.text.empty()) {
                EXPECT_TRUE(film.first(events::land).output.has(grade));
                EXPECT_NEAR(film.value_of(grade), height, 0.01);
            }
        }
        const Film leap(plain(), setting, {4, {steer(0, ahead), hold(0, jump), hold(2, {})}});
        EXPECT_NEAR(leap.value_of(events::soft_landing), leap.top(), 0.03);
    });
}

TEST(Landing, DoesNotCountTheFallBeforeATeleport) {
    Trial trial(plain(), {}, {.position = {0, 500, 0}}, manta());
    trial.run(2);
    teleport(trial.state, {{0, 3, 0}, {0, -1, 0}});
    const Samples samples = trial.run(1);
    EXPECT_EQ(count_events(samples, events::high_landing), 0);
    EXPECT_EQ(count_events(samples, events::soft_landing), 1);
}

/// Across the way, from 20 to 30 m ahead. It is a solid, or with `hollow` a closed mesh.
Scene with_obstacle(std::uint32_t flags, bool hollow = false) {
    Scene obstacle;
    obstacle.box({0, 1, -25}, {100, 3, 10});
    Scene scene = plain();
    scene.bodies.push_back(obstacle.level({.as_mesh = hollow}).bodies.at(0));
    scene.bodies.back().surface.flags = flags;
    return scene;
}

/// Merging boxes into one mesh would lose their tags.
Setting apart(Setting setting) {
    setting.as_mesh = false;
    return setting;
}

TEST(Burrow, LastsWhileDiveIsHeldAndFollowsALandingInADive) {
    in_every_setting([](const Setting& setting) {
        const Film held(plain(), setting, {3, {steer(0, {1, 0}), hold(1, dive), hold(2, {})}, cruising});
        EXPECT_NEAR(held.first(events::burrow).time, 1 + 1 / setting.rate, 1e-6);
        EXPECT_NEAR(held.first(events::surface).time, 2 + 1 / setting.rate, 1e-6);
        EXPECT_EQ(held.at(2).state.move, moves::burrow.id);
        EXPECT_NEAR(held.turn_rate(0, 3), -65, 0.05);

        const Film dived(plain(), setting, {2, {hold(0, dive), hold(0.1, {})}, {.position = {0, 10, 0}}});
        EXPECT_EQ(dived.first(events::land).state.move, moves::burrow.id);
        EXPECT_NEAR(dived.first(events::surface).time - dived.first(events::burrow).time, 0.5, 1.01 / setting.rate);
    });
}

TEST(Burrow, PassesUnderTaggedObstaclesOnly) {
    in_every_setting([](const Setting& setting) {
        const auto reach = [&](std::uint32_t flags, Buttons held) {
            const Script script{3, {steer(0, ahead), hold(0, held)}, cruising};
            return Film(with_obstacle(flags), apart(setting), script).at(3).feet.z;
        };
        EXPECT_NEAR(reach(Surface::burrow, dive), -42, 0.01);
        EXPECT_NEAR(reach(Surface::burrow, {}), -19.5, 0.01);
        EXPECT_NEAR(reach(0, dive), -19.5, 0.01);
    });
}

TEST(Burrow, CannotSurfaceOrJumpInsideAnObstacle) {
    in_every_setting([](const Setting& setting) {
        for (const bool hollow : {false, true}) {
            const Scene scene = with_obstacle(Surface::burrow, hollow);
            const Film through(scene, apart(setting),
                               {3, {steer(0, ahead), hold(0, dive | jump), hold(1.7, {})}, cruising});
            EXPECT_NEAR(through.first(events::surface).feet.z, -30.5 - 7 / setting.rate, 7.1 / setting.rate);
            EXPECT_EQ(through.count(events::jump), 0);

            const Film stays(scene, apart(setting),
                             {6, {steer(0, ahead), hold(0, dive), steer(0.7, {0, 0}), hold(3, {})}, cruising});
            EXPECT_NEAR(stays.at(6).feet.z, -25, 4);
            EXPECT_EQ(stays.at(6).state.move, moves::burrow.id);
        }
    });
}

TEST(Burrow, AJumpLeapsOutOfItAndDivesBackFromTheTop) {
    in_every_setting([](const Setting& setting) {
        const Film film(plain(), setting, {4, {hold(0, dive | jump), hold(2, dive)}});
        EXPECT_TRUE(film.first(events::jump).output.has(events::surface));
        EXPECT_NEAR(film.top(), 8, 0.01);
        EXPECT_EQ(film.count(events::soft_dive_landing), 1);
        EXPECT_EQ(film.count(events::burrow), 2);
    });
}

TEST(Burrow, SomeGroundForbidsItAndNoneLetsItFallThrough) {
    in_every_setting([](const Setting& setting) {
        Scene scene;
        scene.box_between({-9, -1, 9}, {9, 0, -14});
        scene.box_between({-9, -1, -14}, {9, 0, -99}).surface.flags = Surface::no_burrow;
        const Film onto(scene, apart(setting), {3, {steer(0, ahead), hold(0, dive)}, cruising});
        EXPECT_NEAR(onto.first(events::surface).feet.z, -14.2, 0.4);
        EXPECT_EQ(onto.count(events::burrow), 1);
        const Film dived(scene, apart(setting), {2, {hold(0, dive)}, {.position = {0, 10, -30}}});
        EXPECT_EQ(dived.count(events::soft_dive_landing), 1);
        EXPECT_EQ(dived.count(events::burrow), 0);

        scene.bodies[0].surface.flags = Surface::burrow;
        const Film on_obstacle(scene, apart(setting), {1, {hold(0, dive)}});
        EXPECT_EQ(on_obstacle.at(1).state.move, moves::burrow.id);
        EXPECT_NEAR(on_obstacle.at(1).feet.y, 0, 0.005);
    });
}

} // namespace
} // namespace gambol::test::flight_test
