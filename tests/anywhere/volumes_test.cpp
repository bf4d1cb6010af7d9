#include "anywhere/everywhere.hpp"

#include <gambol/camera/camera.hpp>
#include <gambol/motor/parameters.hpp>

#include <numeric>
#include <set>

namespace gambol::test::volumes_test {
namespace {

std::vector<std::pair<NameId, BodyId>> crossings(const Samples& samples) {
    std::vector<std::pair<NameId, BodyId>> found;
    for (const Sample& sample : samples) {
        for (const Event& event : sample.output.events) {
            if (event.kind == events::enter || event.kind == events::exit) {
                found.emplace_back(event.kind.id, event.body);
            }
        }
    }
    return found;
}

TEST(Volumes, EachIsEnteredAndLeftOnceAndInOrderAtAnySpeed) {
    constexpr BodyId count = 20;
    Scene scene;
    for (BodyId index = 0; index < count; ++index) {
        const double z = -2 - static_cast<double>(index);
        scene.volume(index == 7 ? VolumeKind::kill : VolumeKind::trigger, {-5, -5, z - 0.001}, {5, 5, z});
    }
    for_both_motors_everywhere(tuned({{"air.gravity", 0.0}}), [&](const Setting& setting, const Profile& profile) {
        for (const float speed : {8.0F, 61.0F, 900.0F}) {
            Trial trial(scene, setting, {.velocity = {0, 0, -speed}}, profile);
            const Samples samples = trial.run(25 / speed + 0.1);
            std::vector<BodyId> entered;
            std::vector<BodyId> left;
            for (const auto& [kind, id] : crossings(samples)) {
                (kind == events::enter.id ? entered : left).push_back(id);
                EXPECT_LE(left.size(), entered.size());
            }
            std::vector<BodyId> all(count);
            std::iota(all.begin(), all.end(), 0);
            EXPECT_EQ(entered, all) << speed;
            EXPECT_EQ(left, all) << speed;
            EXPECT_EQ(count_events(samples, events::killed), 1) << speed;
        }
    });
}

TEST(Volumes, OneThatSweepsOverAStillCharacterIsMet) {
    for (const float spin : {0.0F, 700.0F}) {
        Scene scene;
        LevelVolume& blade = scene.floor().volume(VolumeKind::kill, {-6, 0, -5.01}, {6, 2, -5});
        blade.spin = {0, spin, 0};
        blade.velocity = {0, 0, spin == 0 ? 150 : 0};
        for_both_motors_everywhere(Profile(), [&](const Setting& setting, const Profile& profile) {
            Trial trial(scene, setting, {}, profile);
            const Samples samples = trial.run(0.3);
            EXPECT_EQ(count_events(samples, events::killed), 1) << spin;
            EXPECT_EQ(count_events(samples, events::exit), 1) << spin;
        });
    }
}

TEST(Volumes, MoreThanTheStateListsStillSendEachEventOnce) {
    Scene scene;
    scene.floor();
    for (int index = 0; index < 10; ++index) {
        scene.volume(VolumeKind::trigger, {-5, 0, -2 - 0.5 * index}, {5, 3, -9 - 0.3 * (index * 7 % 10)});
    }
    // Flush with the floor, so never entered.
    scene.volume(VolumeKind::kill, {-50, -3, -50}, {50, 0, 50});
    for_both_motors_everywhere(Profile(), [&](const Setting& setting, const Profile& profile) {
        Trial trial(scene, setting, {}, profile);
        const auto found =
            crossings(trial.run(4, [](double time) { return time < 1.5 || time > 2 ? toward(0) : Input{}; }));
        EXPECT_EQ(found.size(), 20U);
        EXPECT_EQ(std::set(found.begin(), found.end()).size(), 20U);
    });
}

TEST(Volumes, ATeleportLeavesAndEntersWithoutCrossingWhatIsBetween) {
    Scene scene;
    scene.floor().volume(VolumeKind::trigger, {-1, 0, -1}, {1, 2, 1});
    scene.volume(VolumeKind::kill, {4, 0, -1}, {6, 2, 1});
    scene.volume(VolumeKind::trigger, {9, 0, -1}, {11, 2, 1});
    Trial trial(scene, {});
    EXPECT_EQ(crossings(trial.run(0.1)), (std::vector<std::pair<NameId, BodyId>>{{events::enter.id, 1}}));
    teleport(trial.state, {{10, 0, 0}});
    EXPECT_EQ(crossings(trial.run(0.1)),
              (std::vector<std::pair<NameId, BodyId>>{{events::exit.id, 1}, {events::enter.id, 3}}));
    EXPECT_EQ(trial.state.volumes[0], 3U);
}

TEST(Volumes, WindBringsAFlightUpToItsSpeedAndDriftsAWalker) {
    Scene scene;
    scene.floor().volume(VolumeKind::wind, {-90, 0, -90}, {90, 90, 90}).traits.flow = {10, 0, 0};
    for_both_motors_everywhere(Profile(), [&](const Setting& setting, const Profile& profile) {
        Trial flier(scene, setting, {.position = {0, 80, 0}}, profile);
        EXPECT_NEAR(flier.run(1).back().velocity.x, 10 * (1 - std::exp(-2)), 0.02);
        Trial braker(scene, setting, {.position = {0, 80, 0}}, tuned({{"air.braking", 30.0}}, profile));
        EXPECT_NEAR(braker.run(1).back().velocity.x, 10 * (1 - std::exp(-2)), 0.02);
        Trial stander(scene, setting, {}, profile);
        // It drifts at a tenth of a second's worth of the push that is left: v = 0.1 * 2 * (10 - v).
        EXPECT_NEAR(stander.run(2).back().velocity.x, 2 / 1.2, 0.1);
        EXPECT_LT(stander.run(1, toward(90)).back().velocity.x, -2);
    });
}

TEST(Volumes, AnUpdraftLiftsFromTheGround) {
    Scene scene;
    scene.floor().volume(VolumeKind::wind, {-2, 0, -2}, {2, 60, 2}).traits.flow = {0, 15, 0};
    for_both_motors_everywhere(Profile(), [&](const Setting& setting, const Profile& profile) {
        Trial trial(scene, setting, {}, profile);
        EXPECT_NEAR(trial.run(3).back().velocity.y, 15 - 20.0 / 2, 0.55);
    });
}

Scene pool(double bank = 0.4) {
    Scene scene;
    scene.box_between({-40, -9, -40}, {40, -8, 40});
    scene.box_between({-40, -8, -40}, {40, bank, -10});
    scene.volume(VolumeKind::water, {-40, -8, -40}, {40, 0, 40});
    return scene;
}

constexpr double afloat = -1.35;

TEST(Swim, ADiveLosesItsSpeedAndFloatsWithTheHeadOutInTheCurrent) {
    Scene scene = pool();
    scene.volumes[0].traits.flow = {1.5F, 0, 0};
    for (const char* name : {"basic", "ninja", "platformer"}) {
        for_both_motors_everywhere(named(name), [&](const Setting& setting, const Profile& profile) {
            Trial trial(scene, setting, {.position = {0, 1, 0}, .velocity = {0, -30, 0}}, profile);
            const Samples dive = trial.run(7);
            EXPECT_GT(heights(dive).min, -6.5) << name;
            EXPECT_LT(heights(dive).min, -3) << name;
            EXPECT_EQ(count_events(dive, events::splash), 1) << name;
            EXPECT_EQ(count_events(dive, events::swim), 1) << name;
            EXPECT_NEAR(dive.back().position.y, afloat * profile.tuning[parameters::height] / 1.8, 0.01) << name;
            EXPECT_LT(glm::distance(dive.back().velocity, DVec3(1.5, 0, 0)), 0.02) << name;
        });
    }
}

TEST(Swim, GoesAlongTheViewAndUpAndDownOnButtons) {
    for_both_motors_everywhere(Profile(), [&](const Setting& setting, const Profile& profile) {
        Trial trial(pool(), setting, {.position = {0, afloat - 0.1, 30}}, profile);
        const auto settles_at = [&](const Input& input, const DVec3& velocity) {
            EXPECT_LT(glm::distance(trial.run(1.3, input).back().velocity, velocity), 0.05) << input.look.pitch;
        };
        trial.run(1);
        settles_at({.move = {0, 1}, .look = {0, -15}}, {0, 0, -3});
        settles_at({.move = {0, 1}, .look = {0, -30}}, {0, -1.5, -2.598});
        settles_at({.move = {0, 1}, .look = {-90, 0}, .held = {Button::sprint}}, {4.5, 0, 0});
        settles_at({.held = {Button::crouch}}, {0, -3, 0});
        settles_at({.held = {Button::jump}}, {0, 3, 0});
        // Held, jump takes it to the surface and no further.
        EXPECT_EQ(seconds_in(trial.run(3, {.held = {Button::jump}}), moves::air, setting), 0);
        EXPECT_NEAR(trial.now().position.y, afloat, 0.01);
        trial.tick();
        EXPECT_NEAR(heights(trial.run(1, {.held = {Button::jump}})).max, afloat + 1.4, 0.03);
        EXPECT_TRUE(gets_to(moves::swim, trial, {}));
    });
}

TEST(Swim, ComesBackUpAsItSwimsOnFromAFallOrFromALine) {
    Scene scene = pool();
    scene.lines = {{{{20, 6, 35}, {20, -6, 5}}}};
    for_both_motors_everywhere(named("platformer"), [&](const Setting& setting, const Profile& profile) {
        for (const double x : {0, 20}) {
            Trial trial(scene, setting, {.position = {x, 4, 34}}, profile);
            EXPECT_EQ(seconds_in(trial.run(1), moves::zip_line, setting) > 0, x > 0);
            EXPECT_NEAR(trial.run(5, {.move = {0, 1}, .look = {0, -10}}).back().position.y, afloat, 0.03);
        }
    });
}

TEST(Swim, ClimbsOutAtABankInReach) {
    for (const double bank : {-0.6, 0.0, 0.7, 1.0}) {
        for_both_motors_everywhere(Profile(), [&](const Setting& setting, const Profile& profile) {
            Trial trial(pool(bank), setting, {.position = {0, afloat - 0.05, -7}}, profile);
            const Sample end = trial.run(3, toward(20)).back();
            EXPECT_NEAR(end.position.y, bank < 0.8 ? bank : afloat, 0.01) << bank;
            EXPECT_EQ(end.state.move, (bank < 0.8 ? moves::walk : moves::swim).id) << bank;
        });
    }
}

TEST(Swim, WadesUntilChestDeepOnABeachAndOnStepsAndComesBack) {
    for (const bool steps : {false, true}) {
        Scene scene;
        scene.box_between({-9, -9, 0}, {9, 0, 30});
        scene.volume(VolumeKind::water, {-40, -9, -40}, {40, -0.05, 40});
        for (int step = 1; step <= 20 && steps; ++step) {
            scene.box_between({-9, -9, 0}, {9, -0.2 * step, -0.5 * step});
        }
        if (!steps) {
            scene.ramp({0, 0, 0}, -20, 20);
        }
        for_both_motors_everywhere(Profile(), [&](const Setting& setting, const Profile& profile) {
            Trial trial(scene, setting, {}, profile);
            ASSERT_TRUE(gets_to(moves::swim, trial, toward(0))) << steps;
            EXPECT_NEAR(trial.now().position.y, afloat - 0.05 - 0.1, 0.11) << steps;
            EXPECT_LT(level_speed(trial.now()), 3) << steps;
            trial.run(1, toward(0));
            const Samples back = trial.run(4, toward(180));
            EXPECT_GT(back.back().position.z, 1) << steps;
            EXPECT_EQ(count_events(back, events::swim) + count_events(back, events::mantle), 0) << steps;
        });
    }
}

TEST(Swim, WaterCancelsAHeavyLandingButAPuddleDoesNot) {
    for (const double depth : {0.1, 0.6, 2.0}) {
        Scene scene;
        scene.floor().volume(VolumeKind::water, {-9, 0, -9}, {9, depth, 9});
        for_both_motors_everywhere(named("ninja"), [&](const Setting& setting, const Profile& profile) {
            Trial trial(scene, setting, {.position = {0, 6, 0}, .velocity = {0, -70, 0}}, profile);
            EXPECT_EQ(count_events(trial.run(1), events::heavy_landing), depth < 0.35 ? 1 : 0) << depth;
        });
    }
}

TEST(Swim, RisesThroughOneBodyOfWaterOnAnotherAndWithATide) {
    Scene scene = pool();
    scene.volume(VolumeKind::water, {-40, -0.5, -40}, {40, 3, 40}).swing = {{0, 0.4F, 0}, 20};
    for_both_motors_everywhere(Profile(), [&](const Setting& setting, const Profile& profile) {
        Trial trial(scene, setting, {.position = {0, -3, 0}}, profile);
        EXPECT_NEAR(trial.run(6).back().position.y, 3 + 0.4 * std::sin(2 * std::numbers::pi * 6 / 20) + afloat, 0.03);
    });
}

TEST(Swim, EveryHumanProfileSwimsAndTheCameraKnowsWhenItIsUnder) {
    for (const std::string& name : built_in_profiles()) {
        Trial trial(pool(), {}, {.position = {0, -6, 0}}, named(name));
        Camera camera(trial.profile);
        camera.set_kind(CameraKind::first_person);
        const auto is_under = [&] { return camera.update(trial.stage.world(), trial.state, {}, 10).under_water; };
        EXPECT_TRUE(is_under()) << name;
        trial.run(6);
        EXPECT_EQ(trial.state.move == moves::swim, name != "manta") << name;
        EXPECT_EQ(is_under(), name == "manta") << name;
    }
}

} // namespace
} // namespace gambol::test::volumes_test
