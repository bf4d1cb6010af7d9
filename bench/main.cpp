#include "extremes.hpp"
#include "herd.hpp"
#include "match.hpp"
#include "posing.hpp"
#include "report.hpp"
#include "routes.hpp"

#include <gambol/io/profile_file.hpp>
#include <gambol/math/rotation.hpp>

#include <benchmark/benchmark.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <functional>

#include <string_view>

namespace gambol::bench {
namespace {

/// Not timed: characters land, and caches fill.
constexpr int warm_up_ticks = 20;
/// In play and in rewinding.
constexpr int players = 64;

struct Effort {
    int characters;
    int character_ticks; ///< In one run. A larger crowd gets fewer ticks, down to `least_ticks`.
    int least_ticks;
    int rounds;
    int bullet_rounds;
    int extra_rounds; ///< For options, rewinding and posing.
    int play_rounds;
    int play_ticks;
};

constexpr Effort full_effort{256, 256 * 480, 120, 5, 1, 3, 3, 600};
constexpr Effort quick_effort{128, 128 * 120, 30, 2, 1, 1, 1, 60};

using MakeHerd = std::function<std::unique_ptr<Herd>(const Course&)>;

/// Each iteration is one tick of the whole herd.
Measurement measure(benchmark::State& timer, const Course& course, const MakeHerd& make_herd) {
    const std::unique_ptr<Herd> herd = make_herd(course);
    std::vector<Order> orders;
    std::vector<DVec3> before(course.walkers.size());
    int tick = 0;
    for (; tick < warm_up_ticks; ++tick) {
        give_orders(course, tick, before, orders);
        herd->tick(orders);
    }

    std::vector<double> times; // Microseconds for a character.

    double distance = 0;
    for ([[maybe_unused]] const auto iteration : timer) {
        give_orders(course, tick++, before, orders);
        for (std::size_t index = 0; index < before.size(); ++index) {
            before[index] = herd->feet(index);
        }
        const auto start = std::chrono::steady_clock::now();
        herd->tick(orders);
        const double elapsed = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
        timer.SetIterationTime(elapsed);
        times.push_back(elapsed * 1e6 / static_cast<double>(before.size()));

        for (std::size_t index = 0; index < before.size(); ++index) {
            distance += glm::length(flatten(herd->feet(index) - before[index], DVec3(0, 1, 0)));
        }
    }
    const Measurement result = summarise(times, distance / static_cast<double>(times.size() * before.size()) / dt);
    timer.counters["us_per_step"] = result.microseconds;
    timer.counters["speed"] = result.speed;
    return result;
}

MakeHerd gambol_with(const GambolOptions& options) {
    return [options](const Course& course) { return make_gambol_herd(course, options); };
}

MakeHerd rewinding(const MakeHerd& make_herd) {
    return [make_herd](const Course& course) { return make_rewinding_herd(make_herd(course)); };
}

void add_run(Results& results, const std::string& name, const Course& course, const MakeHerd& make_herd, int ticks) {
    benchmark::RegisterBenchmark(name,
                                 [&results, &course, name, make_herd](benchmark::State& timer) {
                                     results[name].push_back(measure(timer, course, make_herd));
                                 })
        ->Iterations(ticks)
        ->UseManualTime()
        ->Unit(benchmark::kMillisecond);
}

void add_play(Results& results, const Course& course, int ticks) {
    const std::string prefix = "play/" + course.name + "/";
    add_run(results, prefix + "jolt", course, make_jolt_herd, ticks);
    for (const std::string& profile : built_in_profiles()) {
        add_run(results, prefix + profile, course, gambol_with({.profile = profile}), ticks);
    }
    add_run(results, prefix + "basic+camera", course, gambol_with({.camera = true}), ticks);
}

int run(const Effort& effort) {
    const std::vector<Course> compared = compared_courses(effort.characters);
    const std::vector<Course> ours_alone{resting_course(effort.characters), crowd_course(100), crowd_course(10'000)};
    std::vector<Course> rewound = compared_courses(players);
    rewound.back() = crowd_course(players);
    std::vector<Course> played = rewound;
    for (Course& course : played) {
        course.playing = true;
    }
    Results results;
    const auto add = [&](const std::string& name, const Course& course, const MakeHerd& make_herd,
                         std::size_t weight = 1) {
        add_run(
            results, name, course, make_herd,
            std::max(effort.least_ticks, effort.character_ticks / static_cast<int>(course.walkers.size() * weight)));
    };
    // Controllers take turns, so that a slow spell of the machine falls on all of them.
    for (int round = 0; round < effort.rounds; ++round) {
        for (const Course& course : compared) {
            add(course.name + "/gambol", course, gambol_with({}));
            add(course.name + "/jolt", course, make_jolt_herd);
            if (round < effort.extra_rounds) {
                add(course.name + "/scenery", course, gambol_with({.scenery = true}));
                add(course.name + "/on_bullet", course, gambol_with({.on_bullet = true}));
            }
            if (round < effort.bullet_rounds) {
                add(course.name + "/bullet", course, make_bullet_herd);
            }
        }
        for (const Course& course : std::span(played).first(round < effort.play_rounds ? played.size() : 0)) {
            add_play(results, course, effort.play_ticks);
        }
        for (const Course& course : std::span(rewound).first(round < effort.extra_rounds ? rewound.size() : 0)) {
            add("rewind/" + course.name + "/gambol", course, rewinding(gambol_with({})), Herd::slots * 2);
            add("rewind/" + course.name + "/jolt", course, rewinding(make_jolt_herd), Herd::slots * 2);
        }
        for (const Course& course : ours_alone) {
            add(course.name + "/gambol", course, gambol_with({}));
        }
        for (const int threads : {1, 2}) {
            add("threads/" + std::to_string(threads), compared.back(),
                gambol_with({.threads = threads, .lock_bodies = false}));
        }
    }
    add_extreme_benchmarks(results, effort.extra_rounds);
    add_posing_benchmarks(effort.extra_rounds);
    add_match_benchmark(effort.play_ticks);
    add_route_benchmarks(effort.rounds == full_effort.rounds);
    benchmark::RunSpecifiedBenchmarks();
    benchmark::Shutdown();
    print_posing_report();
    const auto names_of = [](const std::vector<Course>& courses) {
        std::vector<std::string> names(courses.size());
        std::ranges::transform(courses, names.begin(), &Course::name);
        return names;
    };
    std::vector<std::string> controllers = built_in_profiles();
    controllers.insert(controllers.begin(), "jolt");
    controllers.emplace_back("basic+camera");
    print_play_report(results, names_of(played), controllers);
    print_extreme_report(results);
    const bool rewinds_fairly = print_rewind_report(results, names_of(rewound));
    return print_report(results, names_of(compared)) && rewinds_fairly ? 0 : 1;
}

void print_help() {
    std::puts("Times a full step beside Jolt's and Bullet's character controllers.\n"
              "  --quick  fewer characters, ticks and rounds\n"
              "Set GAMBOL_TEST_ASSETS to add a real level. Google Benchmark's options also work:");
    benchmark::PrintDefaultHelp();
}

} // namespace
} // namespace gambol::bench

int main(int argc, char** argv) {
    using namespace gambol::bench;
    benchmark::Initialize(&argc, argv, print_help);
    const bool quick = argc == 2 && std::string_view(argv[1]) == "--quick";
    if (!quick && benchmark::ReportUnrecognizedArguments(argc, argv)) {
        return 2;
    }
    try {
        return run(quick ? quick_effort : full_effort);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "gambol-bench: %s\n", error.what());
        return 2;
    }
}
