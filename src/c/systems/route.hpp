#pragma once

#include "c/systems/arguments.hpp"

#include <gambol/route/route.hpp>
#include <gambol_orders.h>

struct gambol_route {
    explicit gambol_route(const gambol_character& from)
        : profile(std::make_shared<const gambol::Profile>(*from.profile)), world(from.world), start(from.state),
          options{.user = from.user} {}

    /// Its own copy, so that a search sees one tuning.
    std::shared_ptr<const gambol::Profile> profile;
    std::shared_ptr<const gambol::c::CallerWorld> world;
    gambol::State start;
    gambol::RouteGoal goal;
    gambol::RouteOptions options;

    std::optional<gambol::RouteFinder> finder; ///< Empty once it is done.
    std::shared_ptr<const gambol::Route> best = std::make_shared<const gambol::Route>();
    std::uint64_t steps = 0;
};

namespace gambol::c {

/// Refuses an empty list.
std::vector<DVec3> read_points(const Conversion& to_gambol, const gambol_dvec3* points, std::uint32_t count,
                               const std::string& argument);
/// Changes what `search`, which may be null, asks for.
void read_search(const Conversion& to_gambol, const gambol_search* search, RouteGoal& goal, RouteOptions& options);

} // namespace gambol::c
