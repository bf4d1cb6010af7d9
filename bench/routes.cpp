#include "routes.hpp"

#include "reach/planning_stage.hpp"
#include "reach/zones.hpp"

#include <benchmark/benchmark.h>

namespace gambol::bench {
namespace {

void measure_route(benchmark::State& timer, const app::Zone& zone) {
    const Scenario scenario = load_scenario(zone.level, {zone.profile});
    app::PlanningStage stage(scenario);
    State start = spawn(scenario.profile, stage.world(), {.position = zone.start});
    start.controls.forbidden = scenario.profile.mask(moves::fly);
    Route route;
    for ([[maybe_unused]] const auto iteration : timer) {
        route = find_route(scenario.profile, stage.world(), start, zone.goal, stage.options());
    }
    if (!route.found) {
        timer.SkipWithError("it found no route");
    }
    timer.counters["steps"] = static_cast<double>(route.steps);
    timer.counters["route_s"] = static_cast<double>(route.inputs.size()) / scenario.tick_rate;
    timer.counters["forgiving"] = route.forgiving ? 1 : 0;
}

} // namespace

void add_route_benchmarks(bool all) {
    const std::vector<app::Zone> zones = app::built_in_zones();
    for (const app::Zone& zone : std::span(zones).first(all ? zones.size() : 1)) {
        benchmark::RegisterBenchmark("route/" + zone.name, measure_route, zone)
            ->Iterations(1)
            ->Unit(benchmark::kMillisecond);
    }
}

} // namespace gambol::bench
