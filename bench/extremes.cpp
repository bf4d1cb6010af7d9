#include "extremes.hpp"

#include "course.hpp"
#include "stage/jolt/engine.hpp"
#include "stage/stage.hpp"

#include <gambol/camera/camera.hpp>
#include <gambol/character/step.hpp>
#include <gambol/world/waves.hpp>

#include <benchmark/benchmark.h>

#include <chrono>
#include <functional>

namespace gambol::bench {
namespace {

/// A bumpy strip of 2 cm triangles, 4 m wide and 30 m long, about the origin.
Level dense_strip() {
    Level level;
    add_terrain(level, 0.02F, {4, 30}, [](float x, float z) { return 0.01F * std::sin(9 * x) * std::sin(7 * z); });
    return level;
}

struct Player {
    Player(const World& place, const Spawn& start) : world(place), state(spawn(profile, place, start)) {}

    void run_forward() { step(profile, world, state, {.move = {0, 1}}, dt, cache); }
    void film(float pitch) { camera.update(world, state, {0, pitch}, dt); }

    const World& world;
    Profile profile;
    State state;
    Cache cache;
    Camera camera{profile};
};

/// Times one call.
using Timed = std::function<void(const std::function<void()>&)>;
using Case = void (*)(const World&, const Timed&);

void walk(const World& world, const Timed& step_timed, const Timed& camera_timed) {
    Player player(world, {.position = {0, 0.5, 12}});
    for (int tick = 0; tick < 280; ++tick) {
        step_timed([&] { player.run_forward(); });
        camera_timed([&] { player.film(25); }); // Looking up, so that the boom is on the ground.
    }
}

void untimed(const std::function<void()>& call) {
    call();
}

void spawn_inside(const World& world, const Timed& timed) {
    for (const double depth : {0.1, 0.5, 0.9, 1.3}) {
        Player player(world, {.position = {0, -depth, 0}});
        timed([&] { player.run_forward(); });
    }
}

void cross(const World& world, const Timed& timed) {
    Player player(world, {.position = {0, 0.02, 14}, .velocity = {0, 0, -400}});
    for (int tick = 0; tick < 4; ++tick) {
        timed([&] { player.run_forward(); });
    }
}

void ride_waves(const World& world, const Timed& timed) {
    const WaveSurface sea{.id = 1'000'000,
                          .ground = {.columns = 2, .heights = {10, 10, 10, 10}, .cell = {100, 100}},
                          .waves = {{}, {.amplitude = 0.1F, .length = 7, .direction = {1, 0}}}};
    const WaveWorld waves(world, {sea}, 1 / dt);
    Player player(waves, {.position = {0, 10.5, 20}});
    for (int tick = 0; tick < 280; ++tick) {
        timed([&] {
            player.run_forward();
            player.film(-15);
        });
    }
}

void run(benchmark::State& timer, Case play, std::vector<Measurement>& runs) {
    app::Stage stage(dense_strip());
    const JoltWorld world(stage.jolt().physics());
    for ([[maybe_unused]] const auto iteration : timer) {
        std::vector<double> times;
        play(world, [&](const std::function<void()>& call) {
            const auto start = std::chrono::steady_clock::now();
            call();
            times.push_back(
                std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start).count());
        });
        runs.push_back(summarise(times));
    }
}

} // namespace

void add_extreme_benchmarks(Results& results, int rounds) {
    const std::initializer_list<std::pair<const char*, Case>> cases{
        {"2cm_walk", [](const World& world, const Timed& timed) { walk(world, timed, untimed); }},
        {"2cm_camera", [](const World& world, const Timed& timed) { walk(world, untimed, timed); }},
        {"2cm_spawn_inside", spawn_inside},
        {"2cm_at_400_m_s", cross},
        {"waves_with_camera", ride_waves}};
    for (const auto& one : cases) {
        const std::string name = std::string("extreme/") + one.first;
        benchmark::RegisterBenchmark(name, [&results, name, play = one.second](benchmark::State& timer) {
            run(timer, play, results[name]);
        })->Iterations(rounds);
    }
}

} // namespace gambol::bench
