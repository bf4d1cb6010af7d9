#include "io/files.hpp"
#include "manta/film.hpp"
#include "memory/memory_world.hpp"

#include <gambol/io/profile_file.hpp>

namespace gambol::test::waves_test {
namespace {

constexpr BodyId sea_id = 1000;

WaveSurface sea() {
    return {.id = sea_id,
            .ground = Heightfield{3, {0, 1, 0, 2, 0, 3, 0, -2, 1}, {100, 80}}.smoothed(8),
            .waves = {{0.9F, 30, 6, {0.6F, 0.8F}}, {0.25F, 9, -3, {1, 0}}}};
}

Scene sea_scene() {
    const WaveSurface surface = sea();
    return {.bodies = {{.shape = surface.ground, .sand = Sand{surface.waves, surface.shore, true}}}};
}

/// Between the round foot and the surface, for a surface that bends little under the body.
double gap_to(const WaveSurface& surface, const Row& row) {
    const DVec3 center = row.feet + DVec3(0, row.state.radius, 0);
    double nearest = 1e9;
    for (int index = 0; index < 21 * 21; ++index) {
        const glm::dvec2 place = glm::dvec2(center.x, center.z) + glm::dvec2(index % 21 - 10, index / 21 - 10) * 0.025;
        nearest = std::min(nearest, glm::distance(center, DVec3(place.x, surface.height(place, row.time), place.y)));
    }
    return nearest - row.state.radius;
}

TEST(Waves, HeightIsTheDocumentedFunction) {
    const WaveSurface surface{.ground = {2, {0, 0, 4, 4}, {100, 100}}, .waves = {{0.5F, 20, 4, {1, 0}}}};
    EXPECT_NEAR(surface.height({5, 0}, 0), 2.5, 1e-9);
    EXPECT_NEAR(surface.height({9, 25}, 1), 3.5, 1e-9);
    EXPECT_NEAR(surface.height({45, 0}, 0), 2.25, 1e-9);
    EXPECT_NEAR(surface.height({5, 50}, 0), 4, 1e-9);
    EXPECT_NEAR(surface.height({5, 0}, 5e8), 2.5, 1e-6);
}

TEST(Waves, RaysAndSweepsMeetTheFunctionAtAnyTickAndPose) {
    WaveSurface surface = sea();
    surface.position = {5000, -40, 300};
    surface.rotation = turn_about(glm::normalize(Vec3(1, 2, 3)), 70);
    const MemoryWorld nothing;
    const WaveWorld world(nothing, {surface}, 50);
    const DQuat pose = glm::normalize(DQuat(surface.rotation));
    std::mt19937 random(1);
    const auto spread = [&](double reach) { return (static_cast<double>(random() % 2001) / 1000 - 1) * reach; };
    Cache cache;
    for (int round = 0; round < 300; ++round) {
        const Query query{random() % 10'000'000};
        const double side = round % 4 == 0 ? -1 : 1;
        const DVec3 origin = surface.position + pose * DVec3(spread(80), 6 * side, spread(60));
        const Vec3 path(pose * DVec3(round % 3 == 0 ? 0 : spread(18), -12 * side, round % 5 == 0 ? 0 : spread(18)));
        const std::optional<Hit> ray = world.cast_ray(query, origin, path);
        const std::optional<Hit> ball = sweep(world, query, {origin, origin, 0.001F}, path, cache);
        ASSERT_TRUE(ray && ball) << round;
        const DVec3 local = DQuat(pose.w, -pose.x, -pose.y, -pose.z) * (ray->point - surface.position);
        EXPECT_NEAR(local.y, surface.height({local.x, local.z}, static_cast<double>(query.tick) / 50), 0.005);
        EXPECT_LT(glm::distance(ray->point, ball->point), 0.02);
        EXPECT_GT(glm::dot(ray->normal, ball->normal), 0.99);
        EXPECT_EQ(ray->body, sea_id);
        EXPECT_FALSE(world.cast_ray({query.tick, {.ignored = {sea_id, no_body}}}, origin, path));
    }
}

TEST(Waves, CarryACharacterThatRestsOrCarves) {
    in_every_setting([](const Setting& setting) {
        for (const Vec2& move : {Vec2(0), Vec2(1, 0)}) {
            const Film film(sea_scene(), setting, {7, {steer(1, move)}, {.position = {0, 1.5, 0}}});
            double lowest = 1e9;
            for (int tenths = 10; tenths <= 70; ++tenths) {
                const double time = tenths / 10.0;
                ASSERT_NEAR(gap_to(sea(), film.at(time)), 0, 0.01) << time;
                lowest = std::min(lowest, film.at(time).feet.y);
            }
            EXPECT_LT(lowest, -0.6);
            EXPECT_EQ(film.count(events::land), 1);
            EXPECT_EQ(film.count(events::fall), 0);
            const DVec3 drift = film.at(7).feet - film.at(1).feet;
            EXPECT_TRUE(move != Vec2(0) || std::hypot(drift.x, drift.z) < 0.02) << std::hypot(drift.x, drift.z);
        }
    });
}

TEST(Waves, ThatAreOnlyDrawnLeaveTheGroundStill) {
    Scene scene = sea_scene();
    scene.bodies[0].sand->carry = false;
    const Film film(scene, {}, {4, {}, {.position = {0, 0.2, 0}}});
    EXPECT_EQ(film.at(1).feet, film.at(4).feet);
    EXPECT_NEAR(film.at(4).feet.y, 0, 0.005);
}

TEST(Waves, RewindExactlyWhateverTheCacheHolds) {
    const MemoryWorld nothing;
    const WaveWorld world(nothing, {sea()}, 60);
    const auto play = [&](State state, Cache& cache, unsigned seed, int ticks) {
        std::mt19937 random(seed);
        Input input;
        for (int tick = 0; tick < ticks; ++tick) {
            if (tick % 12 == 0) {
                input.move = Vec2(random() % 3, random() % 3) - 1.0F;
                input.held.set(Button::jump, random() % 4 != 0);
                input.held.set(Button::dive, random() % 4 == 0);
            }
            step(manta(), world, state, input, 1.0F / 60, cache);
        }
        return state;
    };
    Cache cache;
    State saved = spawn(manta(), world, {.position = {0, 2, 0}});
    for (unsigned round = 0; round < 20; ++round) {
        const State first = play(saved, cache, round, 60);
        play(saved, cache, round + 100, static_cast<int>(round) * 3);
        Cache fresh;
        ASSERT_EQ(hash(play(saved, cache, round, 60)), hash(first));
        ASSERT_EQ(hash(play(saved, fresh, round, 60)), hash(first));
        saved = first;
    }
    EXPECT_GT(glm::length(saved.position), 5);
}

TEST(Waves, LetTheBackendShowThrough) {
    Scene scene;
    scene.box({0, 5, 0}, {2, 2, 2});
    app::Stage stage(scene.level({}));
    World& backend = stage.world();
    const WaveWorld world(backend, {sea(), {.id = 7}}, 60);
    Cache cache;
    EXPECT_EQ(world.cast_ray({}, {0, 9, 0}, {0, -20, 0})->body, 0U);
    EXPECT_EQ(world.cast_ray({}, {0, -9, 0}, {0, 20, 0})->body, sea_id);
    EXPECT_EQ(sweep(world, {}, {{0, 9, 0}, {0, 9, 0}, 0.3F}, {0, -20, 0}, cache)->body, 0U);

    backend.set_gravity(gravity_along({1, 0, 0}));
    EXPECT_EQ(world.gravity({0, 0, 0}, 0), Vec3(1, 0, 0));
    struct : HookGatherer {
        void add_hook(const Hook& hook) override { id = hook.id; }
        BodyId id = no_body;
    } hooks;
    backend.set_hooks({{3, {0, 1, 0}}});
    world.gather_hooks({}, {DVec3(-2), DVec3(2)}, hooks);
    EXPECT_EQ(hooks.id, 3U);
    const std::uint64_t before = world.revision();
    backend.shapes_changed();
    EXPECT_NE(world.revision(), before);
    EXPECT_NE(world.revision(), backend.revision());
}

TEST(SandFile, IsReadAndItsMistakesAreNamed) {
    Folder folder;
    const auto load = [&](const std::string& keys) {
        return load_scenario(folder.write("a.toml", "[[heightfield]]\nheights = [[0, 0, 0], [0, 4, 0]]\n" + keys));
    };
    const LevelBody body =
        load("smooth = 2\ntags = ['no_burrow']\nsand = { carry = true, waves = [{ yaw = -90, length = 12 }] }")
            .level.bodies.at(0);
    const auto& field = std::get<Heightfield>(body.shape);
    EXPECT_EQ(field.size(), glm::dvec2(2, 1));
    EXPECT_EQ(field.height({0, 0.5}), 4);
    EXPECT_EQ(field.height({0.5, 0.5}), 2.5);
    EXPECT_EQ(body.surface.flags, Surface::no_burrow);
    ASSERT_TRUE(body.has_carrying_waves());
    EXPECT_NEAR(body.sand->waves.at(0).direction.x, 1, 1e-6);
    EXPECT_EQ(body.sand->waves.at(0).length, 12);
    for (const auto& [keys, cause] : std::initializer_list<std::pair<std::string, std::string>>{
             {"smooth = 1.5", "whole number"},
             {"sand = true", "table"},
             {"sand.cary = true", "did you mean 'carry'"},
             {"sand.waves = [{ length = 0 }]", "length"},
             {"sand.waves = [{ amplitude = 6 }]", "a quarter of its length"},
             {"sand.waves = [{}, {}, {}, {}, {}, {}, {}, {}, {}]", "at most 8"},
             {"sand = { carry = true, waves = [{ length = 1.5 }] }", "too sharply"},
             {"sand.carry = true\nspin = [0, 1, 0]", "spin"}}) {
        const std::string message = refusal([&] { load(keys); });
        EXPECT_TRUE(contains(message, "a.toml:3: "));
        EXPECT_TRUE(contains(message, cause));
    }
}

TEST(Dunes, TheTourCrossesThemWithNoLookInputAtAnyTickRate) {
    for (const double rate : {30, 144}) {
        Scenario tour = load_scenario("manta");
        EXPECT_TRUE(std::ranges::none_of(tour.inputs, [](const InputChange& one) { return one.yaw || one.pitch; }));
        tour.tick_rate = rate;
        app::Playback playback(std::move(tour));
        while (!playback.done()) {
            playback.advance();
            const app::Frame& frame = playback.frame();
            const Vec3 seen(frame.state.position - frame.view.position);
            ASSERT_GT(glm::dot(glm::normalize(seen), frame.view.rotation * Vec3(0, 0, -1)), 0.8) << frame.time;
            ASSERT_GT(glm::length(seen), 2.8) << frame.time;
            ASSERT_LT(glm::length(seen) * std::tan(glm::radians(frame.view.fov / 2)), 7)
                << frame.time << ": too small to see";
        }
        EXPECT_LT(playback.frame().state.position.z, -390);
    }
}

} // namespace
} // namespace gambol::test::waves_test
