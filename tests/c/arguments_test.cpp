#include "c/game.hpp"

#include <thread>
#include <tuple>
#include <vector>

namespace gambol::test::arguments_test {
namespace {

struct Arguments : testing::Test, Game {
    Arguments() {
        add_floor();
        run(5);
        run(1, {.held = GAMBOL_BUTTON_JUMP});
        before = hash();
    }
    void TearDown() override { EXPECT_EQ(hash(), before); }

    std::uint64_t before = 0;
};

/// Calls `function` with null in place of each argument that `names` has a name for, in turn.
template <class... Parameters, class... Values>
void expect_nulls_refused(gambol_result (*function)(Parameters...), const std::vector<std::string>& names,
                          Values... values) {
    for (std::size_t nulled = 0; nulled < names.size(); ++nulled) {
        std::tuple<Parameters...> arguments(values...);
        std::size_t index = 0;
        std::apply([&](auto&... each) { ((each = index++ == nulled ? Parameters{} : each), ...); }, arguments);
        if (!names[nulled].empty()) {
            EXPECT_TRUE(fails(std::apply(function, arguments), ": " + names[nulled] + " is null"));
        }
    }
}

TEST_F(Arguments, NullIsRefusedByNameForProfiles) {
    gambol_profile* made = nullptr;
    std::uint32_t count = 0;
    double number = 0;
    const char* text = nullptr;
    std::uint64_t mask = 0;
    std::array<gambol_vec2, 16> points{};
    const char* curve = "ground.slope_speed";
    expect_nulls_refused(gambol_convention_preset, {"engine", "convention"}, "unity", at(sized<gambol_convention>()));
    expect_nulls_refused(gambol_profile_load, {"name_or_path", "profile"}, "basic", &made);
    expect_nulls_refused(gambol_profile_copy, {"profile", "copy"}, profile, &made);
    expect_nulls_refused(gambol_profile_parameter_count, {"profile", "count"}, profile, &count);
    expect_nulls_refused(gambol_profile_parameter, {"profile", "", "parameter"}, profile, 0,
                         at(sized<gambol_parameter>()));
    expect_nulls_refused(gambol_profile_get_number, {"profile", "key", "value"}, profile, "jump.height", &number);
    expect_nulls_refused(gambol_profile_set_number, {"profile", "key"}, profile, "jump.height", 1);
    expect_nulls_refused(gambol_profile_get_text, {"profile", "key", "value"}, profile, "camera.kind", &text);
    expect_nulls_refused(gambol_profile_set_text, {"profile", "key", "value"}, profile, "camera.kind", "orbit");
    expect_nulls_refused(gambol_profile_get_curve, {"profile", "key", "points", "", "count"}, profile, curve,
                         points.data(), 16, &count);
    expect_nulls_refused(gambol_profile_set_curve, {"profile", "key", "points"}, profile, curve, points.data(), 1);
    expect_nulls_refused(gambol_profile_check, {"profile"}, profile);
    expect_nulls_refused(gambol_profile_mask, {"profile", "ability", "mask"}, profile, "jump", &mask);
    EXPECT_EQ(made, nullptr);
    EXPECT_EQ(gambol_name_id(nullptr), 0U);
}

TEST_F(Arguments, NullIsRefusedByNameForWorlds) {
    const gambol_vec3 vector{0, -1, 0};
    expect_nulls_refused(gambol_world_create, {"", "world"}, nullptr, nullptr);
    expect_nulls_refused(gambol_world_add_mesh, {"world", "mesh"}, world, at(sized<gambol_mesh>()));
    expect_nulls_refused(gambol_world_remove_mesh, {"world"}, world, 1);
    expect_nulls_refused(gambol_world_place_mesh, {"world", "", "placement"}, world, 1, at(gambol_placement{}));
    expect_nulls_refused(gambol_world_set_hooks, {"world", "hooks"}, world, at(gambol_hook{}), 1);
    expect_nulls_refused(gambol_world_set_gravity, {"world", "direction"}, world, &vector);
    expect_nulls_refused(gambol_world_shapes_changed, {"world"}, world);
    expect_nulls_refused(gambol_world_cast_ray, {"world", "ray", "hit"}, world, at(sized<gambol_ray>()),
                         at(sized<gambol_hit>()));
    expect_nulls_refused(gambol_world_set_crowd, {"world", "characters"}, world, &character, 1);
    expect_nulls_refused(gambol_gather_body, {"gatherer"}, nullptr, nullptr, nullptr, nullptr);
    expect_nulls_refused(gambol_gather_triangles, {"gatherer"}, nullptr, nullptr, 0);
    expect_nulls_refused(gambol_gather_hull, {"gatherer"}, nullptr, nullptr, 0);
    expect_nulls_refused(gambol_gather_box, {"gatherer"}, nullptr, nullptr, nullptr, nullptr);
    expect_nulls_refused(gambol_gather_capsule, {"gatherer"}, nullptr, nullptr, nullptr, 0.0F);
    EXPECT_TRUE(
        fails(gambol_world_add_mesh(world, at(sized(gambol_mesh{.vertex_count = 3}))), "mesh->vertices is null"));
    EXPECT_TRUE(fails(gambol_world_add_mesh(world, at(sized(gambol_mesh{.index_count = 3}))), "mesh->indices is null"));
    EXPECT_TRUE(fails(gambol_world_set_crowd(world, std::array<gambol_character*, 2>{character}.data(), 2),
                      "characters[1] is null"));
}

TEST_F(Arguments, NullIsRefusedByNameForCharactersAndCameras) {
    const gambol_vec3 vector{1, 2, 3};
    gambol_character* made = nullptr;
    std::array<std::uint8_t, GAMBOL_MAX_STATE_BYTES> bytes{};
    std::uint32_t length = 0;
    auto controls = sized<gambol_controls>();
    auto read = sized<gambol_state>();
    expect_nulls_refused(gambol_character_spawn, {"profile", "world", "", "character"}, profile, world, nullptr, &made);
    expect_nulls_refused(gambol_character_set_profile, {"character", "profile"}, character, profile);
    expect_nulls_refused(gambol_character_step, {"character", "input"}, character, at(sized<gambol_input>()), 0.1F,
                         nullptr);
    expect_nulls_refused(gambol_character_event, {"character", "", "event"}, character, 0, at(sized<gambol_event>()));
    expect_nulls_refused(gambol_character_contact, {"character", "", "contact"}, character, 0,
                         at(sized<gambol_contact>()));
    expect_nulls_refused(gambol_character_impulse, {"character", "", "impulse"}, character, 0,
                         at(sized<gambol_impulse>()));
    expect_nulls_refused(gambol_character_get_state, {"character", "state"}, character, &read);
    expect_nulls_refused(gambol_character_blend, {"character", "", "state"}, character, 1.0F, &read);
    expect_nulls_refused(gambol_character_get_controls, {"character", "controls"}, character, &controls);
    expect_nulls_refused(gambol_character_set_controls, {"character", "controls"}, character, &controls);
    expect_nulls_refused(gambol_character_teleport, {"character", "position"}, character, at(gambol_dvec3{}), nullptr);
    expect_nulls_refused(gambol_character_launch, {"character", "velocity"}, character, &vector);
    expect_nulls_refused(gambol_character_push, {"character", "velocity_change"}, character, &vector);
    expect_nulls_refused(gambol_character_save, {"character", "bytes", "", "length"}, character, bytes.data(),
                         GAMBOL_MAX_STATE_BYTES, &length);
    expect_nulls_refused(gambol_character_restore, {"character", "bytes"}, character, bytes.data(), 1);
    expect_nulls_refused(gambol_character_hash, {"character", "hash"}, character, at(std::uint64_t{}));
    expect_nulls_refused(gambol_camera_create, {"camera"}, nullptr);
    expect_nulls_refused(gambol_camera_update, {"camera", "character", "frame", "view"}, camera, character,
                         at(sized<gambol_frame>()), at(sized<gambol_view>()));
    EXPECT_EQ(made, nullptr);
}

TEST_F(Arguments, WhatIsNotFiniteIsRefusedByName) {
    for (const float bad : {not_a_number, std::numeric_limits<float>::infinity()}) {
        const auto spawn = [&](const gambol_spawn& options) {
            return gambol_character_spawn(profile, world, at(sized(options)), at<gambol_character*>(nullptr));
        };
        const auto step = [&](const gambol_input& input, float dt) {
            return gambol_character_step(character, at(sized(input)), dt, nullptr);
        };
        const auto control = [&](const gambol_controls& controls) {
            return gambol_character_set_controls(character, at(sized(controls)));
        };
        const auto update = [&](const gambol_frame& frame) {
            return gambol_camera_update(camera, character, at(sized(frame)), at(sized<gambol_view>()));
        };
        const auto place = [&](const gambol_placement& placement) {
            return gambol_world_place_mesh(world, 1000, &placement);
        };
        const auto cast = [&](const gambol_ray& ray) {
            return gambol_world_cast_ray(world, at(sized(ray)), at(sized<gambol_hit>()));
        };
        const gambol_vec3 vector{0, 0, bad};
        const gambol_dvec3 point{0, bad, 0};
        const auto expect = [](gambol_result result, const std::string& argument) {
            EXPECT_TRUE(fails(result, ": " + argument + " is not finite"));
        };
        expect(spawn({.position = point}), "spawn->position");
        expect(spawn({.velocity = vector}), "spawn->velocity");
        expect(spawn({.look = {0, bad}}), "spawn->look");
        expect(step({.move = {bad, 0}}, 0.1F), "input->move");
        expect(step({.look = {bad, 0}}, 0.1F), "input->look");
        expect(step({}, bad), "dt");
        expect(control({.speed_scale = bad}), "controls->speed_scale");
        expect(control({.jump_scale = bad}), "controls->jump_scale");
        expect(control({.gravity_scale = bad}), "controls->gravity_scale");
        expect(control({.root_travel = vector}), "controls->root_travel");
        expect(control({.root_turn = bad}), "controls->root_turn");
        expect(update({.dt = bad}), "frame->dt");
        expect(update({.alpha = bad}), "frame->alpha");
        expect(update({.look = {bad, 0}}), "frame->look");
        expect(update({.aspect = bad}), "frame->aspect");
        expect(place({.position = point}), "placement.position");
        expect(place({.rotation = {0, 0, 0, bad}}), "placement.rotation");
        expect(place({.velocity = vector}), "placement.velocity");
        expect(place({.spin = vector}), "placement.spin");
        expect(cast({.path = vector}), "ray->path");
        expect(cast({.origin = point}), "ray->origin");
        expect(gambol_character_blend(character, bad, at(sized<gambol_state>())), "alpha");
        expect(gambol_character_teleport(character, &point, nullptr), "position");
        expect(gambol_character_teleport(character, at(gambol_dvec3{}), &vector), "velocity");
        expect(gambol_character_launch(character, &vector), "velocity");
        expect(gambol_character_push(character, &vector), "velocity_change");
        expect(gambol_world_set_gravity(world, &vector), "direction");
        expect(gambol_world_set_hooks(world, at(gambol_hook{1, point}), 1), "hooks[0].position");
        const std::array<gambol_vec3, 3> corners{{{}, vector, {}}};
        const auto mesh = sized(gambol_mesh{.vertices = corners.data(), .vertex_count = 3});
        EXPECT_TRUE(fails(gambol_world_add_mesh(world, &mesh), "vertices[1] must be finite"));
        EXPECT_TRUE(fails(gambol_profile_set_number(profile, "jump.height", bad), "jump.height must be a number from"));
    }
}

TEST_F(Arguments, WhatIsOutOfRangeIsRefusedByName) {
    const auto create = [](const gambol_convention& convention) {
        return gambol_world_create(at(sized(gambol_world_options{.convention = at(sized(convention))})),
                                   at<gambol_world*>(nullptr));
    };
    EXPECT_TRUE(fails(create({.up = GAMBOL_AXIS_Z}), "three different axes"));
    EXPECT_TRUE(fails(create({.up = 258}), "each be an axis"));
    EXPECT_TRUE(fails(create({.units_per_metre = not_a_number}), "units_per_metre"));
    EXPECT_TRUE(fails(gambol_convention_preset("Unity", at(sized<gambol_convention>())), "one of godot, unity,"));
    EXPECT_TRUE(fails(gambol_character_step(character, at(sized<gambol_input>()), 0, nullptr),
                      "gambol_character_step: dt must be more than 0"));
    EXPECT_TRUE(
        fails(gambol_character_step(character, at(sized(gambol_input{.held = 1U << 31U})), 1, nullptr), "input->held"));
    EXPECT_TRUE(
        fails(gambol_character_teleport(character, at(gambol_dvec3{1e13, 0, 0}), nullptr), "position is too far"));
    EXPECT_TRUE(fails(gambol_character_event(character, 1, at(sized<gambol_event>())), "the number of events is 1"));
    EXPECT_TRUE(fails(gambol_profile_parameter(profile, 9999, at(sized<gambol_parameter>())), "index is 9999"));
    for (const auto& [controls, cause] : {std::pair{gambol_controls{.speed_scale = -1}, "speed_scale must be from 0"},
                                          {gambol_controls{.root_mode = 3}, "root_mode is 3"},
                                          {gambol_controls{.root_travel = {1e30F, 0, 0}}, "root_motion.travel"}}) {
        EXPECT_TRUE(fails(gambol_character_set_controls(character, at(sized(controls))), cause));
    }
    for (const auto& [frame, cause] : {std::pair{gambol_frame{.dt = -1}, "frame->dt"},
                                       {gambol_frame{.aspect = -1}, "frame->aspect"},
                                       {gambol_frame{.kind = 5}, "frame->kind is 5"}}) {
        EXPECT_TRUE(fails(gambol_camera_update(camera, character, at(sized(frame)), at(sized<gambol_view>())), cause));
    }
    EXPECT_TRUE(
        fails(gambol_world_place_mesh(world, 1000, at(gambol_placement{.rotation = {1, 1, 0, 0}})), "not a unit"));
    EXPECT_TRUE(fails(gambol_world_set_hooks(world, std::array<gambol_hook, 2>{}.data(), 2), "has the id 0 twice"));
    EXPECT_TRUE(fails(gambol_world_set_crowd(world, std::array{character, character}.data(), 2), "has the id 0 twice"));
    EXPECT_TRUE(fails(gambol_world_set_crowd(Game().world, &character, 1), "characters[0] is in another world"));
}

TEST_F(Arguments, EachThreadHasItsOwnLastError) {
    EXPECT_NE(gambol_profile_check(nullptr), GAMBOL_OK);
    std::thread([] {
        EXPECT_STREQ(gambol_last_error(), "");
        EXPECT_NE(gambol_camera_create(nullptr), GAMBOL_OK);
    }).join();
    EXPECT_OK(gambol_profile_check(profile));
    EXPECT_STREQ(gambol_last_error(), "gambol_profile_check: profile is null");
}

} // namespace
} // namespace gambol::test::arguments_test
