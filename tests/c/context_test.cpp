// Declaring a move, and each call that one can make.
#include "c/scene.hpp"
#include "io/files.hpp"
#include "memory/arena.hpp"

#include <gambol/io/declarations.hpp>
#include <gambol_files.h>
#include <gambol_moves.h>

namespace gambol::test::context_test {
namespace {

using Script = std::function<void(gambol_context*)>;

gambol_result run_script(void* user, gambol_context* context) {
    (*static_cast<Script*>(user))(context);
    return GAMBOL_OK;
}

gambol_result run_and_agree(void* user, gambol_context* context, std::int32_t* yes) {
    *yes = 1;
    return run_script(user, context);
}

void forget_script(void* user) {
    delete static_cast<Script*>(user);
}

/// A layer that runs `script` in each tick.
gambol_result add_layer(const Game& game, Script script, gambol_move fields = {}) {
    auto owned = std::make_unique<Script>(std::move(script));
    fields.name = fields.name != nullptr ? fields.name : "scripted";
    fields.user = owned.get();
    fields.apply = run_and_agree;
    fields.release = forget_script;
    const gambol_result result = gambol_profile_add_move(game.profile, at(sized(fields)));
    if (result == GAMBOL_OK) {
        std::ignore = owned.release();
    }
    return result;
}

/// A move that is always active, with `script` as its update. That must outlive it.
void add_move(const Game& game, Script& script, gambol_move fields = {}) {
    const auto entry = sized(gambol_entry{.from = GAMBOL_TRAIT_ANY});
    fields.name = "scripted";
    fields.entries = &entry;
    fields.entry_count = 1;
    fields.user = &script;
    fields.can_start = [](void*, gambol_context*, std::int32_t* yes) -> gambol_result { return *yes = 1, GAMBOL_OK; };
    fields.update = run_script;
    ASSERT_OK(gambol_profile_add_move(game.profile, at(sized(fields))));
}

/// Runs one tick in which `script` is called.
void once(Scene& scene, const Script& script, const Input& input = {}, const gambol_move& fields = {}) {
    int calls = 0;
    ASSERT_OK(add_layer(scene.game, [&](gambol_context* context) { ++calls, script(context); }, fields));
    scene.run(1, input);
    EXPECT_EQ(calls, 1);
}

gambol_moment moment_in(gambol_context* context) {
    auto moment = sized<gambol_moment>();
    EXPECT_OK(gambol_context_get(context, &moment));
    return moment;
}

gambol_result step_once(const Game& game) {
    return gambol_character_step(game.character, at(sized<gambol_input>()), tick_length, nullptr);
}

gambol_ability ability_of(const Game& game, const std::string& name) {
    auto ability = sized<gambol_ability>();
    for (std::uint32_t index = 0; gambol_profile_ability(game.profile, index, &ability) == GAMBOL_OK; ++index) {
        if (ability.name == name) {
            return ability;
        }
    }
    ADD_FAILURE() << gambol_last_error();
    return ability;
}

TEST(Context, EachTraitHasItsBit) {
    const std::vector<std::uint32_t> bits{
        GAMBOL_TRAIT_ANY,       GAMBOL_TRAIT_STANDING,       GAMBOL_TRAIT_WALKING,      GAMBOL_TRAIT_CARVING,
        GAMBOL_TRAIT_CROUCHING, GAMBOL_TRAIT_FALLING,        GAMBOL_TRAIT_BALANCING,    GAMBOL_TRAIT_SLIDING,
        GAMBOL_TRAIT_ROLLING,   GAMBOL_TRAIT_LAUNCHED,       GAMBOL_TRAIT_ON_WALL,      GAMBOL_TRAIT_UP_WALL,
        GAMBOL_TRAIT_ON_LADDER, GAMBOL_TRAIT_ON_LEDGE,       GAMBOL_TRAIT_ON_ROPE,      GAMBOL_TRAIT_DIVING,
        GAMBOL_TRAIT_FLYING,    GAMBOL_TRAIT_UNDERGROUND,    GAMBOL_TRAIT_SWIMMING,     GAMBOL_TRAIT_ON_LINE,
        GAMBOL_TRAIT_DOWN_WALL, GAMBOL_TRAIT_KEEPS_MOMENTUM, GAMBOL_TRAIT_OWNS_GRAVITY, GAMBOL_TRAIT_REFILLS_AIR_MOVES,
        GAMBOL_TRAIT_NO_JUMP,   GAMBOL_TRAIT_SOFT_LANDING,   GAMBOL_TRAIT_NEEDS_LIMBS,  GAMBOL_TRAIT_REFILLS_ALL};
    const std::vector<std::string_view> names = Declarations::names(static_cast<Trait>(~0U));
    ASSERT_EQ(bits.size(), names.size());
    for (std::size_t index = 0; index < bits.size(); ++index) {
        EXPECT_EQ(Declarations::trait(names[index]), static_cast<Trait>(bits[index])) << names[index];
    }
    EXPECT_EQ(static_cast<Trait>(GAMBOL_TRAIT_FREE), Trait::free);
}

TEST(Context, ParametersComeAtTheProfilesScaleInTheWorldsUnits) {
    const std::array parameters{
        sized(gambol_parameter{.max = 9, .key = "own.speed", .unit = "m/s", .initial = 3}),
        sized(gambol_parameter{.max = 9, .key = "own.time", .unit = "s", .initial = 3}),
        sized(gambol_parameter{.max = 9, .key = "own.force", .unit = "N", .initial = 3}),
        sized(gambol_parameter{.kind = GAMBOL_PARAMETER_COUNT, .max = 9, .key = "own.uses", .initial = 4}),
        sized(gambol_parameter{
            .kind = GAMBOL_PARAMETER_CHOICE, .key = "own.button", .choices = "dodge  game_16", .initial = 1}),
        sized(gambol_parameter{.kind = GAMBOL_PARAMETER_TEXT, .key = "own.sound"}),
        sized(gambol_parameter{.kind = GAMBOL_PARAMETER_CURVE,
                               .max = 9,
                               .key = "own.ramp",
                               .unit = "m/s by m",
                               .initial_point_count = 2,
                               .initial_points = {{0, 0}, {4, 8}}})};
    in_every_scene([&](Scene& scene) {
        ASSERT_OK(gambol_profile_set_number(scene.game.profile, "scale", 2));
        ASSERT_OK(gambol_profile_set_number(scene.game.profile, "materials.ice.friction", 0.25));
        scene.add({.top = {name_id("ice")}});
        scene.respawn(DVec3(0));
        const auto check = [&](gambol_context* context) {
            const float metre = scene.out.length(1);
            const std::map<std::string, float> numbers{{"own.speed", 6 * metre},  {"own.time", 3},
                                                       {"own.force", 48 * metre}, {"own.uses", 4},
                                                       {"own.button", 1},         {"body.height", 3.6F * metre}};
            float value = 0;
            for (const auto& [key, expected] : numbers) {
                EXPECT_OK(gambol_context_number(context, key.c_str(), &value));
                EXPECT_FLOAT_EQ(value, expected) << key;
            }
            EXPECT_OK(gambol_context_curve(context, "own.ramp", 4 * metre, &value));
            EXPECT_FLOAT_EQ(value, 8 * metre);
            EXPECT_OK(gambol_context_material(context, "friction", &value));
            EXPECT_EQ(value, 0.25F);
            std::uint32_t button = 0;
            EXPECT_OK(gambol_context_button(context, "own.button", &button));
            EXPECT_EQ(button, GAMBOL_BUTTON_GAME_16);
            const char* sound = nullptr;
            EXPECT_OK(gambol_context_text(context, "own.sound", &sound));
            EXPECT_STREQ(sound, "");
            EXPECT_FLOAT_EQ(moment_in(context).metre, 2 * metre);
            EXPECT_FLOAT_EQ(static_cast<float>(moment_in(context).units_per_metre), metre);
        };
        once(scene, check, {}, {.parameters = parameters.data(), .parameter_count = parameters.size()});
    });
}

TEST(Context, TheMomentTellsTheInputAndTheBody) {
    in_every_scene([](Scene& scene) {
        scene.add({.velocity = {5, 0, 0}});
        scene.set(std::array{Volume{.id = 3, .traits = {VolumeKind::water}, .size = {9, 1, 9}}});
        scene.respawn({1, 0, 2}, {5, 0, 0});
        ASSERT_OK(
            gambol_character_set_step_options(scene.game.character, at(sized(gambol_step_options{.user = &scene}))));
        const auto check = [&](gambol_context* context) {
            const gambol_moment now = moment_in(context);
            EXPECT_TRUE(now.user == &scene && now.game[0] == 42 && now.dt == tick_length && now.tick == 1);
            EXPECT_TRUE(now.pressed == GAMBOL_BUTTON_GAME_9 && now.held == GAMBOL_BUTTON_GAME_9 && now.released == 0);
            EXPECT_TRUE(now.grounded && now.ground_body == 1 && !now.gripping && now.is_refilled && now.has_jump_left &&
                        !now.wants_jump);
            EXPECT_TRUE(now.move == gambol_name_id("walk") && now.traits == (GAMBOL_TRAIT_ANY | GAMBOL_TRAIT_WALKING) &&
                        !now.is_active);
            EXPECT_TRUE(is_near(scene.unit(now.wish), {-1, 0, 0}) && is_near(scene.unit(now.up), {0, 1, 0}) &&
                        is_near(scene.unit(now.ground_normal), {0, 1, 0}));
            EXPECT_TRUE(is_near(scene.from_c(now.velocity), DVec3(0)) &&
                        is_near(scene.from_c(now.frame_velocity), {5, 0, 0}));
            EXPECT_TRUE(is_near(scene.from_c(now.position), {1 + 5.0 / 60, 0, 2}, 0.01));
            EXPECT_FLOAT_EQ(scene.in.length(now.height), 1.8F);

            auto body = sized<gambol_measures>();
            EXPECT_OK(gambol_kit_measure(context, &body));
            EXPECT_TRUE(is_near(scene.unit(body.ahead), {-1, 0, 0}) && is_near(scene.unit(body.right), {0, 0, -1}));
            EXPECT_TRUE(is_near(scene.unit(body.aim), {-std::sqrt(0.75), 0.5, 0}) &&
                        is_near(scene.unit(body.forward), {0, 0, -1}));
            EXPECT_TRUE(is_near(scene.from_c(body.middle), {0, 0.9, 0}));
            auto medium = sized<gambol_medium>();
            EXPECT_OK(gambol_context_medium(context, &medium));
            EXPECT_NEAR(scene.in.length(medium.depth), 0.5, 0.01);

            std::array<std::int32_t, 2> allowed{};
            EXPECT_OK(gambol_context_allows(context, "jump", &allowed.front()));
            EXPECT_OK(gambol_context_allows(context, "dash", &allowed.back()));
            EXPECT_EQ(allowed, (std::array{1, 0}));
            EXPECT_OK(gambol_context_use(context, GAMBOL_BUTTON_GAME_9));
            EXPECT_TRUE(moment_in(context).pressed == 0 && moment_in(context).held != 0);
            EXPECT_OK(gambol_context_spend(context, GAMBOL_BUTTON_GAME_9));
            EXPECT_EQ(moment_in(context).held, 0U);
        };
        once(scene, check,
             {.move = {0, 1}, .look = {90, 30}, .held = {Button::game_9}, .game = GameInput::of(std::uint8_t{42})});
        EXPECT_TRUE(scene.game.state().held == GAMBOL_BUTTON_GAME_9 &&
                    scene.game.state().spent == GAMBOL_BUTTON_GAME_9);
    });
}

TEST(Context, SettingTheMomentChangesOnlyWhatWasChanged) {
    in_every_scene([](Scene& scene) {
        bool sets = false;
        bool floats = false;
        ASSERT_OK(add_layer(scene.game, [&](gambol_context* context) {
            gambol_moment now = moment_in(context);
            if (floats) {
                now.max_fall_speed = scene.out.length(2);
                now.wish = scene.way({7, 7, 0});
            }
            if (sets) {
                gambol_context_set(context, &now);
            }
        }));
        const auto fall = [&] {
            scene.respawn(DVec3(0), {0.1F, 0.7F, 0.3F});
            scene.run(90, {.move = {0.3F, 0.6F}, .look = {33, 0}});
            return scene.game.hash();
        };
        const std::uint64_t untouched = fall();
        sets = true;
        EXPECT_EQ(fall(), untouched);
        floats = true;
        fall();
        EXPECT_TRUE(is_near(scene.from_c(scene.game.state().velocity), {5, -2, 0.3}));
    });
}

TEST(Context, TheKitFindsWhatIsThere) {
    in_every_scene([](Scene& scene) {
        scene.add({});
        scene.add({.id = 2, .center = {1.5, 5, 0}, .half_size = {1, 5, 5}, .velocity = {0, 0, 3}});
        scene.add({.id = 3, .center = {-1.5, 0, 0}, .half_size = {1, 1.25F, 1}});
        scene.set(Hook{8, {-3, 3, -20}});
        scene.set(Polyline{9, {{-10, 2, 1}, {0, 2, 1}, {0, 2, 11}}});
        scene.respawn(DVec3(0));
        const auto length = [&](float metres) { return scene.out.length(metres); };
        const auto check = [&](gambol_context* context) {
            auto hold = sized<gambol_hold>();
            gambol_kit_find_wall(context, at(scene.way({4, 9, 0})), 0, &hold);
            EXPECT_TRUE(hold.body == 2 && is_near(scene.unit(hold.normal), {-1, 0, 0}));
            EXPECT_NEAR(hold.gap + moment_in(context).radius, length(0.5F), length(1e-3F));
            gambol_vec3 velocity{};
            gambol_kit_velocity_at(context, &hold, &velocity);
            EXPECT_TRUE(is_near(scene.from_c(velocity), {0, 0, 3}));
            gambol_kit_find_wall(context, at(scene.way({0, 1, 0})), 0, &hold);
            EXPECT_EQ(hold.body, GAMBOL_NO_BODY);

            for (const int for_arms : {0, 1}) {
                gambol_kit_find_ledge(
                    context,
                    at(sized(gambol_ledge_search{0, scene.way({-1, 0, 0}), length(1), length(2), for_arms, length(1)})),
                    &hold);
                EXPECT_TRUE(hold.body == 3 && is_near(scene.from_c(hold.offset), {-0.5, 1.25, 0}, 0.01));
                EXPECT_NEAR(hold.height, length(1.25F), length(0.01F));
            }
            const gambol_vec3 chest = scene.to_c({0, 1, 0});
            gambol_kit_sweep(context, &chest, &chest, length(0.1F), at(scene.to_c({1, 0, 0})), &hold);
            EXPECT_NEAR(hold.fraction, 0.4, 0.01);
            gambol_kit_cast_ray(context, &chest, at(scene.to_c({-1, 0, 0})), &hold);
            EXPECT_TRUE(hold.body == 3 && is_near(scene.from_c(hold.point), {-0.5, 1, 0}, 0.01));
            std::array<std::int32_t, 3> answers{};
            gambol_kit_fits(context, &chest, length(1.8F), &answers[0]);
            gambol_kit_fits(context, at(scene.to_c({1, 1, 0})), length(1.8F), &answers[1]);
            gambol_placement wall{};
            gambol_kit_find_body(context, 2, &chest, length(1), &wall, &answers[2]);
            EXPECT_EQ(answers, (std::array{1, 0, 1}));
            EXPECT_TRUE(is_near(scene.from_c(wall.position), {1.5, 5, 0.05}) &&
                        is_near(scene.from_c(wall.velocity), {0, 0, 3}));

            gambol_hook hook{};
            gambol_kit_choose_hook(context, &hook);
            hook.position.x += length(1);
            gambol_kit_locate_hook(context, length(2), &hook);
            EXPECT_TRUE(hook.id == 8 && is_near(scene.from_c(hook.position), {-3, 3, -20}));
            gambol_kit_choose_anchor(context, &hold);
            EXPECT_TRUE(hold.body == 1 && scene.from_c(hold.point).z < -5);

            auto point = sized<gambol_line_point>();
            gambol_kit_find_line(context, at(scene.to_c({-4, 2, 0})), length(1.1F), &point);
            EXPECT_TRUE(point.line == 9 && point.is_first && !point.is_last &&
                        is_near(scene.from_c(point.offset), {-4, 2, 1}, 0.01));
            EXPECT_TRUE(is_near({point.along, point.back, point.on}, DVec3(6, 6, 4) * double{length(1)}, 0.1));
            for (const int backward : {0, 1}) {
                gambol_kit_point_of_line(context, 9, length(10), backward, &chest, length(3), &point);
                EXPECT_TRUE(is_near(scene.unit(point.direction), {backward, 0, 1 - backward}));
            }
        };
        once(scene, check, {.look = {0, -10}});
    });
}

TEST(Context, TheKitWalksJumpsAndEndsAMove) {
    in_every_scene([](Scene& scene) {
        const auto length = [&](float metres) { return scene.out.length(metres); };
        Script script = [&](gambol_context* context) {
            gambol_kit_set_height(context, length(1), nullptr);
            gambol_kit_walk_toward_wish(context, length(2));
        };
        add_move(scene.game, script, {.traits = GAMBOL_TRAIT_NO_JUMP});
        scene.add({});
        scene.respawn(DVec3(0));
        scene.run(90, {.move = {0, 1}});
        EXPECT_TRUE(is_near(scene.from_c(scene.game.state().velocity), {0, 0, -2}));
        EXPECT_FLOAT_EQ(scene.in.length(scene.game.state().height), 1);
        script = [&](gambol_context* context) { gambol_kit_face(context, at(scene.way({1, 0, 0}))); };
        scene.run(90);
        EXPECT_NEAR(scene.in.yaw(scene.game.state().facing), -90, 0.1);

        script = [&](gambol_context* context) {
            if (gambol_moment now = moment_in(context); now.grounded != 0) {
                float speed = 0;
                gambol_kit_speed_to_rise(context, length(1.2F), &speed);
                now.velocity = as<gambol_vec3>(as<Vec3>(now.up) * speed);
                gambol_context_set(context, &now);
                gambol_kit_report_jump(context, speed, now.ground_body);
                gambol_kit_leave_ground(context);
            }
            gambol_kit_coast(context);
        };
        double highest = 0;
        for (int tick = 0; tick < 30; ++tick) {
            scene.run(1);
            highest = std::max(highest, scene.position().y);
        }
        EXPECT_NEAR(highest, 1.2, 0.01);
        EXPECT_EQ(scene.events["jump"].body, 1U);

        script = [&](gambol_context* context) {
            gambol_kit_grip_point(context, 77, at(scene.to_c({0, 2, 0})), at(scene.to_c({1, 0, 0})));
            gambol_kit_pass_through(context, GAMBOL_SURFACE_BURROW);
            gambol_kit_set_crouched(context, 0);
            gambol_context_drive(context, at(gambol_vec3{}), at(gambol_vec3{}));
        };
        scene.run(1);
        EXPECT_TRUE(scene.game.state().grip_body == 77 && scene.game.state().passes == GAMBOL_SURFACE_BURROW);
        EXPECT_TRUE(is_near(scene.from_c(scene.game.state().grip_point) - scene.position(), {0, 2, 0}));

        script = [](gambol_context* context) { gambol_kit_end_move(context, tick_length / 2); };
        scene.run(1);
        EXPECT_EQ(scene.game.state().move_time, 0);
    });
}

TEST(Context, MemoryIsSharedWithTheGameAndChoosesThePose) {
    const Game game;
    const std::array variables{sized(gambol_variable{.kind = GAMBOL_VARIABLE_COUNT, .name = "phase"}),
                               sized(gambol_variable{.name = "time"}),
                               sized(gambol_variable{.kind = GAMBOL_VARIABLE_FLAG, .name = "seen", .lasts = 1})};
    Script script = [](gambol_context* context) {
        std::int32_t stamina = 0;
        gambol_context_recall_shared(context, 8, &stamina, sizeof stamina);
        gambol_context_remember_shared(context, 8, at(stamina - 1), sizeof stamina);
        gambol_context_remember(context, "phase", stamina == 10 ? 1 : 7);
        gambol_context_remember(context, "time", 0.5);
        gambol_context_remember(context, "seen", 3);
    };
    add_move(game, script,
             {.variables = variables.data(),
              .variable_count = 3,
              .poses = "hang dash",
              .pose_variable = "phase",
              .duration_variable = "time"});
    std::int32_t stamina = 10;
    ASSERT_OK(gambol_character_remember_shared(game.character, 8, &stamina, sizeof stamina));
    for (const char* expected : {"dash", "hang"}) {
        game.run(1);
        const char* pose = nullptr;
        float duration = 0;
        ASSERT_OK(gambol_character_appearance(game.character, &pose, &duration));
        EXPECT_TRUE(pose == std::string(expected) && duration == 0.5F) << pose;
    }
    ASSERT_OK(gambol_character_recall_shared(game.character, 8, &stamina, sizeof stamina));
    EXPECT_EQ(stamina, 8);
    double seen = 0;
    ASSERT_OK(gambol_character_recall(game.character, "scripted", "seen", &seen));
    EXPECT_EQ(seen, 1);
    auto listed = sized<gambol_variable>();
    ASSERT_OK(gambol_profile_variable(game.profile, "scripted", 2, &listed));
    EXPECT_TRUE(listed.name == std::string("seen") && listed.kind == GAMBOL_VARIABLE_FLAG && listed.lasts);

    EXPECT_TRUE(fails(gambol_character_remember_shared(game.character, 252, &stamina, 4), "past the 255 bytes"));
    EXPECT_TRUE(fails(gambol_character_remember(game.character, "scripted", "phase", 0.5), "not a whole number"));
    EXPECT_TRUE(fails(gambol_character_remember(game.character, "scripted", "time", not_a_number), "not within 1e9"));
    EXPECT_TRUE(fails(gambol_character_recall(game.character, "walk", "time", &seen), "has no variable 'time'"));
}

TEST(Context, AMistakeFailsTheStepWithItsCauseAndChangesNothing) {
    const std::vector<std::pair<std::string, Script>> mistakes{
        {"gambol_context_number: there is no parameter 'own.typo'",
         [](gambol_context* context) {
             gambol_context_number(context, "own.typo", at(0.0F));
             EXPECT_EQ(gambol_kit_coast(context), GAMBOL_ERROR_CALLBACK);
         }},
        {"gambol_context_text: scale is a parameter of another kind",
         [](gambol_context* context) { gambol_context_text(context, "scale", at<const char*>(nullptr)); }},
        {"gambol_context_drive: travel is not finite",
         [](gambol_context* context) {
             gambol_context_drive(context, at(gambol_vec3{}), at(gambol_vec3{not_a_number}));
         }},
        {"gambol_context_get: moment->size is 0",
         [](gambol_context* context) { gambol_context_get(context, at(gambol_moment{})); }},
        {"gambol_kit_take_grip: hold->body is GAMBOL_NO_BODY",
         [](gambol_context* context) { gambol_kit_take_grip(context, at(sized(gambol_hold{.body = no_body}))); }},
        {"gambol_kit_pull_up: the move must be active, and have a number variable",
         [](gambol_context* context) { gambol_kit_pull_up(context, at(0)); }},
        {"gambol_kit_end_move: seconds is more than", [](gambol_context* context) { gambol_kit_end_move(context, 1); }},
        {"a script's error", [](gambol_context*) { throw std::runtime_error("a script's error"); }}};
    const Game game;
    Script script;
    add_move(game, script);
    const std::uint64_t before = game.hash();
    for (const auto& [cause, mistake] : mistakes) {
        script = mistake;
        EXPECT_TRUE(
            fails(step_once(game), "the update callback of 'scripted' failed: " + cause, GAMBOL_ERROR_CALLBACK));
        EXPECT_EQ(game.hash(), before);
    }
    script = [&](gambol_context*) {
        EXPECT_TRUE(fails(gambol_profile_set_number(game.profile, "scale", 2), "inside a callback"));
    };
    EXPECT_OK(step_once(game));

    const Game meddler;
    Script meddle = gambol_kit_leave_ground;
    add_move(meddler, meddle, {.finished = run_and_agree});
    EXPECT_TRUE(fails(step_once(meddler), "cannot be changed in can_start or finished", GAMBOL_ERROR_CALLBACK));
}

TEST(Context, WhateverTheKitIsCalledForTheStateCanBeRestored) {
    for (std::uint64_t seed = 0; seed < 12; ++seed) {
        Scene scene(seed % presets.size(), false, seed % 2 == 0 ? "everything" : "climber");
        scene.add({});
        scene.add({.id = 2, .center = {0, 0.7, -1.5}, .half_size = {2, 1, 1}, .velocity = {0.1F, 0, 0}});
        Dice dice(seed);
        Script script = [&](gambol_context* context) {
            const gambol_vec3 vector = scene.to_c(dice.within(dice.one_in(9) ? 50 : 1));
            auto hold = sized<gambol_hold>();
            gambol_kit_cast_ray(context, at(scene.to_c({0, 1, 0})), &vector, &hold);
            const std::array plain{gambol_kit_leave_ground,   gambol_kit_stay_airborne, gambol_kit_coast,
                                   gambol_kit_steer_and_fall, gambol_kit_throw_body,    gambol_kit_use_jump_press,
                                   gambol_kit_hold_jump_back};
            const std::vector<std::function<gambol_result()>> calls{
                [&] { return plain[dice.below(plain.size())](context); },
                [&] { return gambol_kit_walk_toward_wish(context, std::abs(vector.x)); },
                [&] { return gambol_kit_face(context, &vector); },
                [&] { return gambol_kit_set_height(context, scene.out.length(dice.between(0, 1)), nullptr); },
                [&] { return gambol_kit_follow_wall(context, 0, &hold); },
                [&] { return gambol_kit_follow_grip(context, at(gambol_vec3{}), at(0)); },
                [&] { return gambol_kit_pull_on_grip(context, &vector); },
                [&] { return gambol_kit_pull_up(context, at(0)); },
                // These need a hold.
                [&] { return gambol_kit_hold_wall(context, &hold, at(gambol_vec3{})); },
                [&] { return gambol_kit_drive_on_wall(context, &hold, &vector, at(gambol_vec3{})); },
                [&] { return gambol_kit_start_pull_up(context, &hold); }};
            EXPECT_OK(calls[dice.below(calls.size() - (hold.body == no_body ? 3 : 0))]());
        };
        const auto pulling = sized(gambol_variable{.name = "pulling_up"});
        add_move(scene.game, script,
                 {.variables = &pulling, .variable_count = 1, .start = run_script, .stop = run_script});
        for (int tick = 0; tick < 400 && !HasFailure(); ++tick) {
            scene.run(1, {.move = {0, 1}});
            std::array<std::uint8_t, GAMBOL_MAX_STATE_BYTES> bytes{};
            std::uint32_t length = 0;
            ASSERT_OK(gambol_character_save(scene.game.character, bytes.data(), bytes.size(), &length));
            ASSERT_OK(gambol_character_restore(scene.game.character, bytes.data(), length))
                << " in " << seed << " at " << tick;
        }
        EXPECT_FALSE(scene.events.contains("bad_input")) << seed;
    }
}

TEST(Declaring, ABadMoveIsRefusedByNameAndStaysTheCallers) {
    const Game game;
    const auto key = [](const char* text, double initial = 0) {
        return sized(gambol_parameter{.max = 1, .key = text, .initial = initial});
    };
    const auto refused = [&](const gambol_move& fields, const std::string& cause) {
        EXPECT_TRUE(fails(add_layer(game, {}, fields), cause));
    };
    refused({.name = "Jet Pack"}, "move->name is 'Jet Pack', but must be");
    refused({.traits = 1U << 22U}, "move->traits has bits that are no traits");
    refused({.enabled = "own.on"}, "move->enabled is 'own.on', which is no toggle");
    refused({.parameters = at(key("own..speed")), .parameter_count = 1}, "move->parameters[0].key is 'own..speed'");
    refused({.parameters = at(key("own.speed", 2)), .parameter_count = 1}, "the default of own.speed must be");
    refused({.variable_count = 1}, "move->variables is null");
    refused({.entries = at(sized(gambol_entry{.from = 1})), .entry_count = 1}, "is a layer, and so has no entries");
    refused({.update = run_script}, "also has what only a move can use");
    refused({.poses = "hang about"}, "move->poses has 'about'");
    EXPECT_TRUE(fails(gambol_profile_add_move(game.profile, at(sized(gambol_move{.name = "inert"}))),
                      "needs can_start and update"));
    EXPECT_TRUE(fails(gambol_profile_mask(game.profile, "scripted", at(std::uint64_t{})), "no move or layer"));
}

TEST(Declaring, AMoveLastsAsLongAsAnyProfileHasItAndFilesTuneIt) {
    const auto witness = std::make_shared<float>(0);
    Game user;
    {
        const Game author;
        std::string key = "scripted.speed";
        const auto speed = sized(gambol_parameter{.max = 9, .key = key.c_str()});
        const auto read = [witness](gambol_context* context) {
            gambol_context_number(context, "scripted.speed", witness.get());
            gambol_context_emit(context, std::string("a_kind_on_the_heap_somewhere").c_str(), 0, GAMBOL_NO_BODY);
        };
        ASSERT_OK(add_layer(author, read, {.parameters = &speed, .parameter_count = 1}));
        key.assign(key.size(), 'x');
        Folder folder;
        gambol_profile* tuned = nullptr;
        ASSERT_OK(gambol_profile_load_with(folder.write("own.toml", "scripted.speed = 7").c_str(),
                                           at(sized(gambol_load_options{.base = author.profile})), &tuned));
        ASSERT_OK(gambol_character_set_profile(user.character, tuned));
        gambol_profile_destroy(tuned);
    }
    user.run(1);
    EXPECT_TRUE(*witness == 7 && witness.use_count() == 2);
    auto event = sized<gambol_event>();
    ASSERT_OK(gambol_character_event(user.character, 0, &event));
    gambol_character_destroy(std::exchange(user.character, nullptr));
    EXPECT_EQ(witness.use_count(), 1);
    EXPECT_STREQ(event.kind, "a_kind_on_the_heap_somewhere");
}

TEST(Declaring, MovesAreListedWithTheirRowsHintsAndHindrances) {
    const Game game;
    const auto button = sized(gambol_parameter{
        .kind = GAMBOL_PARAMETER_CHOICE, .key = "own.button", .choices = "game_5 game_6", .initial = 1});
    const auto row = sized(gambol_transition{.waits = 1, .from = "dodge", .to = "scripted"});
    Script script;
    add_move(game, script,
             {.traits = GAMBOL_TRAIT_FLYING,
              .parameters = &button,
              .transitions = &row,
              .parameter_count = 1,
              .transition_count = 1,
              .hindrance =
                  [](void*, const gambol_profile* profile, std::uint32_t others, const char** reason) {
                      double scale = 0;
                      const gambol_result result = gambol_profile_get_number(profile, "scale", &scale);
                      *reason = scale > 1 && (others & GAMBOL_TRAIT_FALLING) != 0 ? "it is too large" : nullptr;
                      return result;
                  },
              .hint = "Soar",
              .hint_choice = "own.button"});
    const gambol_ability own = ability_of(game, "scripted");
    EXPECT_TRUE(own.is_on && !own.is_layer && own.traits == (GAMBOL_TRAIT_ANY | GAMBOL_TRAIT_FLYING));
    EXPECT_TRUE(own.hint == std::string("Soar") && own.hint_buttons == GAMBOL_BUTTON_GAME_6 && *own.hindrance == 0);
    ASSERT_OK(gambol_profile_set_number(game.profile, "scale", 2));
    EXPECT_STREQ(ability_of(game, "scripted").hindrance, "it is too large");
    const gambol_ability glide = ability_of(game, "glide");
    EXPECT_TRUE(glide.is_layer && !glide.is_on && glide.enabled == std::string("glide.enabled"));

    auto first = sized<gambol_transition>();
    ASSERT_OK(gambol_profile_transition(game.profile, 0, &first));
    EXPECT_TRUE(first.waits && first.from == std::string("dodge") && first.to == std::string("scripted"));
}

TEST(Declaring, LayersPastThe64thCanBeSeenAndForbidden) {
    const Game game;
    gambol_result result = GAMBOL_OK;
    for (int count = 0; result == GAMBOL_OK; ++count) {
        result = add_layer(game, [](gambol_context*) {}, {.name = ("layer_" + std::to_string(count)).c_str()});
    }
    EXPECT_TRUE(fails(result, "a profile holds 128"));
    EXPECT_TRUE(fails(gambol_profile_mask(game.profile, "layer_70", at(std::uint64_t{})), "past the 64th"));
    auto controls = sized<gambol_controls>();
    ASSERT_OK(gambol_character_get_controls(game.character, &controls));
    controls.high_forbidden = ability_of(game, "layer_70").high_mask;
    ASSERT_OK(gambol_character_set_controls(game.character, &controls));
    game.run(1);
    EXPECT_TRUE(std::has_single_bit(controls.high_forbidden) && game.state().high_layers == ~controls.high_forbidden);
}

TEST(Context, PortableMathIsInDegrees) {
    EXPECT_TRUE(gambol_sin(90) == 1 && gambol_cos(90) == 0 && gambol_atan2(1, 0) == 90);
    EXPECT_NEAR(gambol_exp(1), std::numbers::e, 1e-12);
}

} // namespace
} // namespace gambol::test::context_test
