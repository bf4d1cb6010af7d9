#include "match.hpp"

#include "online/simulated_match.hpp"

#include <gambol/io/profile_file.hpp>

#include <benchmark/benchmark.h>

#include <chrono>

namespace gambol::bench {
namespace {

constexpr int match_players = 64;

/// A square of 60 m with four platforms and sixteen crates.
Scenario match_scenario() {
    Scenario scenario{.profile = load_profile("ninja")};
    std::vector<LevelBody>& bodies = scenario.level.bodies;
    bodies.push_back({BoxShape{{400, 1, 400}}, {0, -0.5, 0}});
    for (int index = 0; index < 4; ++index) {
        bodies.emplace_back(LevelBody{BoxShape{{6, 0.3F, 6}}, {15 * index - 22, 0.15, -32}}).swing = {{0, 0, 3}, 4};
        for (int row = 0; row < 4; ++row) {
            bodies.emplace_back(LevelBody{BoxShape{Vec3(1)}, {14 * index - 21, 0.5, 14 * row - 21}}).mass = 40;
        }
    }
    return scenario;
}

/// Each runs its own winding way with a mouse that never rests, and jumps, slides and rolls now and then.
Input restless(Tick tick, int player) {
    const double time = static_cast<double>(tick) / 60 + player;
    const Tick beat = (tick + 17 * static_cast<Tick>(player)) / 15 % 12;
    Input input{
        .move = {0, 1},
        .look = {static_cast<float>(40 * time + 90 * std::sin(time)), static_cast<float>(10 * std::sin(2 * time))}};
    input.held.set(Button::jump, beat == 0);
    input.held.set(Button::crouch, beat == 6);
    input.held.set(Button::dodge, beat == 9);
    return input;
}

template <class Work> double seconds_for(Work work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

/// Each iteration is one tick of the server.
void measure_match(benchmark::State& timer) {
    app::SimulatedMatch match(match_scenario(), {.lag = 0.15, .jitter = 0.03, .loss = 0.05});
    for (int player = 0; player < match_players; ++player) {
        const int row = player / 8;
        match.join({.position = {7 * (player % 8) - 24, 0, 7 * row - 24}}).input_for = [=](Tick tick) {
            return restless(tick, player);
        };
    }
    constexpr int connecting_ticks = 80;
    for (int tick = 0; tick < connecting_ticks; ++tick) {
        match.serve();
        match.play();
    }
    const auto views = [&](std::uint64_t net::Seat::Counts::* count) {
        double sum = 0;
        for (const app::SimulatedMatch::Guest& guest : match.guests) {
            sum += static_cast<double>(guest.player.seat.counts().*count);
        }
        return sum;
    };
    const double views_before = views(&net::Seat::Counts::views);
    const double bytes_before = views(&net::Seat::Counts::view_bytes);
    double playing = 0;
    double down = 0;
    double up = 0;
    for ([[maybe_unused]] const auto iteration : timer) {
        timer.SetIterationTime(seconds_for([&] { match.serve(); }));
        playing += seconds_for([&] { match.play(); });
        for (const app::SimulatedMatch::Guest& guest : match.guests) {
            down += static_cast<double>(guest.last_received);
            up += static_cast<double>(guest.last_sent);
        }
    }
    const auto player_ticks = static_cast<double>(timer.iterations() * match_players);
    timer.counters["client_ms"] = playing * 1e3 / player_ticks;
    timer.counters["down_kB_s"] = down / 1e3 / match.dt / player_ticks;
    timer.counters["up_kB_s"] = up / 1e3 / match.dt / player_ticks;
    timer.counters["bytes_per_view"] =
        (views(&net::Seat::Counts::view_bytes) - bytes_before) / (views(&net::Seat::Counts::views) - views_before);
}

} // namespace

void add_match_benchmark(int ticks) {
    benchmark::RegisterBenchmark("match/server_tick", measure_match)
        ->Iterations(ticks)
        ->UseManualTime()
        ->Unit(benchmark::kMillisecond);
}

} // namespace gambol::bench
