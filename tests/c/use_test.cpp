#include "c/game.hpp"

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <fstream>
#include <thread>
#include <utility>
#include <vector>

extern "C" {
#include "c/page.h"
}

namespace gambol::test::use_test {
namespace {

constexpr gambol_input forward{.move = {0, 1}};

double number(const gambol_profile* profile, const char* key) {
    double value = -1;
    EXPECT_OK(gambol_profile_get_number(profile, key, &value));
    return value;
}

double highest_jump(const Game& game) {
    game.run(5);
    double highest = 0;
    for (int tick = 0; tick < 120; ++tick) {
        game.run(1, {.held = GAMBOL_BUTTON_JUMP});
        highest = std::max(highest, game.state().position.y);
    }
    return highest;
}

TEST(Profiles, ComeFromFilesWhoseFaultsAreNamed) {
    const std::string path = testing::TempDir() + "gambol c profile.toml";
    std::ofstream(path) << "extends = \"ninja\"\n[jump]\nheight = 3\n";
    EXPECT_EQ(number(Game(path.c_str()).profile, "jump.height"), 3);
    std::ofstream(path) << "[jump]\nheight = -3\n";
    gambol_profile* profile = nullptr;
    EXPECT_TRUE(fails(gambol_profile_load(path.c_str(), &profile), "profile.toml:2: jump.height", GAMBOL_ERROR_DATA));
    std::filesystem::remove(path);
    EXPECT_TRUE(fails(gambol_profile_load("ninjah", &profile), "ninjah", GAMBOL_ERROR_DATA));
    EXPECT_TRUE(fails(gambol_profile_load("", &profile), "profile", GAMBOL_ERROR_DATA));
    EXPECT_EQ(profile, nullptr);
}

TEST(Profiles, AChangeActsAtOnceAndLeavesACopyAlone) {
    const Game game;
    game.add_floor();
    gambol_profile* copy = nullptr;
    ASSERT_OK(gambol_profile_copy(game.profile, &copy));
    ASSERT_OK(gambol_profile_set_number(game.profile, "jump.height", 3));
    EXPECT_NEAR(highest_jump(game), 3, 0.01);
    ASSERT_OK(gambol_profile_set_number(game.profile, "jump.enabled", 0));
    EXPECT_NEAR(highest_jump(game), 0, 0.01);
    ASSERT_OK(gambol_character_set_profile(game.character, copy));
    EXPECT_NEAR(highest_jump(game), number(copy, "jump.height"), 0.01);
    EXPECT_LT(number(copy, "jump.height"), 2);
    gambol_profile_destroy(copy);
}

TEST(Profiles, TakeTextCurvesAndRowsOfTables) {
    const Game game("climber");
    const char* text = nullptr;
    ASSERT_OK(gambol_profile_set_text(game.profile, "feedback.jump.sound", "héj"));
    ASSERT_OK(gambol_profile_get_text(game.profile, "feedback.jump.sound", &text));
    EXPECT_STREQ(text, "héj");
    ASSERT_OK(gambol_profile_set_text(game.profile, "camera.kind", "shoulder"));
    EXPECT_EQ(game.film({}).kind, GAMBOL_CAMERA_SHOULDER);

    std::array<gambol_vec2, 2> points{{{0, 1}, {30, 0.5F}}};
    std::uint32_t count = 0;
    ASSERT_OK(gambol_profile_set_curve(game.profile, "ground.slope_speed", points.data(), 2));
    points = {};
    EXPECT_TRUE(fails(gambol_profile_get_curve(game.profile, "ground.slope_speed", nullptr, 0, &count), "at least 2",
                      GAMBOL_ERROR_SIZE));
    ASSERT_OK(gambol_profile_get_curve(game.profile, "ground.slope_speed", points.data(), count, &count));
    EXPECT_EQ(points[1].y, 0.5F);

    const std::array<gambol_vec3, 3> corners{{{-90, 0, 90}, {90, 0, 90}, {0, 0, -90}}};
    const gambol_mesh mud{.surface = {gambol_name_id("deep.mud")}, .vertices = corners.data(), .vertex_count = 3};
    ASSERT_OK(gambol_world_add_mesh(game.world, at(sized(mud))));
    game.run(60);
    EXPECT_EQ(number(game.profile, "materials.deep.mud.speed"), 1);
    ASSERT_OK(gambol_profile_set_number(game.profile, "materials.deep.mud.speed", 0.5));
    ASSERT_OK(
        gambol_profile_set_number(game.profile, (std::string("stances.") + game.state().stance + ".speed").c_str(), 3));
    game.run(90, forward);
    EXPECT_NEAR(game.state().velocity.z, -1.5, 0.01);
}

TEST(Profiles, RefuseWhatMakesNoSense) {
    const Game game;
    for (const char* key : {"", "jump", "jump.hieght", "materials", "materials.speed", "materials..speed",
                            "materials.ice.sped", "stances.sit.speed"}) {
        EXPECT_TRUE(fails(gambol_profile_set_number(game.profile, key, 1), "no parameter '" + std::string(key) + "'"));
    }
    // Latin-1, an overlong form and a surrogate. No file could hold them.
    for (const std::string text : {"caf\xE9", "\xC0\xAF", "\xED\xA0\x80"}) {
        EXPECT_TRUE(fails(gambol_profile_set_number(game.profile, ("materials." + text + ".speed").c_str(), 1),
                          "key is not UTF-8"));
        EXPECT_TRUE(
            fails(gambol_profile_set_text(game.profile, "feedback.jump.sound", text.c_str()), "value is not UTF-8"));
    }
    EXPECT_OK(gambol_profile_set_text(game.profile, "feedback.jump.sound", "sounds\\uFFFD"));
    EXPECT_TRUE(fails(gambol_profile_set_number(game.profile, "jump.enabled", 2), "must be 0 or 1"));
    EXPECT_TRUE(fails(gambol_profile_set_number(game.profile, "jump.air_jumps", 0.5), "whole number"));
    EXPECT_TRUE(fails(gambol_profile_set_number(game.profile, "camera.kind", 1), "gambol_profile_set_text"));
    EXPECT_TRUE(fails(gambol_profile_set_text(game.profile, "camera.kind", "drone"), "must be one of"));
    EXPECT_TRUE(fails(gambol_profile_set_text(game.profile, "body.file", "dog.toml"), "set it in a file"));
    EXPECT_TRUE(fails(gambol_profile_set_text(game.profile, "body.motor", "limbs"), "set it in a file"));
    EXPECT_TRUE(fails(gambol_profile_set_curve(game.profile, "ground.slope_speed", nullptr, 0), "1 to 16"));
    EXPECT_TRUE(fails(gambol_profile_mask(game.profile, "waltz", at(std::uint64_t{})), "no move or layer 'waltz'"));
    ASSERT_OK(gambol_profile_set_number(game.profile, "body.radius", 1));
    EXPECT_TRUE(fails(gambol_profile_check(game.profile), "at least twice body.radius", GAMBOL_ERROR_DATA));
}

TEST(Characters, RewindExactlyAndRefuseDamagedBytes) {
    const Game game("ninja");
    game.add_floor();
    game.run(20, {.move = {0, 1}, .held = GAMBOL_BUTTON_SPRINT});
    std::uint32_t length = 0;
    EXPECT_TRUE(fails(gambol_character_save(game.character, nullptr, 0, &length), "capacity is 0", GAMBOL_ERROR_SIZE));
    std::vector<std::uint8_t> bytes(length + 1);
    ASSERT_OK(gambol_character_save(game.character, bytes.data(), length, &length));
    const auto play_on = [](const Game& player) {
        player.run(10, {.move = {1, 1}, .held = GAMBOL_BUTTON_CROUCH});
        player.run(10, {.move = {1, 1}, .held = GAMBOL_BUTTON_CROUCH | GAMBOL_BUTTON_JUMP});
        return player.hash();
    };
    const std::uint64_t outcome = play_on(game);

    for (std::uint32_t wrong = 0; wrong <= length + 1; wrong += wrong + 1 == length ? 2 : 1) {
        EXPECT_TRUE(fails(gambol_character_restore(game.character, bytes.data(), wrong), "state", GAMBOL_ERROR_DATA));
    }
    EXPECT_EQ(game.hash(), outcome);
    const Game other("ninja");
    other.add_floor();
    for (const Game* player : {&game, &other}) {
        ASSERT_OK(gambol_character_restore(player->character, bytes.data(), length));
        EXPECT_EQ(play_on(*player), outcome);
    }
    for (std::uint32_t place = 0; place < length; ++place) {
        std::vector<std::uint8_t> damaged = bytes;
        damaged[place] ^= 0x7FU;
        if (gambol_character_restore(other.character, damaged.data(), length) == GAMBOL_OK) {
            other.run(2, forward);
            EXPECT_TRUE(std::isfinite(other.state().position.x + other.film({}).position.x)) << place;
        }
    }
}

TEST(Characters, InACrowdKeepApartAndStepOnThreads) {
    for (const bool crowded : {true, false}) {
        const Game game;
        game.add_floor();
        std::array<gambol_character*, 2> both{game.character};
        ASSERT_OK(gambol_character_spawn(game.profile, game.world,
                                         at(sized(gambol_spawn{.position = {0.1, 0, 0}, .id = 1})), &both[1]));
        for (int tick = 0; tick < 60; ++tick) {
            ASSERT_OK(gambol_world_set_crowd(game.world, both.data(), 2));
            if (!crowded) {
                ASSERT_OK(gambol_world_set_crowd(game.world, nullptr, 0));
            }
            const std::jthread other(
                [&] { EXPECT_OK(gambol_character_step(both[1], at(sized<gambol_input>()), tick_length, nullptr)); });
            game.run(1);
        }
        EXPECT_TRUE(crowded ? game.state().position.x < -0.1 : game.state().position.x == 0);
        gambol_character_destroy(both[1]);
    }
}

TEST(Handles, KeepWhatTheyUseAlive) {
    Game game;
    game.add_floor();
    EXPECT_EQ(game.film({}).kind, GAMBOL_CAMERA_ORBIT);
    gambol_world_destroy(std::exchange(game.world, nullptr));
    gambol_profile_destroy(std::exchange(game.profile, nullptr));
    game.run(60, forward);
    EXPECT_EQ(game.state().ground_body, 1000U);

    gambol_character_destroy(std::exchange(game.character, nullptr));
    const Game next("runner", {}, {.position = {70, 0, 0}});
    auto view = sized<gambol_view>();
    ASSERT_OK(gambol_camera_update(game.camera, next.character, at(sized(gambol_frame{.dt = 0.01F})), &view));
    EXPECT_EQ(view.kind, GAMBOL_CAMERA_FIRST_PERSON);
    EXPECT_NEAR(view.position.z, 0, 1e-3);
}

TEST(Cameras, BlendBetweenKindsUnlessTheyCut) {
    const Game game;
    const double behind = game.film({}).position.z;
    EXPECT_GT(behind, 1);
    const double blending = game.film({.dt = 0.05F, .kind = GAMBOL_CAMERA_FIRST_PERSON}).position.z;
    EXPECT_TRUE(blending > 0.1 && blending < behind) << blending;
    EXPECT_NEAR(game.film({.dt = 0.01F, .kind = GAMBOL_CAMERA_FIRST_PERSON, .cut = 1}).position.z, 0, 1e-6);
    const gambol_view view = game.film({.dt = 5});
    EXPECT_EQ(view.kind, GAMBOL_CAMERA_ORBIT);
    EXPECT_NEAR(std::tan(view.fov * 0.00872665) / std::tan(view.vertical_fov * 0.00872665), 16.0 / 9, 1e-4);
    EXPECT_LT(game.film({.aspect = 20}).near_plane, view.near_plane);
}

TEST(Cameras, AFollowCameraTurnsTheLookUnlessItIsHeld) {
    for (const int hold : {0, 1}) {
        const Game game("manta");
        game.add_floor();
        gambol_look look{};
        for (int tick = 0; tick < 120; ++tick) {
            game.run(1, {.move = {0.4F, 1}, .look = look});
            look = game.film({.dt = tick_length, .alpha = 1, .look = look, .hold_look = hold}).look;
        }
        EXPECT_EQ(std::abs(look.yaw) > 1, hold == 0) << look.yaw;
    }
}

TEST(Page, ItsCodeWalksOnAnEnginesFloorInCentimetres) {
    gambol_world* world = nullptr;
    ASSERT_OK(make_world(&world));
    Game game;
    gambol_character_destroy(game.character);
    ASSERT_OK(
        gambol_character_spawn(game.profile, world, at(sized(gambol_spawn{.position = {0, 0, 50}})), &game.character));
    ASSERT_OK(slow_down(game.character));
    game.run(60, forward);
    EXPECT_NEAR(game.state().velocity.x, 250, 0.01);
    EXPECT_NEAR(game.state().position.z, 0, 0.1);
    EXPECT_NEAR(game.state().height, 180, 0.01);
    auto hit = sized<gambol_hit>();
    ASSERT_OK(gambol_world_cast_ray(world, at(sized(gambol_ray{.path = {0, 0, -400}, .origin = {7, 8, 100}})), &hit));
    EXPECT_EQ(std::tuple(hit.body, hit.fraction, hit.normal.z), std::tuple(1U, 0.25F, 1));
    EXPECT_NEAR(hit.point.y, 8, 1e-9);
    gambol_world_destroy(world);
}

} // namespace
} // namespace gambol::test::use_test
