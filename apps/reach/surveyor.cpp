#include "reach/surveyor.hpp"

#include "reach/place_graph.hpp"
#include "reach/proof.hpp"
#include "route/recital.hpp"
#include "stage/walkable.hpp"

#include <numeric>

namespace gambol::app {
namespace {

using Finding = ReachMap::Finding;

/// About ten tries from each cell of an open floor, and a hundred from a pillar.
constexpr float enough_effort = 70;

std::vector<std::size_t> each_alone(std::size_t count) {
    std::vector<std::size_t> groups(count);
    std::iota(groups.begin(), groups.end(), 0);
    return groups;
}

/// Sets `marks` for `first`, and for every area that hops lead to from there, or from which they lead there.
void spread_over_hops(const ReachMap& map, std::size_t first, bool forward, std::vector<bool>& marks) {
    std::multimap<std::size_t, std::size_t> next;
    for (const ReachMap::Hop& hop : map.hops) {
        forward ? next.emplace(hop.from_area, hop.to_area) : next.emplace(hop.to_area, hop.from_area);
    }
    for (std::vector<std::size_t> open{first}; !open.empty();) {
        const std::size_t area = open.back();
        open.pop_back();
        for (auto hop = next.lower_bound(area); !marks[area] && hop != next.end() && hop->first == area; ++hop) {
            open.push_back(hop->second);
        }
        marks[area] = true;
    }
}

} // namespace

struct Surveyor::Parts {
    Parts(const Scenario& played, const std::optional<Spawn>& from, const ReachOptions& chosen)
        : scenario(played), options(chosen), stage(scenario), start(from ? *from : start_of(scenario, stage.stage())),
          first(spawn(scenario.profile, stage.world(), start)), route_options(stage.options()),
          repertoire(scenario.profile, first),
          setting{scenario.profile, stage.world(), route_options, repertoire, goal, first},
          search(setting, {.seed = options.seed}) {
        route_options.memory = std::size_t{512} << 20U;
        graph.add(setting, {.runners = {{first}}, .footing = first.position}, [] { return 0; });
    }

    Scenario scenario;
    ReachOptions options;
    PlanningStage stage;
    Spawn start;
    State first;
    RouteOptions route_options;
    detail::Repertoire repertoire;
    RouteGoal goal{};
    detail::Setting setting;
    detail::Search search;
    PlaceGraph graph;
    std::uint64_t steps = 0;
    bool is_over = false;

    /// With the state that it ends in.
    std::pair<Route, State> follow(PlaceGraph::Trail trail) const {
        detail::Recital recital(setting, search.gestures(trail), nullptr);
        while (!recital.is_over()) {
            recital.advance(setting);
        }
        return {recital.route(), recital.state()};
    }

    /// One of `count` such searches.
    Route look_for(const State& from, const RouteGoal& target, std::size_t count) {
        RouteOptions brief = route_options;
        brief.budget = std::min<std::uint64_t>(options.budget / 8 / count, 300'000);
        brief.polish = 0;
        Route route = find_route(scenario.profile, stage.world(), from, target, brief);
        steps += route.steps;
        return route;
    }

    /// Whether the hop can be made with just these of its moves.
    bool can_hop(const ReachMap::Hop& hop, State from, std::span<const std::string_view> moves) {
        Profile profile = scenario.profile;
        if (std::ranges::count(moves, air_jump) == 0) {
            static_cast<void>(profile.tuning.set("jump.air_jumps", 0.0));
        }
        for (const Name& name : profile.abilities()) {
            if ((repertoire.ordinary & profile.mask(name)) == 0 && std::ranges::count(moves, name.text) == 0) {
                from.controls.forbidden |= profile.mask(name);
            }
        }
        RouteOptions brief = route_options;
        brief.budget = 15'000;
        brief.polish = 0;
        brief.leash = 4 * repertoire.height;
        const Route route = find_route(profile, stage.world(), from, {{hop.to}, repertoire.height / 4}, brief);
        steps += route.steps;
        return route.found;
    }

    /// Random play uses more moves than it needs, so each area's way in is tried without each of them.
    void simplify(ReachMap& map) {
        const std::uint64_t end = steps + options.budget / 4;
        for (std::size_t area = 0; area < map.areas.size() && steps < end; ++area) {
            ReachMap::Hop* hop = map.areas[area].entry ? &map.hops[*map.areas[area].entry] : nullptr;
            if (hop == nullptr || hop->moves.empty() || hop->moves == std::vector{moves::jump.text}) {
                continue;
            }
            const State from = follow(graph.trail_to(hop->from_spot)).second;
            for (std::size_t index = hop->moves.size(); index-- > 0;) {
                std::vector<std::string_view> fewer = hop->moves;
                fewer.erase(fewer.begin() + static_cast<std::ptrdiff_t>(index));
                if (hop->moves[index] != ride && can_hop(*hop, from, fewer)) {
                    hop->moves = std::move(fewer);
                }
            }
        }
        name_areas(map);
    }

    void find_unreached(ReachMap& map) {
        std::vector<std::pair<const Checkpoint*, std::size_t>> nearest_spots;
        std::size_t doubtful = 1;
        for (const Checkpoint& checkpoint : scenario.level.checkpoints) {
            const auto distance = [&](const ReachMap::Spot& spot) {
                return glm::distance(spot.position, checkpoint.position);
            };
            const auto nearest = std::ranges::min_element(map.spots, {}, distance);
            // Even a spot that is near enough may be behind a wall.
            nearest_spots.emplace_back(&checkpoint, nearest - map.spots.begin());
            doubtful += nearest == map.spots.end() || distance(*nearest) > checkpoint.radius ? 1 : 0;
        }
        for (const auto& [checkpoint, spot] : nearest_spots) {
            auto [route, state] = follow(map.spots.empty() ? 0 : graph.trail_to(spot));
            const Route onward = look_for(state, {{checkpoint->position}, checkpoint->radius}, doubtful);
            if (!onward.found) {
                route.inputs.insert(route.inputs.end(), onward.inputs.begin(), onward.inputs.end());
                route.path.insert(route.path.end(), onward.path.begin() + 1, onward.path.end());
                route.miss = onward.miss;
                map.findings.push_back(
                    {Finding::Kind::unreached, checkpoint->name, checkpoint->position, 0, std::move(route)});
            }
        }
    }

    void find_traps(ReachMap& map) {
        std::vector<bool> leads_back(map.areas.size());
        spread_over_hops(map, 0, false, leads_back);
        // Areas are in the order in which they were reached, so one that leads to others is mostly tried before them.
        std::vector<std::size_t> first_spots;
        for (std::size_t spot = 0; spot < map.spots.size(); ++spot) {
            first_spots.resize(std::max(first_spots.size(), map.spots[spot].area + 1), spot);
        }
        const std::size_t doubtful = std::ranges::count(leads_back, false);
        std::vector<bool> is_trap(map.areas.size());
        for (std::size_t area = 0; area < map.areas.size(); ++area) {
            if (!leads_back[area] && !is_trap[area]) {
                const RouteGoal home{{map.spots.front().position}, repertoire.height};
                const bool found =
                    look_for(follow(graph.trail_to(first_spots[area])).second, home, doubtful / 4 + 1).found;
                spread_over_hops(map, area, !found, found ? leads_back : is_trap);
            }
        }
        std::vector<std::size_t> groups = each_alone(map.areas.size());
        for (const ReachMap::Hop& hop : map.hops) {
            if (!leads_back[hop.from_area] && !leads_back[hop.to_area]) {
                join_groups(groups, hop.from_area, hop.to_area);
            }
        }
        std::map<std::size_t, std::size_t> sizes;
        for (const ReachMap::Spot& spot : map.spots) {
            map.areas[spot.area].leads_back = leads_back[spot.area];
            if (!leads_back[spot.area]) {
                ++sizes[group_of(groups, spot.area)];
            }
        }
        for (const auto& [area, size] : sizes) {
            const std::size_t spot = first_spots[area];
            map.findings.push_back(
                {Finding::Kind::no_way_back, "", map.spots[spot].position, size, follow(graph.trail_to(spot)).first});
        }
    }

    void find_ways_out(ReachMap& map) const {
        // Those in neighbouring blocks are one edge.
        std::vector<std::size_t> groups = each_alone(map.exits.size());
        std::map<std::array<double, 3>, std::size_t> blocks;
        for (std::size_t exit = 0; exit < map.exits.size(); ++exit) {
            const DVec3 block = glm::floor(map.exits[exit] / (4 * map.cell));
            blocks.try_emplace({block.x, block.y, block.z}, exit);
            for (int neighbour = 0; neighbour < 27; ++neighbour) {
                const DVec3 beside = block + DVec3(glm::ivec3(neighbour % 3, neighbour / 3 % 3, neighbour / 9) - 1);
                if (const auto other = blocks.find({beside.x, beside.y, beside.z}); other != blocks.end()) {
                    join_groups(groups, exit, other->second);
                }
            }
        }
        std::map<std::size_t, std::size_t> sizes;
        for (std::size_t exit = 0; exit < map.exits.size(); ++exit) {
            ++sizes[group_of(groups, exit)];
        }
        for (const auto& [exit, size] : sizes) {
            map.findings.push_back(
                {Finding::Kind::way_out, "", map.exits[exit], size, follow(graph.trail_out(exit)).first});
        }
    }
};

Surveyor::Surveyor(const Scenario& scenario, const std::optional<Spawn>& start, const ReachOptions& options)
    : parts_(std::make_unique<Parts>(scenario, start, options)) {}
Surveyor::~Surveyor() = default;

double Surveyor::explore(std::uint64_t steps) {
    Parts& parts = *parts_;
    const auto observe = [&](const detail::Rollout& rollout, const detail::Rollout::Stop& stop, const auto& trail) {
        if (&stop != &rollout.stops.back() || rollout.end == detail::Rollout::End::rested) {
            parts.graph.add(parts.setting, stop.situation, trail);
        } else if (rollout.end == detail::Rollout::End::fallen) {
            parts.graph.add_exit(parts.setting, stop.situation, trail);
        }
    };
    const std::uint64_t budget = parts.options.budget;
    for (const std::uint64_t before = parts.steps; !parts.is_over && parts.steps - before < steps;) {
        const std::uint64_t taken = parts.search.run(parts.setting, budget - std::min(parts.steps, budget), observe);
        parts.steps += taken;
        parts.is_over = taken == 0 || parts.search.is_full() || parts.search.thoroughness() >= enough_effort;
    }
    const double share = std::max<double>(static_cast<double>(parts.steps) / static_cast<double>(budget),
                                          parts.search.thoroughness() / enough_effort);
    return parts.is_over ? 1 : std::min(share, 0.99);
}

ReachMap Surveyor::map() const {
    ReachMap map = parts_->graph.map(parts_->setting);
    map.is_thorough = parts_->search.thoroughness() >= enough_effort;
    map.steps = parts_->steps;
    return map;
}

ReachMap Surveyor::finish() {
    ReachMap whole = map();
    parts_->find_unreached(whole);
    if (!whole.spots.empty()) {
        parts_->simplify(whole);
        parts_->find_traps(whole);
    }
    parts_->find_ways_out(whole);
    whole.steps = parts_->steps;
    return whole;
}

const Spawn& Surveyor::start() const {
    return parts_->start;
}

} // namespace gambol::app
