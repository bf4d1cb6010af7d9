#include "c/systems/route.hpp"

#include <gambol/motor/parameters.hpp>

using namespace gambol;
using namespace gambol::c;

std::vector<DVec3> c::read_points(const Conversion& to_gambol, const gambol_dvec3* points, std::uint32_t count,
                                  const std::string& argument) {
    if (count == 0) {
        refuse((argument + "point_count").c_str(), "is 0");
    }
    std::vector<DVec3> ours;
    for (const gambol_dvec3& point : std::span(&given(points, (argument + "points").c_str()), count)) {
        const std::string name = argument + "points[" + std::to_string(ours.size()) + "]";
        ours.push_back(position_from_c(to_gambol, point, name.c_str()));
    }
    return ours;
}

void c::read_search(const Conversion& to_gambol, const gambol_search* search, RouteGoal& goal, RouteOptions& options) {
    const gambol_search theirs = read_or_defaults(search, "search");
    goal.radius = length_or(to_gambol, theirs.radius, goal.radius, "search->radius");
    options.leash = length_or(to_gambol, theirs.leash, options.leash, "search->leash");
    options.dt = dt_or(theirs.dt, options.dt, "search->dt");
    options.budget = theirs.budget != 0 ? theirs.budget : options.budget;
    options.polish = theirs.polish != 0 ? theirs.polish : options.polish;
    options.memory = theirs.memory != 0 ? std::min<std::uint64_t>(theirs.memory, SIZE_MAX) : options.memory;
    options.seed = theirs.seed;
}

gambol_result gambol_route_create(const gambol_character* character, const gambol_dvec3* points, uint32_t point_count,
                                  const gambol_search* search, gambol_route** route) {
    return making(__func__, route, "route", [&] {
        gambol_route self(given(character, "character"));
        const Conversion& in = self.world->adapter.to_gambol;
        self.goal.points = read_points(in, points, point_count, "");
        read_search(in, search, self.goal, self.options);
        self.finder.emplace(self.start, self.goal, self.options);
        return new gambol_route(std::move(self));
    });
}

gambol_result gambol_route_find_hop(const gambol_character* character, const gambol_dvec3* from, const gambol_dvec3* to,
                                    const gambol_search* search, gambol_route** route) {
    return making(__func__, route, "route", [&] {
        gambol_route self(given(character, "character"));
        const Conversion& in = self.world->adapter.to_gambol;
        const DVec3 start = position_from_c(in, given(from, "from"), "from");
        const DVec3 end = position_from_c(in, given(to, "to"), "to");
        read_search(in, search, self.goal, self.options);
        self.goal = {{end}, RouteGoal{}.radius * self.profile->tuning.scale()};
        const CallbackWatch watch;
        self.best = std::make_shared<const Route>(find_hop(*self.profile, *self.world, start, end, self.options));
        watch.check();
        self.steps = self.best->steps;
        return new gambol_route(std::move(self));
    });
}

void gambol_route_destroy(gambol_route* route) {
    delete route;
}

gambol_result gambol_route_search(gambol_route* route, uint64_t steps, gambol_route_info* info) {
    return guarded(__func__, [&] {
        gambol_route& self = to_change(route, "route");
        const Answer answer(info, "info");
        if (self.finder && steps > 0) {
            // A new one waits in its place, since one that has seen half a world cannot go on.
            RouteFinder finder = std::exchange(*self.finder, RouteFinder(self.start, self.goal, self.options));
            const CallbackWatch watch;
            const bool done = finder.run(*self.profile, *self.world, steps);
            watch.check();
            self.best = finder.route();
            self.steps = finder.steps();
            self.finder = done ? std::nullopt : std::optional(std::move(finder));
        }
        const Route& best = *self.best;
        answer.fill({.done = self.finder ? 0 : 1,
                     .found = best.found ? 1 : 0,
                     .forgiving = best.forgiving ? 1 : 0,
                     .tick_count = static_cast<uint32_t>(best.inputs.size()),
                     .move_count = static_cast<uint32_t>(best.moves.size()),
                     .miss = best.miss * units_in(self.world->adapter.to_engine),
                     .steps = self.steps});
    });
}

gambol_result gambol_route_input(const gambol_route* route, uint32_t index, gambol_input* input) {
    return guarded(__func__, [&] {
        const gambol_route& self = given(route, "route");
        Answer(input, "input")
            .fill(input_to_c(self.world->adapter.to_engine, item_of(self.best->inputs, index, "inputs")));
    });
}

gambol_result gambol_route_waypoint(const gambol_route* route, uint32_t index, gambol_waypoint* waypoint) {
    return guarded(__func__, [&] {
        const gambol_route& self = given(route, "route");
        const Answer answer(waypoint, "waypoint");
        const Conversion& out = self.world->adapter.to_engine;
        const Waypoint& ours = item_of(self.best->path, index, "waypoints");
        answer.fill({.grounded = ours.grounded ? 1 : 0,
                     .tick = ours.tick,
                     .position = to_c(out.position(ours.position)),
                     .turn = out.yaw(ours.turn),
                     .passed = ours.passed,
                     .move = to_c(self.profile->move_name(ours.move))});
    });
}

gambol_result gambol_route_move(const gambol_route* route, uint32_t index, const char** name) {
    return guarded(
        __func__, [&] { given(name, "name") = to_c(item_of(given(route, "route").best->moves, index, "moves").text); });
}
