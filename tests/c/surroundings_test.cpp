// What a world has besides shapes, and what a game asks of it and of a character.
#include "c/scene.hpp"

#include <gambol/io/profile_file.hpp>
#include <gambol/math/rotation.hpp>
#include <gambol/world/waves.hpp>

namespace gambol::test::surroundings_test {
namespace {

gambol_probe ball_at(const Scene& scene, const DVec3& center, float radius) {
    return sized(
        gambol_probe{.radius = scene.out.length(radius), .start = scene.place(center), .end = scene.place(center)});
}

template <class Change> void change_controls(const Game& game, Change change) {
    auto controls = sized<gambol_controls>();
    ASSERT_OK(gambol_character_get_controls(game.character, &controls));
    change(controls);
    ASSERT_OK(gambol_character_set_controls(game.character, &controls));
}

TEST(Surroundings, AConveyorCarriesAndItsTopHasItsOwnSurface) {
    in_every_scene([](Scene& scene) {
        const Surface rubber{name_id("rubber"), Surface::first_game_flag};
        scene.add({.effects = {.surface_velocity = {3, 0, -1}}, .top = rubber});
        scene.run(60);
        const DVec3 before = scene.position();
        scene.run(60);
        EXPECT_TRUE(is_near(scene.position() - before, {3, 0, -1}));
        EXPECT_EQ(as<Surface>(scene.game.state().ground_surface), rubber);
        EXPECT_TRUE(is_near(scene.from_c(scene.game.state().ground_point), scene.position(), 0.01));

        auto hit = sized<gambol_hit>();
        ASSERT_OK(
            gambol_world_sweep(scene.game.world, at(ball_at(scene, {0, -5, 0}, 1)), at(scene.to_c({0, 4, 0})), &hit));
        EXPECT_TRUE(hit.body == 1 && as<Surface>(hit.surface) == Surface{});
    });
}

TEST(Surroundings, APadThrowsItThroughAOneWayFloor) {
    in_every_scene([](Scene& scene) {
        scene.add({.effects = {.launch = {0, 15, 0}}});
        scene.add({.id = 2, .center = {0, 3, 0}, .half_size = {5, 0.1F, 5}, .effects = {.one_way = {0, 1, 0}}});
        scene.run(180);
        EXPECT_NEAR(scene.events["launch"].value, 15, 1e-3);
        EXPECT_TRUE(is_near(scene.position(), {0, 3.1, 0}, 0.01));
        EXPECT_EQ(scene.game.state().ground_surface.flags, GAMBOL_SURFACE_ONE_WAY);

        gambol_probe ball = ball_at(scene, {0, 9, 0}, 1);
        for (const BodyId expected : {2, 1}) {
            auto hit = sized<gambol_hit>();
            ASSERT_OK(gambol_world_sweep(scene.game.world, &ball, at(scene.to_c({0, -10, 0})), &hit));
            EXPECT_EQ(hit.body, expected);
            ball.skip_one_way = 1;
        }
    });
}

TEST(Surroundings, SweepsAndOverlapsMeasureTheWorld) {
    in_every_scene([](Scene& scene) {
        scene.add({.id = 7, .center = {10, 0, 0}, .half_size = {1, 2, 3}});
        gambol_probe probe = ball_at(scene, {0, 0, 1}, 0.5F);
        probe.end = scene.place({2, 0, 1});
        auto hit = sized<gambol_hit>();
        ASSERT_OK(gambol_world_sweep(scene.game.world, &probe, at(scene.to_c({10, 0, 0})), &hit));
        EXPECT_EQ(hit.body, 7U);
        EXPECT_NEAR(hit.fraction, 0.65, 1e-3);
        EXPECT_TRUE(is_near(scene.from_c(hit.point), {9, 0, 1}));
        EXPECT_TRUE(is_near(scene.unit(hit.normal), {-1, 0, 0}));

        const gambol_filter past{~std::uint64_t{0}, {7, GAMBOL_NO_BODY}};
        probe.filter = &past;
        ASSERT_OK(gambol_world_sweep(scene.game.world, &probe, at(scene.to_c({10, 0, 0})), &hit));
        EXPECT_TRUE(hit.body == GAMBOL_NO_BODY && hit.fraction == 1);

        for (const auto& [x, expected] : {std::pair{8.45, 0}, {8.55, 1}, {10, 1}}) {
            std::int32_t overlaps = -1;
            ASSERT_OK(gambol_world_overlaps(scene.game.world, at(ball_at(scene, {x, 0, 0}, 0.5F)), &overlaps));
            EXPECT_EQ(overlaps, expected) << x;
        }
    });
}

TEST(Surroundings, VolumesAreEnteredAndMeasured) {
    in_every_scene([](Scene& scene) {
        // The pool is 40 m long in X only because it is turned.
        scene.set(std::array{Volume{.id = 5, .traits = {VolumeKind::kill}, .center = {0, -3, 0}},
                             Volume{6,
                                    {VolumeKind::water, name_id("pool"), {1, 0, -2}},
                                    {0, -55, 0},
                                    {4, 100, 40},
                                    turn_about({0, 1, 0}, 90)}});
        auto medium = sized<gambol_medium>();
        ASSERT_OK(gambol_world_medium(scene.game.world, at(ball_at(scene, {15, -5, 0}, 0.5F)), &medium));
        ASSERT_EQ(medium.volume_count, 1U);
        EXPECT_TRUE(medium.volumes[0] == 6 && medium.fillings[0].kind == GAMBOL_VOLUME_WATER &&
                    medium.fillings[0].name == gambol_name_id("pool"));
        EXPECT_NEAR(scene.in.length(medium.depth), 0.5, 1e-3);
        EXPECT_TRUE(is_near(scene.from_c(medium.current), {1, 0, -2}));

        scene.run(70);
        EXPECT_EQ(scene.events["killed"].body, 5U);
        EXPECT_EQ(scene.events["splash"].body, 6U);
        EXPECT_TRUE(scene.game.state().volumes[0] == 6 && scene.game.state().volumes[1] == GAMBOL_NO_BODY);
        EXPECT_EQ(scene.game.film({.alpha = 1, .kind = GAMBOL_CAMERA_FIRST_PERSON}).under_water, 1);
        scene.set(std::span<const Volume>());
        EXPECT_EQ(scene.game.film({.alpha = 1, .kind = GAMBOL_CAMERA_FIRST_PERSON}).under_water, 0);
    });
}

TEST(Surroundings, ALineIsRiddenRoundItsBend) {
    in_every_scene([](Scene& scene) {
        ASSERT_OK(gambol_profile_set_number(scene.game.profile, "zip_line.enabled", 1));
        scene.set(Polyline{9, {{0, 2, 1}, {0, 0, -9}, {300, -60, -309}}});
        scene.run(240, {.move = {0, 1}});
        EXPECT_EQ(scene.events["zip_line"].body, 9U);
        const DVec3 grip = scene.from_c(scene.game.state().grip_point);
        EXPECT_GT(grip.x, 3);
        EXPECT_TRUE(is_near(grip, {grip.x, -grip.x / 5, -9 - grip.x}, 0.01));
    });
}

TEST(Surroundings, ItTellsWhatAGrappleWouldTake) {
    in_every_scene([](Scene& scene) {
        scene.add({});
        scene.add({.id = 2, .center = {-21, 0, 0}, .half_size = {1, 50, 50}});
        scene.set(Hook{8, {1, 3, -10}});
        ASSERT_OK(gambol_profile_set_number(scene.game.profile, "hook_pull.enabled", 1));
        ASSERT_OK(gambol_profile_set_number(scene.game.profile, "swing.enabled", 1));
        gambol_hook hook{};
        auto anchor = sized<gambol_hit>();
        const auto aim = [&](float yaw) {
            scene.run(1, {.look = {yaw, 0}});
            EXPECT_OK(gambol_character_aimed_hook(scene.game.character, &hook));
            EXPECT_OK(gambol_character_aimed_anchor(scene.game.character, &anchor));
        };
        aim(0);
        EXPECT_TRUE(hook.id == 8 && anchor.body == GAMBOL_NO_BODY);
        EXPECT_TRUE(is_near(scene.from_c(hook.position), {1, 3, -10}));
        aim(90);
        EXPECT_TRUE(hook.id == GAMBOL_NO_BODY && anchor.body == 2);
        EXPECT_NEAR(scene.from_c(anchor.point).x, -20, 1e-3);
    });
}

TEST(Surroundings, WavesHaveTheHeightsThatTheyHaveInCpp) {
    const WaveSurface expected{
        .ground = {3, {0, 1, 2, 0, 3, 5}, {20, 30}}, .waves = {{0.5F, 12, 4, {0.6F, -0.8F}}}, .shore = 2};
    in_every_scene([&](Scene& scene) {
        const auto length = [&](float metres) { return scene.out.length(metres); };
        std::array<float, 6> heights{};
        std::ranges::transform(expected.ground.heights, heights.begin(), length);
        const gambol_wave wave{length(0.5F), length(12), length(4), {3, 4}};
        const gambol_wave_ground ground{.size = sizeof ground,
                                        .shore = length(2),
                                        .id = 4,
                                        .position = scene.place({100, -10, 0}),
                                        .heights = heights.data(),
                                        .waves = &wave,
                                        .columns = 3,
                                        .rows = 2,
                                        .cell = {length(20), length(30)},
                                        .wave_count = 1};
        ASSERT_OK(gambol_world_set_waves(scene.game.world, &ground, 1, 60));
        for (const Tick tick : {0, 50}) {
            for (const glm::dvec2 spot : {glm::dvec2(-7, 3), glm::dvec2(11, -9)}) {
                const gambol_ray ray{sizeof ray, scene.to_c({0, -20, 0}), scene.place({100 + spot.x, 0, spot.y}), tick};
                auto hit = sized<gambol_hit>();
                ASSERT_OK(gambol_world_cast_ray(scene.game.world, &ray, &hit));
                EXPECT_NEAR(scene.from_c(hit.point).y, expected.height(spot, static_cast<double>(tick) / 60) - 10,
                            0.005);
            }
        }
        scene.respawn({100, -7, 0});
        scene.run(60);
        EXPECT_EQ(scene.game.state().ground_body, 4U);
        ASSERT_OK(gambol_world_set_waves(scene.game.world, nullptr, 0, 0));
        scene.run(1);
        EXPECT_EQ(scene.game.state().grounded, 0);
    });
}

TEST(Surroundings, BadVolumesLinesAndWavesAreRefusedByName) {
    const Game game;
    std::array volumes{sized(gambol_volume{.id = 1, .half_size = {9, 9, 9}}), sized(gambol_volume{.id = 2})};
    ASSERT_OK(gambol_world_set_volumes(game.world, volumes.data(), 2));
    volumes[1].id = 1;
    EXPECT_TRUE(fails(gambol_world_set_volumes(game.world, volumes.data(), 2), "volumes has the id 1 twice"));
    volumes[1].filling.kind = 4;
    EXPECT_TRUE(fails(gambol_world_set_volumes(game.world, volumes.data(), 2), "volumes[1].filling.kind is 4"));
    volumes[1].size -= 8;
    EXPECT_TRUE(fails(gambol_world_set_volumes(game.world, volumes.data(), 2), "volumes[1].size", GAMBOL_ERROR_SIZE));
    game.run(1);
    EXPECT_EQ(game.state().volumes[0], 1U);

    const std::array<gambol_dvec3, 2> points{{{0, 0, 0}, {0, not_a_number, 0}}};
    EXPECT_TRUE(
        fails(gambol_world_set_lines(game.world, at(sized(gambol_line{.points = points.data(), .point_count = 2})), 1),
              "lines[0].points[1] is not finite"));
    EXPECT_TRUE(
        fails(gambol_world_set_lines(game.world, at(sized(gambol_line{.points = points.data(), .point_count = 1})), 1),
              "lines[0].point_count"));
    EXPECT_TRUE(fails(gambol_world_set_waves(game.world, at(sized(gambol_wave_ground{.columns = 2, .rows = 2})), 1, 60),
                      "grounds[0].cell.x must be more than 0"));
    EXPECT_TRUE(fails(gambol_world_overlaps(game.world, at(sized(gambol_probe{.radius = -1})), at(0)),
                      "probe->radius is negative"));
    EXPECT_TRUE(
        fails(gambol_world_overlaps(game.world, at(sized(gambol_probe{.end = {1e5}})), at(0)), "more than 10 km"));

    const Game muddled("basic",
                       {.gather_volumes = [](void*, std::uint64_t, const gambol_bounds*, gambol_gatherer* gatherer) {
                           return gambol_gather_hook(gatherer, at(gambol_hook{}));
                       }});
    EXPECT_TRUE(fails(gambol_character_step(muddled.character, at(sized<gambol_input>()), tick_length, nullptr),
                      "gather_volumes callback failed: gambol_gather_hook: gatherer takes no hooks",
                      GAMBOL_ERROR_CALLBACK));
}

TEST(Surroundings, NothingCarriesItFasterThanAStateCanHold) {
    in_every_scene([](Scene& scene) {
        const gambol_vec3 too_fast = scene.to_c({0, 10'100, 0});
        const std::array<gambol_vec3, 3> corners{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
        const auto add = [&](const gambol_effects& effects) {
            const gambol_mesh mesh{.id = 9, .vertices = corners.data(), .vertex_count = 3, .effects = effects};
            return gambol_world_add_mesh(scene.game.world, at(sized(mesh)));
        };
        EXPECT_TRUE(fails(add({.launch = too_fast}), "mesh->effects.launch is more than 10 km/s"));
        EXPECT_TRUE(fails(add({.surface_velocity = too_fast}), "effects.surface_velocity is more"));
        const auto flood = sized(gambol_volume{.placement = {.velocity = too_fast}});
        EXPECT_TRUE(fails(gambol_world_set_volumes(scene.game.world, &flood, 1), "placement.velocity is more"));

        scene.add({.effects = {.launch = {0, 9'900, 0}}});
        scene.respawn({0, 0.1, 0});
        scene.run(15);
        EXPECT_GT(scene.position().y, 100);
        std::array<std::uint8_t, GAMBOL_MAX_STATE_BYTES> bytes{};
        std::uint32_t length = 0;
        ASSERT_OK(gambol_character_save(scene.game.character, bytes.data(), bytes.size(), &length));
        EXPECT_OK(gambol_character_restore(scene.game.character, bytes.data(), length));
    });
}

TEST(Surroundings, AForceAPlaneAndSlipActInTheWorldsConvention) {
    in_every_scene([](Scene& scene) {
        change_controls(scene.game, [&](gambol_controls& controls) {
            controls.gravity_scale = 0;
            controls.force = scene.to_c({0.3F, 0, -2.1F});
        });
        scene.run(60);
        EXPECT_TRUE(is_near(scene.from_c(scene.game.state().velocity), {0.3, 0, -2.1}));

        scene.add({});
        scene.respawn({4, 0, 0});
        change_controls(scene.game, [&](gambol_controls& controls) {
            controls.plane_normal = as<gambol_dvec3>(DVec3(as<Vec3>(scene.way({2, 0, 0}))));
            controls.plane_offset = scene.out.length(8);
            controls.slip = 1;
        });
        scene.run(30, {.move = {1, 1}});
        EXPECT_TRUE(is_near(scene.position(), {4, 0, 0}, 0.01));
        change_controls(scene.game, [](gambol_controls& controls) { controls.slip = 0.3F; });
        scene.run(60, {.move = {1, 1}});
        EXPECT_NEAR(scene.position().x, 4, 1e-3);
        EXPECT_LT(scene.position().z, -1);
    });
}

TEST(Surroundings, APortalTurnsItAndAShiftOfTheOriginDoesNotCut) {
    in_every_scene([](Scene& scene) {
        scene.add({});
        const gambol_quat left = c_quat(scene.out.rotation(turn_about({0, 1, 0}, 90)));
        ASSERT_OK(gambol_character_teleport_turned(scene.game.character, at(scene.place({5, 0, 5})), nullptr, &left));
        scene.run(60, {.move = {0, 1}});
        EXPECT_LT(scene.position().x, 2);
        EXPECT_NEAR(scene.position().z, 5, 1e-3);

        const gambol_frame frame{.alpha = 0.5F, .kind = GAMBOL_CAMERA_ORBIT};
        for (int frames = 0; frames < 5; ++frames) {
            scene.run(1, {.move = {0, 1}});
            static_cast<void>(scene.game.film({.dt = tick_length, .alpha = 0.5F, .kind = frame.kind}));
        }
        const DVec3 seen = scene.from_c(scene.game.film(frame).position);
        ASSERT_OK(gambol_character_shift_origin(scene.game.character, at(scene.place({100, 0, -50}))));
        ASSERT_OK(gambol_camera_shift_origin(scene.game.camera, at(scene.place({100, 0, -50}))));
        EXPECT_TRUE(is_near(scene.from_c(scene.game.film(frame).position), seen + DVec3(100, 0, -50)));
        EXPECT_TRUE(fails(gambol_character_shift_origin(scene.game.character, at(gambol_dvec3{1e300})), "too far"));
        EXPECT_TRUE(fails(gambol_camera_shift_origin(scene.game.camera, at(gambol_dvec3{1e300})), "too far"));
        EXPECT_TRUE(is_near(scene.from_c(scene.game.film(frame).position), seen + DVec3(100, 0, -50)));
    });
}

TEST(Surroundings, ItSpawnsWithAFilterAndReportsItsLimbs) {
    Game game("climber");
    game.add_floor();
    game.run(30);
    auto output = sized<gambol_output>();
    ASSERT_OK(gambol_character_step(game.character, at(sized<gambol_input>()), tick_length, &output));
    ASSERT_EQ(output.limb_count, 2U);
    std::int32_t limb = -1;
    auto contact = sized<gambol_contact>();
    ASSERT_OK(gambol_character_limb(game.character, 1, &limb, &contact));
    EXPECT_TRUE(limb == 1 && contact.body == 1000 && contact.point.x > 0);

    gambol_character_destroy(game.character);
    const gambol_filter ghost{~std::uint64_t{0}, {1000, GAMBOL_NO_BODY}};
    ASSERT_OK(
        gambol_character_spawn(game.profile, game.world, at(sized(gambol_spawn{.filter = &ghost})), &game.character));
    EXPECT_EQ(game.state().grounded, 0);
}

TEST(Surroundings, TablesAndDefaultsAreListedAsInCpp) {
    const Game game("climber");
    const Profile profile = load_profile("climber");
    auto info = sized<gambol_profile_info>();
    ASSERT_OK(gambol_profile_get_info(game.profile, &info));
    EXPECT_STREQ(info.name, "climber");
    ASSERT_EQ(info.table_count, profile.tables().size());
    auto listed = sized<gambol_parameter>();
    for (std::uint32_t index = 0; const Table& ours : profile.tables()) {
        auto table = sized<gambol_table>();
        ASSERT_OK(gambol_profile_table(game.profile, index++, &table));
        ASSERT_TRUE(table.name == ours.name.text && table.row_count == ours.rows.size() &&
                    table.parameter_count == ours.parameters.size());
        ASSERT_OK(gambol_profile_table_parameter(game.profile, table.name, table.parameter_count - 1, &listed));
        EXPECT_EQ(listed.key, ours.parameters.back()->key.text);
        for (std::uint32_t row = 0; row < table.row_count; ++row) {
            const char* name = nullptr;
            ASSERT_OK(gambol_profile_table_row(game.profile, table.name, row, &name));
            EXPECT_EQ(name, ours.rows[row].name);
        }
    }
    for (std::uint32_t index = 0; const Parameter* ours : profile.tuning.parameters()) {
        ASSERT_OK(gambol_profile_parameter(game.profile, index++, &listed));
        const auto points = as<std::array<Curve::Point, GAMBOL_MAX_CURVE_POINTS>>(listed.initial_points);
        EXPECT_TRUE(listed.initial == ours->initial &&
                    Curve(std::span(points).first(listed.initial_point_count)) == ours->initial_curve)
            << listed.key;
    }

    const auto weight = sized(gambol_parameter{.max = 50, .key = "weight", .unit = "kg", .initial = 3});
    ASSERT_OK(gambol_profile_add_table(game.profile, "packs", &weight, 1));
    EXPECT_TRUE(fails(gambol_profile_set_number(game.profile, "packs.large.weight", 51), "from 0 to 50 kg"));
    double kilograms = 0;
    ASSERT_OK(gambol_profile_get_number(game.profile, "packs.large.weight", &kilograms));
    EXPECT_EQ(kilograms, 3);
    EXPECT_TRUE(
        fails(gambol_profile_table_row(game.profile, "sacks", 0, at<const char*>(nullptr)), "no table 'sacks'"));
}

} // namespace
} // namespace gambol::test::surroundings_test
