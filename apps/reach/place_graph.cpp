#include "reach/place_graph.hpp"

#include <bit>
#include <queue>
#include <utility>

namespace gambol::app {

namespace {

/// Thinner than a stair, so that no place has both the top and the foot of a ledge.
std::uint64_t place_key(const detail::Setting& setting, const DVec3& position, const Vec3& up) {
    return detail::cell_of(setting.repertoire, position, up, 1 / 6.0);
}

} // namespace

void name_areas(ReachMap& map) {
    std::vector<std::vector<const ReachMap::Hop*>> leaving(map.areas.size());
    for (const ReachMap::Hop& hop : map.hops) {
        leaving[hop.from_area].push_back(&hop);
    }
    using Step = std::tuple<std::size_t, std::size_t, std::string_view, std::optional<std::size_t>>;
    std::priority_queue<Step, std::vector<Step>, std::greater<>> next;
    std::vector<bool> named(map.areas.size());
    for (next.emplace(0, 0, "walk", std::nullopt); !next.empty();) {
        const auto [cost, area, takes, entry] = next.top();
        next.pop();
        if (named[area]) {
            continue;
        }
        named[area] = true;
        map.areas[area].takes = takes;
        map.areas[area].entry = entry;
        for (const ReachMap::Hop* hop : leaving[area]) {
            // Several plain jumps are simpler than one feat.
            const std::size_t moves = hop->moves.size();
            next.emplace(cost + 1 + 4 * moves * moves * moves, hop->to_area, moves > 0 ? hop->moves.back() : takes,
                         hop - map.hops.data());
        }
    }
}

std::size_t group_of(std::vector<std::size_t>& groups, std::size_t index) {
    while (groups[index] != index) {
        index = groups[index] = groups[groups[index]];
    }
    return index;
}

void join_groups(std::vector<std::size_t>& groups, std::size_t a, std::size_t b) {
    a = group_of(groups, a);
    b = group_of(groups, b);
    groups[std::max(a, b)] = std::min(a, b);
}

double PlaceGraph::Passage::difficulty() const {
    const int count = std::popcount(used.low) + std::popcount(used.high) + (rode ? 1 : 0) + (air_jumped ? 1 : 0);
    const double length = glm::distance(from, to);
    return count + length / (length + 1);
}

std::optional<std::size_t> PlaceGraph::place_at(const detail::Setting& setting, const DVec3& position,
                                                const Vec3& up) const {
    const auto found = by_cell_.find(place_key(setting, position, up));
    return found != by_cell_.end() ? std::optional(found->second) : std::nullopt;
}

void PlaceGraph::add(const detail::Setting& setting, const detail::Situation& situation,
                     const std::function<Trail()>& trail) {
    const State& state = situation.state();
    if (!detail::has_footing(setting.profile, state)) {
        return;
    }
    const DVec3 here = detail::footing_of(state);
    const auto [entry, is_new] = by_cell_.try_emplace(place_key(setting, here, state.up), places_.size());
    const std::size_t to = entry->second;
    if (is_new) {
        places_.push_back({{here, state.up}, trail()});
        groups_.push_back(to);
    }
    // A start in mid-air counts as the first ground below it.
    const std::size_t from = place_at(setting, situation.footing, state.up).value_or(0);
    const Passage passage{situation.footing, here, from, situation.used, situation.rode, situation.air_jumped};
    const bool swims = !state.grounded() && situation.swam;
    // It can walk down more than it can walk up.
    const bool descends = glm::dot(Vec3(here - situation.footing), state.up) < -state.height / 18;
    if (swims || (!situation.flew && !descends && passage.difficulty() < 1)) {
        join_groups(groups_, from, to);
    } else if (group_of(groups_, from) != group_of(groups_, to)) {
        Passage& known = passages_.try_emplace({from, to}, passage).first->second;
        known = passage.difficulty() < known.difficulty() ? passage : known;
    }
}

void PlaceGraph::add_exit(const detail::Setting& setting, const detail::Situation& situation,
                          const std::function<Trail()>& trail) {
    if (const auto from = place_at(setting, situation.footing, situation.state().up);
        from && !std::exchange(places_[*from].is_exit, true)) {
        exits_.emplace_back(*from, trail());
    }
}

void PlaceGraph::add_hops(const detail::Setting& setting, ReachMap& map) const {
    // The simplest between two areas, for every few metres of their border.
    std::map<std::tuple<std::size_t, std::size_t, std::array<double, 3>>, const Passage*> simplest;
    for (const auto& [ends, passage] : passages_) {
        const DVec3 block = glm::floor(passage.to / (4 * map.cell));
        const std::size_t from = map.spots[ends.first].area;
        const std::size_t to = map.spots[ends.second].area;
        if (from != to) {
            const Passage*& best =
                simplest.try_emplace({from, to, {block.x, block.y, block.z}}, &passage).first->second;
            best = passage.difficulty() < best->difficulty() ? &passage : best;
        }
    }
    std::vector<Name> names = setting.profile.abilities();
    // Layers first, so that the last is the move that sets a hop apart.
    std::ranges::stable_partition(names, [&](const Name& name) { return setting.profile.move_name(name.id).empty(); });
    for (const auto& [key, passage] : simplest) {
        ReachMap::Hop& hop = map.hops.emplace_back(
            ReachMap::Hop{passage->from, passage->to, passage->from_place, std::get<0>(key), std::get<1>(key)});
        for (const Name& name : names) {
            if ((passage->used & setting.profile.mask(name)) != 0) {
                hop.moves.push_back(name.text);
            }
            if (name == moves::jump && passage->air_jumped) {
                hop.moves.emplace_back(air_jump);
            }
        }
        if (passage->rode) {
            hop.moves.emplace_back(ride);
        }
    }
}

ReachMap PlaceGraph::map(const detail::Setting& setting) const {
    ReachMap map{.cell = setting.repertoire.cell()};
    for (std::size_t index = 0; index < places_.size(); ++index) {
        const std::size_t first = group_of(groups_, index);
        map.spots.push_back(places_[index].spot);
        map.spots.back().area = first == index ? map.areas.size() : map.spots[first].area;
        map.areas.resize(map.areas.size() + (first == index ? 1 : 0));
    }
    for (const auto& [place, trail] : exits_) {
        map.exits.push_back(places_[place].spot.position);
    }
    if (!places_.empty()) {
        add_hops(setting, map);
        name_areas(map);
    }
    return map;
}

} // namespace gambol::app
