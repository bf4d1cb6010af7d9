#include "manta/film.hpp"

#include <gambol/io/profile_file.hpp>

namespace gambol::test::cruise_test {
namespace {

TEST(Cruise, SpeedBuildsAndFadesAlongItsCurves) {
    const Profile even = tuned({{"cruise.build", Curve{{0, 7}}}, {"cruise.fade", Curve{{0, 14}}}}, manta());
    const Script script{9, {steer(0, ahead), hold(2, {Button::sprint}), steer(5, {0, 0})}};
    const Film finest(plain(), {240}, script);
    in_every_setting([&](const Setting& setting) {
        const Film film(plain(), setting, script);
        EXPECT_GT(film.at(0.5).speed(), 1.2 * (film.at(1).speed() - film.at(0.5).speed()));
        EXPECT_NEAR(film.at(2).speed(), 14, 0.001);
        EXPECT_NEAR(film.at(5).speed(), 22, 0.001);
        EXPECT_EQ(film.at(6).state.move, moves::cruise.id);
        EXPECT_EQ(film.at(9).state.move, moves::idle.id);
        EXPECT_LT(glm::distance(film.at(9).feet, finest.at(9).feet), 0.05);

        const Film straight(plain(), setting, {4, {steer(0, ahead), steer(2, {0, 0})}, {}, even});
        EXPECT_NEAR(straight.at(1).speed(), 7, 0.01);
        EXPECT_NEAR(straight.at(4).feet.z, -14 - 7, 0.02);
    });
}

TEST(Cruise, SidewaysCarvesACircleAndADiagonalAWiderOne) {
    in_every_setting([](const Setting& setting) {
        for (const auto& [move, rate] : {std::pair{Vec2(1, 0), -65}, {Vec2(-1, 0), 65}, {Vec2(-1, 1), 25}}) {
            const Film film(plain(), setting, {7, {steer(0, move)}, cruising});
            const DVec3 center(-14 / (rate * radians_per_degree), 0, 0);
            for (const Row& row : film.rows) {
                ASSERT_NEAR(row.speed(), 14, 0.005);
                ASSERT_NEAR(glm::distance(row.feet, center), std::abs(center.x), 0.03);
            }
            EXPECT_NEAR(film.turn_rate(0, 7), rate, 0.05);
        }
    });
}

TEST(Cruise, SidewaysCirclesFromRestAndUnderAnyCamera) {
    in_every_setting([](const Setting& setting) {
        for (const char* camera : {"follow", "orbit"}) {
            const Profile profile = tuned({{"camera.kind", std::string(camera)}}, manta());
            EXPECT_NEAR(Film(plain(), setting, {8, {steer(0, {1, 0})}, {}, profile}).turn_rate(1, 8), -65, 0.05);
        }
    });
}

TEST(Cruise, SteersRelativeToTheView) {
    in_every_setting([](const Setting& setting) {
        const Film film(plain(), setting, {5, {{.move = ahead, .yaw = -90}}, cruising});
        EXPECT_NEAR(film.turn_rate(0, 0.5), -65, 0.1);
        EXPECT_NEAR(film.at(5).heading(), -90, 1);
    });
}

TEST(Cruise, TurnsOnTheSpotAtRestAndFasterWhenSlow) {
    in_every_setting([](const Setting& setting) {
        const Film about(plain(), setting, {2, {steer(0, {0, -1})}});
        EXPECT_LT(glm::length(about.at(0.4).feet), 0.001);
        EXPECT_NEAR(std::abs(about.at(0.4).state.facing), 144, 0.1);
        EXPECT_NEAR(about.at(2).velocity.z, 14, 0.01);
        EXPECT_NEAR(about.at(2).feet.x, 0, 0.01);
        for (const auto& [speed, rate] : {std::pair{4.0F, 130}, {5.1F, 65}}) {
            const Profile slow = tuned({{"ground.walk_speed", speed}}, manta());
            const Film film(plain(), setting, {3, {steer(0, {-1, 0})}, {.velocity = {0, 0, -speed}}, slow});
            EXPECT_NEAR(film.turn_rate(0, 0.5), rate, 0.2);
        }
    });
}

TEST(Cruise, TurnsTwiceAsFastInTheAirAndKeepsItsSpeedThere) {
    in_every_setting([](const Setting& setting) {
        const Film film({}, setting, {3, {steer(0, {1, 0}), steer(2, {0, 0})}, cruising});
        EXPECT_NEAR(film.turn_rate(0, 2), -130, 2.5);
        EXPECT_NEAR(std::hypot(film.at(3).velocity.x, film.at(3).velocity.z), 14, 0.01);
    });
}

TEST(Cruise, SkimsAlongAWallButDoesNotRaceOffOneThatItFaces) {
    in_every_setting([](const Setting& setting) {
        Scene scene = plain();
        scene.box({0, 5, -11}, {400, 10, 2});
        const auto speed_along = [&](float yaw) {
            const Film film(scene, setting, {5, {steer(0, ahead)}, {.look = {yaw, 0}}});
            EXPECT_NEAR(film.at(5).feet.z, -9.5, 0.5);
            return film.at(5).speed();
        };
        EXPECT_LT(speed_along(0), 0.01);
        EXPECT_LT(speed_along(5), 2);
        EXPECT_GT(speed_along(60), 13.9);
    });
}

TEST(Cruise, LapsAPlanetOnTheGround) {
    Scene planet{.bodies = {{.shape = SphereShape{30}}}, .gravity_center = DVec3(0)};
    const Film film(planet, {}, {15, {steer(0, ahead)}, {.position = {0, 30, 0}}});
    for (const Row& row : film.between(2, 15)) {
        ASSERT_TRUE(row.state.grounded());
        ASSERT_NEAR(row.speed(), 14, 0.02);
        ASSERT_NEAR(row.feet.x, 0, 0.01);
        ASSERT_NEAR(row.pitch(), 0, 0.5);
        ASSERT_GT(glm::length(row.eye), 30.5);
    }
}

TEST(Tilt, SettlesOnTheGroundAtRateFive) {
    in_every_setting([](const Setting& setting) {
        const Film up(hillside(20), setting, {3, {}, resting_on(20)});
        EXPECT_NEAR(up.at(0.2).pitch(), 20 * (1 - std::exp(-1)), 0.05);
        EXPECT_NEAR(up.at(3).pitch(), 20, 0.05);
        EXPECT_NEAR(up.at(3).roll(), 0, 0.05);
        const Film across(hillside(20), setting, {3, {}, resting_on(20, 90)});
        EXPECT_NEAR(across.at(0.2).roll(), 20 * (1 - std::exp(-1)), 0.05);
        EXPECT_NEAR(across.at(3).pitch(), 0, 0.05);
    });
}

TEST(Tilt, ProbesFourMetresDown) {
    const Profile floating = tuned({{"air.gravity", 0.0}}, manta());
    EXPECT_NEAR(Film(hillside(20), {}, {3, {}, {.position = {0, 3.5, 0}}, floating}).at(3).pitch(), 20, 0.05);
    EXPECT_NEAR(Film(hillside(20), {}, {3, {}, {.position = {0, 4.5, 0}}, floating}).at(3).pitch(), 0, 0.05);
}

TEST(Tilt, BanksIntoTurnsAndIgnoresALedge) {
    in_every_setting([](const Setting& setting) {
        const Film film(plain(), setting, {9, {steer(0, {1, 0}), steer(2, {-1, 1}), steer(6, {0, 0})}, cruising});
        EXPECT_NEAR(film.at(2).roll(), -25, 0.1);
        EXPECT_NEAR(film.at(6).roll(), 11, 2);
        EXPECT_NEAR(film.at(9).roll(), 0, 0.01);
        Scene ledge = plain();
        ledge.box_between({-5, 0, -0.2}, {5, 3, 5});
        EXPECT_NEAR(Film(ledge, setting, {1, {}, {.position = {0, 3, 0}}}).at(1).pitch(), 0, 0.01);
    });
}

TEST(Mixes, AnySetOfTheMovesWorksOnTopOfAnyProfile) {
    constexpr std::array<Name, 6> all{moves::cruise,       moves::dive, moves::burrow,
                                      moves::charged_jump, moves::tilt, moves::soar};
    Scene scene = plain();
    scene.box({0, 1, -12}, {40, 2, 2}).surface.flags = Surface::burrow;
    const std::vector<std::string> bases = built_in_profiles();
    for (unsigned mix = 0; mix < 1U << all.size(); ++mix) {
        Profile profile = load_profile(bases[mix % bases.size()]);
        ASSERT_TRUE(profile.tuning.set("leap.enabled", false).ok()); // It would spend the press of `dive`.
        MoveMask wanted = 0;
        for (std::size_t i = 0; i < all.size(); ++i) {
            const bool on = (mix >> i & 1U) != 0;
            ASSERT_TRUE(profile.tuning.set(std::string(all[i].text) + ".enabled", on).ok());
            wanted |= on ? profile.mask(all[i]) : 0;
        }
        const Film film(scene, {30},
                        {8,
                         {steer(0, ahead), hold(0.3, {Button::dive}), hold(4, {Button::jump}), hold(5, {}),
                          steer(5, {1, 0}), hold(6, {Button::crouch, Button::jump}), hold(6.5, {})},
                         {.position = {0, 12, 0}},
                         profile});
        MoveMask used = 0;
        for (const Row& row : film.rows) {
            for (const Name& one : all) {
                used |= row.state.move == one ? profile.mask(one) : row.state.layers & profile.mask(one);
            }
        }
        EXPECT_EQ(used, wanted) << profile.name << ", mix " << mix;
    }
}

} // namespace
} // namespace gambol::test::cruise_test
