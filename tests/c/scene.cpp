#include "c/scene.hpp"

namespace gambol::test {
namespace {

gambol_convention convention_of(std::size_t preset) {
    auto convention = sized<gambol_convention>();
    EXPECT_OK(gambol_convention_preset(presets[preset].first, &convention));
    return convention;
}

/// The top comes first.
constexpr std::array<std::uint32_t, 36> block_indices{2, 3, 6, 3, 6, 7, 0, 1, 4, 1, 4, 5, 0, 1, 2, 1, 2, 3,
                                                      4, 5, 6, 5, 6, 7, 0, 2, 4, 2, 4, 6, 1, 3, 5, 3, 5, 7};

} // namespace

Scene::Scene(std::size_t preset, bool by_callback, const char* profile)
    : engine_(things_, presets[preset].second), convention_(convention_of(preset)), by_callback_(by_callback),
      in(presets[preset].second, {}), out({}, presets[preset].second),
      game(profile,
           by_callback ? callbacks_for(engine_, &convention_) : gambol_world_options{.convention = &convention_}) {}

void Scene::add(const Block& block) {
    std::array<Vec3, 8> corners;
    std::array<gambol_vec3, 8> vertices{};
    for (int corner = 0; corner < 8; ++corner) {
        corners[corner] =
            block.half_size * (Vec3(glm::ivec3(corner % 2, corner / 2 % 2, corner / 4 % 2)) * 2.0F - 1.0F);
        vertices[corner] = to_c(corners[corner]);
    }
    const std::array<Surface, 12> all{block.top, block.top};
    const auto surfaces = std::span(all).first(block.top != Surface{} ? all.size() : 0);
    const bool moves = block.velocity != Vec3(0);
    if (moves) {
        moving_.push_back(block);
    }
    if (by_callback_) {
        EXPECT_EQ(things_
                      .add({.id = block.id,
                            .vertices = corners,
                            .indices = block_indices,
                            .placement = {block.center, no_rotation, block.velocity},
                            .convex = surfaces.empty(),
                            .moves = moves,
                            .surfaces = surfaces,
                            .effects = block.effects})
                      .error,
                  "");
        EXPECT_OK(gambol_world_shapes_changed(game.world));
        return;
    }
    const gambol_mesh mesh{
        .moves = moves,
        .id = block.id,
        .placement = {.position = place(block.center), .velocity = to_c(block.velocity)},
        .vertices = vertices.data(),
        .indices = block_indices.data(),
        .vertex_count = vertices.size(),
        .index_count = block_indices.size(),
        .convex = surfaces.empty(),
        .effects = {to_c(block.effects.surface_velocity), way(block.effects.one_way), to_c(block.effects.launch)},
        .surface_count = static_cast<std::uint32_t>(surfaces.size()),
        .surfaces = surfaces.empty() ? nullptr : reinterpret_cast<const gambol_surface*>(all.data())};
    EXPECT_OK(gambol_world_add_mesh(game.world, at(sized(mesh))));
}

void Scene::set(std::span<const Volume> volumes) {
    if (by_callback_) {
        things_.set_volumes(volumes);
        return;
    }
    std::vector<gambol_volume> theirs;
    for (const Volume& volume : volumes) {
        theirs.push_back(sized(gambol_volume{
            .filling = {static_cast<int>(volume.traits.kind), volume.traits.name, to_c(volume.traits.flow)},
            .id = volume.id,
            .placement = {place(volume.center), c_quat(out.rotation(volume.rotation))},
            .half_size = to_c(volume.size / 2.0F)}));
    }
    EXPECT_OK(gambol_world_set_volumes(game.world, theirs.data(), static_cast<std::uint32_t>(theirs.size())));
}

void Scene::set(const Polyline& line) {
    if (by_callback_) {
        things_.set_lines({&line, 1});
        return;
    }
    std::vector<gambol_dvec3> points(line.points.size());
    std::ranges::transform(line.points, points.begin(), [&](const DVec3& point) { return place(point); });
    const gambol_line theirs{.size = sizeof theirs,
                             .velocity = to_c(line.velocity),
                             .id = line.id,
                             .points = points.data(),
                             .point_count = static_cast<std::uint32_t>(points.size())};
    EXPECT_OK(gambol_world_set_lines(game.world, &theirs, 1));
}

void Scene::set(const Hook& hook) {
    if (by_callback_) {
        things_.set_hooks({hook});
    } else {
        EXPECT_OK(gambol_world_set_hooks(game.world, at(gambol_hook{hook.id, place(hook.position)}), 1));
    }
}

void Scene::respawn(const DVec3& position, const Vec3& velocity) {
    gambol_character_destroy(std::exchange(game.character, nullptr));
    const gambol_spawn spawn{sizeof spawn, to_c(velocity), place(position)};
    EXPECT_OK(gambol_character_spawn(game.profile, game.world, &spawn, &game.character));
}

void Scene::run(int ticks, const Input& input) {
    gambol_input theirs{sizeof theirs, as<gambol_vec2>(input.move), as<gambol_look>(out(input.look)), input.held.bits,
                        input.pressed.bits};
    std::memcpy(theirs.game, &input.game, sizeof theirs.game);
    for (int tick = 0; tick < ticks; ++tick) {
        for (Block& block : moving_) {
            block.center += DVec3(block.velocity) * double{tick_length};
            if (by_callback_) {
                EXPECT_EQ(things_.place(block.id, {block.center, no_rotation, block.velocity}).error, "");
            } else {
                const gambol_placement placement{.position = place(block.center), .velocity = to_c(block.velocity)};
                EXPECT_OK(gambol_world_place_mesh(game.world, block.id, &placement));
            }
        }
        ASSERT_OK(gambol_character_step(game.character, &theirs, tick_length, &(output = sized<gambol_output>())));
        for (std::uint32_t index = 0; index < output.event_count; ++index) {
            auto event = sized<gambol_event>();
            ASSERT_OK(gambol_character_event(game.character, index, &event));
            events[event.kind] = event;
        }
    }
}

void in_every_scene(const std::function<void(Scene&)>& test, const char* profile) {
    for (std::size_t index = 0; index < 2 * presets.size() && !testing::Test::HasFailure(); ++index) {
        SCOPED_TRACE(presets[index / 2].first + std::string(index % 2 == 1 ? ", by callback" : ""));
        Scene scene(index / 2, index % 2 == 1, profile);
        test(scene);
    }
}

testing::AssertionResult is_near(const DVec3& found, const DVec3& expected, double tolerance) {
    if (glm::distance(found, expected) <= tolerance) {
        return testing::AssertionSuccess();
    }
    return testing::AssertionFailure() << "it is " << found.x << ", " << found.y << ", " << found.z;
}

} // namespace gambol::test
