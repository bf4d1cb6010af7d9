#include "route/search.hpp"

#include <algorithm>

namespace gambol::detail {
namespace {

struct Temper {
    float boredom; ///< Seconds that a try adds to a situation's cost.
    float guided_boredom;
    /// It leaves out those in the air. There are very many of them, and most are doomed.
    bool on_foot;
    bool seeks_islands = false; ///< A try counts for more, the more cells the situation's region has.
    bool practises = false;     ///< It goes by how near a situation's best leap came.
};

/// One for each queue. The last is the most thorough.
constexpr std::array<Temper, 6> tempers{{{0.04F, 0.01F, false},
                                         {0.02F, 0.01F, true, false, true},
                                         {0.3F, 0.04F, false},
                                         {0.1F, 0.04F, true, false, true},
                                         {0.005F, 0.1F, true, true},
                                         {3, 0.2F, true}}};

} // namespace

Search::Search(const Setting& setting, Plan plan) : plan_(std::move(plan)), links_(1) {
    Situation start{.runners = runners_at(setting, plan_.with_shadows), .footing = setting.start.position};
    note_nearest(setting, start, [] { return 0; });
    keys_.emplace(key_of(setting, start), 0);
    nodes_.push_back(node_for(setting, std::move(start)));
    horizon_ = plan_.care > 0 ? nodes_.front().place : UINT32_MAX;
    queue(0);
}

float Search::time_left(const Setting& setting, const Situation& situation, std::uint32_t& place) const {
    const Runner& runner = situation.runner();
    const State& state = runner.state;
    const float pace = setting.repertoire.pace;
    if (const Route* route = guide()) {
        place = static_cast<std::uint32_t>(place_on(*route, runner));
        const Waypoint& waypoint = route->path[place];
        const std::size_t next = std::min<std::size_t>(place + 1, route->inputs.size());
        const Vec3 velocity =
            Vec3(route->path[next].position - route->path[std::max<std::size_t>(next, 1) - 1].position) /
            setting.options.dt;
        // Unlike the guide, it may not be able to go on as that does.
        const double unlike = 1.5 * glm::distance(waypoint.position, state.position) +
                              (state.grounded() ? 0.05 : 0.3) * glm::distance(velocity, state.velocity);
        return static_cast<float>(route->inputs.size() - place) * setting.options.dt +
               static_cast<float>(unlike) / pace;
    }
    return setting.goal.points.empty() ? 0 : time_to_goal(setting, runner, state.grounded() ? 0.1F : 0.4F);
}

Search::Node Search::node_for(const Setting& setting, Situation situation) const {
    Node node;
    const float left = time_left(setting, situation, node.place);
    const float spread = situation.spread() / setting.repertoire.height;
    const float taken = static_cast<float>(situation.ticks) * setting.options.dt + 3 * spread;
    // The sky is too large for a flier to try all of, unless it has somewhere to go.
    const bool is_aloft = !is_supported(setting.profile, situation.state()) ||
                          (setting.goal.points.empty() && setting.profile.has(situation.state().move, Trait::flying));
    node.taken = taken;
    if (guide() != nullptr) {
        node.cost = taken + 1.3F * left;
        node.merit = taken + left;
    } else if (setting.goal.points.empty()) {
        node.cost = is_aloft ? 6 : 0;
        node.merit = taken;
    } else {
        node.cost = 0.1F * taken + left + (is_aloft ? 0.3F : 0);
        node.merit = is_aloft ? left + 0.02F * taken : taken + left;
    }
    node.region = is_aloft ? 0 : region_of(setting.repertoire, situation.state());
    note_footing(setting.profile, situation);
    node.situation = std::move(situation);
    return node;
}

std::size_t Search::node_bytes() const {
    constexpr std::size_t overhead = 800; // In the queues and the tables, and of its allocations.
    return sizeof(Node) + overhead + nodes_.front().situation.runners.size() * sizeof(Runner);
}

float Search::tedium_of(const Node& node) const {
    const auto region = regions_.find(node.region);
    const auto cells =
        static_cast<float>(node.region == 0 || guide() != nullptr || region == regions_.end() ? 8 : region->second);
    return std::min(cells / 8, 4.0F);
}

float Search::priority(const Node& node, std::size_t queue) const {
    if (tempers[queue].seeks_islands && guide() == nullptr) {
        const auto cells = static_cast<float>(node.neighbours);
        return node.cost + tempers[queue].boredom * cells * cells * static_cast<float>(node.tries + 1);
    }
    const float cost =
        tempers[queue].practises ? std::min(node.cost, node.leap.time_left + 0.1F * node.taken) : node.cost;
    return cost + node.effort * (guide() != nullptr ? tempers[queue].guided_boredom : tempers[queue].boredom);
}

void Search::queue(std::uint32_t index) {
    Node& node = nodes_[index];
    node.neighbours = regions_[node.region];
    if (node.place > horizon_) {
        waiting_.emplace(node.place, index);
        return;
    }
    for (std::size_t which = 0; which < queue_count; ++which) {
        if (index == 0 || node.region != 0 || !tempers[which].on_foot) {
            queues_[which].emplace(priority(node, which), index);
        }
    }
}

void Search::unqueue(std::uint32_t index) {
    const Node& node = nodes_[index];
    waiting_.erase({node.place, index});
    for (std::size_t which = 0; which < queue_count; ++which) {
        queues_[which].erase({priority(node, which), index});
    }
}

void Search::note_nearest(const Setting& setting, const Situation& situation, const std::function<Trail()>& trail) {
    const Runner& runner = situation.runner();
    if (!setting.goal.points.empty() && (situation.ticks == 0 || is_supported(setting.profile, runner.state))) {
        const std::pair nearness(-std::int64_t{runner.passed},
                                 glm::distance(runner.state.position, setting.goal.points[runner.passed]));
        nearest_ = nearness < nearest_.first ? std::pair(nearness, trail()) : nearest_;
    }
}

bool Search::merge(const Setting& setting, Rollout& rollout, Trail from, const Observer& observer) {
    bool found_new = false;
    std::size_t linked = 0;
    for (Rollout::Stop& stop : rollout.stops) {
        std::optional<Trail> made;
        const std::function<Trail()> trail = [&] {
            const auto link = [&](Gesture gesture, std::uint32_t ticks) {
                gesture.ticks = ticks;
                links_.push_back({from, gesture});
                return static_cast<Trail>(links_.size() - 1);
            };
            for (; linked < stop.gesture; ++linked) {
                from = link(rollout.gestures[linked], rollout.gestures[linked].ticks);
            }
            return made ? *made : made.emplace(link(rollout.gestures[stop.gesture], stop.ticks));
        };
        if (observer) {
            observer(rollout, stop, trail);
        }
        if (&stop == &rollout.stops.back() && rollout.end != Rollout::End::rested) {
            if (rollout.end == Rollout::End::arrived && (!arrival_ || stop.situation.ticks < arrival_ticks_)) {
                arrival_ = trail();
                arrival_ticks_ = stop.situation.ticks;
            }
            break;
        }
        note_nearest(setting, stop.situation, trail);
        Node node = node_for(setting, std::move(stop.situation));
        if (node.region == 0 && regions_[0] > setting.options.memory / 2 / node_bytes() && !keys_.contains(stop.key)) {
            continue;
        }
        const auto [entry, is_new] = keys_.try_emplace(stop.key, static_cast<std::uint32_t>(nodes_.size()));
        if (is_new) {
            found_new = found_new || is_supported(setting.profile, node.situation.state());
            ++regions_[node.region];
            // One more cell of a well-known floor is little news.
            node.effort = std::max(tedium_of(node) - 1, 0.0F);
            if (const State& state = node.situation.state(); state.grounded()) {
                reached_.insert(cell_of(setting.repertoire, state.position, state.up));
            }
            nodes_.emplace_back();
        } else {
            const Node& old = nodes_[entry->second];
            constexpr float gain = 0.02F; // Seconds.
            // One that has led nowhere gives way now and then, since it may be doomed.
            const bool is_stale = old.tries >= 8 && guide() == nullptr && old.leap.time_left > old.cost - 0.5F &&
                                  node.merit < old.merit + 1;
            if (entry->second == 0 || (node.merit > old.merit - gain && !is_stale)) {
                continue;
            }
            unqueue(entry->second);
            node.region = old.region;
            node.effort = guide() != nullptr ? 0 : old.effort;
            node.tries = guide() != nullptr ? 0 : std::min(old.tries, 3U);
        }
        node.trail = trail();
        nodes_[entry->second] = std::move(node);
        queue(entry->second);
    }
    return found_new;
}

std::uint64_t Search::run(const Setting& setting, std::uint64_t most_steps, const Observer& observer) {
    if (plan_.care > 0) {
        const std::uint64_t length = plan_.guide->inputs.size();
        horizon_ = std::max(horizon_, static_cast<std::uint32_t>(std::min(steps_, plan_.care) * length / plan_.care));
        while (!waiting_.empty() && waiting_.begin()->first <= horizon_) {
            queue(waiting_.extract(waiting_.begin()).value().second);
        }
    }
    std::array<std::pair<std::uint32_t, Trail>, std::tuple_size_v<decltype(rollouts_)>> sources{};
    for (std::size_t slot = 0; slot < rollouts_.size(); ++slot) {
        const std::uint32_t index = queues_[slot].begin()->second;
        Node& node = nodes_[index];
        Rollout& rollout = rollouts_[slot];
        rollout.from = &node.situation;
        rollout.seed = mix_hash(mix_hash(mix_hash(1, setting.options.seed), plan_.seed), ++rollout_count_);
        rollout.allowance = most_steps / rollouts_.size();
        rollout.guide = guide();
        rollout.best_leap = &node.leap;
        rollout.reached = &reached_;
        sources[slot] = {index, node.trail};
        unqueue(index);
        rollout.tries = node.tries++;
        node.effort += tedium_of(node);
        queue(index);
    }
    const std::function<void(std::size_t)> job = [&](std::size_t slot) { rollouts_[slot].run(setting); };
    if (setting.options.run_jobs && !setting.options.world_at) {
        setting.options.run_jobs(rollouts_.size(), job);
    } else {
        for (std::size_t slot = 0; slot < rollouts_.size(); ++slot) {
            job(slot);
        }
    }
    std::uint64_t steps = 0;
    for (std::size_t slot = 0; slot < rollouts_.size(); ++slot) {
        Rollout& rollout = rollouts_[slot];
        const auto [index, trail] = sources[slot];
        steps += rollout.steps;
        const bool was_aloft = !is_supported(setting.profile, nodes_[index].situation.state());
        const bool found_new = merge(setting, rollout, trail, observer);
        unqueue(index);
        // A long or high jump takes several things right at once, so one that comes nearer is worth practising.
        if (Node& node = nodes_[index];
            !was_aloft && node.trail == trail && rollout.leap.time_left < node.leap.time_left) {
            node.effort *= rollout.leap.time_left < node.leap.time_left - 0.05F && node.tries > 4 ? 0.7F : 1;
            node.leap = std::move(rollout.leap);
        }
        nodes_[index].effort += tedium_of(nodes_[index]) * (found_new                        ? -0.5F
                                                            : rollout.eventful && !was_aloft ? 0.0F
                                                                                             : 1.0F);
        queue(index);
    }
    steps_ += steps;
    // There must be room for what the next rollouts may add.
    constexpr std::size_t most_added = 400;
    is_full_ = (nodes_.size() + most_added) * node_bytes() + (links_.size() + most_added) * sizeof(Link) >
               setting.options.memory;
    return steps;
}

std::vector<Gesture> Search::gestures(Trail trail) const {
    std::vector<Gesture> chain;
    for (; trail != 0; trail = links_[trail].before) {
        chain.push_back(links_[trail].gesture);
    }
    std::ranges::reverse(chain);
    return chain;
}

float Search::thoroughness() const {
    return queues_.back().begin()->first / tempers.back().boredom;
}

} // namespace gambol::detail
