// Whole moves that are written in C.
#include "../examples/jetpack/jetpack.hpp"
#include "c/scene.hpp"
#include "memory/arena.hpp"

#include <gambol/io/profile_file.hpp>
#include <gambol_orders.h>

extern "C" {
#include "../examples/c_jetpack/jetpack.h"
#include "c/climbing.h"
}

namespace gambol::test::moves_test {
namespace {

using Saved = std::vector<std::uint8_t>;

Saved save(const Game& game) {
    Saved bytes(GAMBOL_MAX_STATE_BYTES);
    std::uint32_t length = 0;
    EXPECT_OK(gambol_character_save(game.character, bytes.data(), GAMBOL_MAX_STATE_BYTES, &length));
    bytes.resize(length);
    return bytes;
}

/// It changes every half second.
Input flying_input(int tick) {
    Dice dice(tick / 30);
    return {.move = {dice.between(-1, 1), dice.between(-1, 1)},
            .look = {dice.between(-180, 180), 0},
            .held = tick % 420 < 150 ? Buttons{Button::game_1} : Buttons{}};
}

std::map<std::string, std::string> refusals_of(const Scene& scene) {
    std::map<std::string, std::string> all;
    for (std::uint32_t index = 0; index < scene.output.refusal_count; ++index) {
        auto refusal = sized<gambol_refusal>();
        EXPECT_OK(gambol_character_refusal(scene.game.character, index, &refusal));
        all[refusal.ability] = refusal.reason;
    }
    return all;
}

/// The jetpack of the C++ example, over the floor of a `Block`.
struct Original {
    explicit Original(const char* name) : profile(load_profile(name)) {
        EXPECT_EQ(jetpack::add_to(profile).error, "");
        const std::array<Vec3, 3> corners{{{-900, 0, 900}, {900, 0, 900}, {0, 0, -900}}};
        EXPECT_EQ(world.add({.id = 1000, .vertices = corners}).error, "");
        state = spawn(profile, world, {.id = 0});
    }

    Output play(int tick) {
        return step(profile, world, state, flying_input(tick), tick_length, cache, {.refusals = &refusals});
    }

    Profile profile;
    TriangleWorld world;
    State state;
    Cache cache;
    std::vector<Refusal> refusals;
};

TEST(MovesInC, TheJetpackGivesTheBitsEventsAndReasonsOfTheOneInCpp) {
    for (const char* name : {"basic", "ninja", "climber"}) {
        Original original(name);
        Scene scene(0, false, name);
        ASSERT_OK(add_jetpack(scene.game.profile));
        scene.game.add_floor();
        scene.respawn(DVec3(0));
        ASSERT_OK(
            gambol_character_set_step_options(scene.game.character, at(sized(gambol_step_options{.explain = 1}))));
        int short_of_fuel = 0;
        for (int tick = 0; tick < 900; ++tick) {
            const Output output = original.play(tick);
            scene.run(1, flying_input(tick));
            ASSERT_EQ(scene.game.hash(), hash(original.state)) << name << " at " << tick;
            ASSERT_EQ(scene.output.event_count, output.events.size());
            std::map<std::string, std::string> expected;
            for (const Refusal& refusal : original.refusals) {
                expected[std::string(refusal.ability.text)] = refusal.text();
            }
            ASSERT_EQ(refusals_of(scene), expected);
            short_of_fuel += expected["jetpack"] == "fuel 0 s, needs 0.25 s" ? 1 : 0;
        }
        EXPECT_GT(scene.events["ignite"].value, 0) << name;
        EXPECT_TRUE(short_of_fuel > 0 || name == std::string("climber")) << name;
    }
}

TEST(MovesInC, TheJetpackFliesTheSameInEveryConventionAndRewinds) {
    Original original("basic");
    for (int tick = 0; tick < 100; ++tick) {
        original.play(tick);
    }
    ASSERT_GT(original.state.position.y, 5);
    in_every_scene([&](Scene& scene) {
        ASSERT_OK(add_jetpack(scene.game.profile));
        scene.add({});
        scene.respawn(DVec3(0));
        Saved halfway;
        for (int tick = 0; tick < 100; ++tick) {
            halfway = tick == 50 ? save(scene.game) : halfway;
            scene.run(1, flying_input(tick));
        }
        EXPECT_TRUE(is_near(scene.position(), original.state.position));

        const std::uint64_t end = scene.game.hash();
        ASSERT_OK(
            gambol_character_restore(scene.game.character, halfway.data(), static_cast<std::uint32_t>(halfway.size())));
        double burnt = 0;
        ASSERT_OK(gambol_character_recall(scene.game.character, "jetpack", "burnt", &burnt));
        EXPECT_NEAR(burnt, 50 * tick_length, 1e-5);
        for (int tick = 50; tick < 100; ++tick) {
            scene.run(1, flying_input(tick));
        }
        EXPECT_EQ(scene.game.hash(), end);

        ASSERT_OK(gambol_character_remember(scene.game.character, "jetpack", "burnt", 2));
        scene.run(1, flying_input(0));
        EXPECT_STREQ(scene.game.state().move, "air");
    });
}

TEST(MovesInC, ABotFindsTheJetpackByItsHint) {
    Scene scene(2, false);
    ASSERT_OK(add_jetpack(scene.game.profile));
    scene.add({});
    scene.add({.id = 2, .center = {0, 2, -8}, .half_size = {4, 2, 4}});
    scene.respawn(DVec3(0));
    gambol_route* route = nullptr;
    ASSERT_OK(gambol_route_create(scene.game.character, at(scene.place({0, 4, -7})), 1,
                                  at(sized(gambol_search{.polish = 1})), &route));
    auto info = sized<gambol_route_info>();
    EXPECT_OK(gambol_route_search(route, UINT64_MAX, &info));
    for (std::uint32_t tick = 0; tick < info.tick_count; ++tick) {
        auto input = sized<gambol_input>();
        EXPECT_OK(gambol_route_input(route, tick, &input));
        scene.game.run(1, input);
    }
    gambol_route_destroy(route);
    EXPECT_TRUE(is_near(scene.position(), {0, 4, -7}, 0.7));
}

std::string pose_of(const Game& game) {
    const char* pose = "";
    EXPECT_OK(gambol_character_appearance(game.character, &pose, at(0.0F)));
    return pose;
}

/// Where it is on a train after each half second of climbing a wall of 4 m on that train.
std::vector<DVec3> scale_wall_on_train(Scene& scene, const Vec3& velocity) {
    EXPECT_OK(add_scale_wall(scene.game.profile));
    scene.add({.velocity = velocity});
    scene.add({.id = 2, .center = {0, 2, -5.5}, .half_size = {9, 2, 5}, .velocity = velocity});
    scene.respawn(DVec3(0), velocity);
    std::vector<DVec3> path;
    std::string poses;
    for (int tick = 1; tick <= 180; ++tick) {
        scene.run(1, {.held = {Button::game_2}});
        poses += poses.ends_with(pose_of(scene.game)) ? "" : " " + pose_of(scene.game);
        if (tick % 30 == 0) {
            path.push_back(scene.position() - DVec3(velocity) * (tick * double{tick_length}));
        }
    }
    EXPECT_EQ(poses, " wall_climb mantle gait");
    EXPECT_TRUE(scene.events["mantle"].body == 2 && scene.game.state().ground_body == 2);
    return path;
}

TEST(MovesInC, AWallIsClimbedOnATrainAsOnThePlatform) {
    Scene platform(0, false);
    const std::vector<DVec3> expected = scale_wall_on_train(platform, Vec3(0));
    EXPECT_NEAR(expected.front().y, 1, 0.01);
    EXPECT_NEAR(expected.back().y, 4, 0.01);
    EXPECT_LT(expected.back().z, -0.5);
    in_every_scene([&](Scene& scene) {
        const std::vector<DVec3> path = scale_wall_on_train(scene, {11, 0, 7});
        for (std::size_t index = 0; index < path.size(); ++index) {
            EXPECT_TRUE(is_near(path[index], expected[index], 0.005)) << index;
        }
    });
}

TEST(MovesInC, AGripOnALedgeGoesWithItsLift) {
    in_every_scene([](Scene& scene) {
        ASSERT_OK(add_dangle(scene.game.profile));
        const Vec3 velocity(2, 1.5F, 0);
        scene.add({});
        scene.add({.id = 2, .center = {0, 1, -1.45}, .half_size = {3, 0.7F, 1}, .velocity = velocity});
        scene.respawn(DVec3(0));
        scene.run(10, {.held = {Button::game_3}});
        const DVec3 before = scene.position();
        scene.run(120, {.held = {Button::game_3}});
        const gambol_state state = scene.game.state();
        EXPECT_TRUE(state.move == std::string("dangle") && state.grip_body == 2);
        EXPECT_TRUE(is_near(scene.position() - before, DVec3(velocity) * 2.0));
        EXPECT_TRUE(is_near(scene.from_c(state.velocity), velocity));
        EXPECT_NEAR(scene.from_c(state.grip_point).y, 1.7 + 1.5 * 130 / 60, 0.005);

        gambol_vec3 reach{};
        ASSERT_OK(gambol_character_recall_vector(scene.game.character, "dangle", "reach", &reach));
        EXPECT_TRUE(is_near(scene.from_c(reach), scene.from_c(state.grip_point) - scene.position()));
        scene.run(1);
        EXPECT_STREQ(scene.game.state().move, "air");
        EXPECT_NEAR(scene.from_c(scene.game.state().velocity).x, 2, 1e-3);
        EXPECT_TRUE(fails(gambol_character_remember_vector(scene.game.character, "dangle", "reach", &reach),
                          "its move is not active"));
    });
}

} // namespace
} // namespace gambol::test::moves_test
