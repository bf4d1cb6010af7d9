#pragma once

#include "route/rollout.hpp"

#include <deque>
#include <set>
#include <unordered_map>

namespace gambol::detail {

/// Keeps one situation for each key, and rolls out from the most promising. Several queues take turns, from one that
/// presses on toward the goal to one that tries what is new, so neither a hard jump nor a dead end holds it for long.
class Search {
public:
    /// The end of a chain of gestures from the start.
    using Trail = std::uint32_t;
    /// Is told of each stop of each rollout, with a way to keep its trail.
    using Observer =
        std::function<void(const Rollout& rollout, const Rollout::Stop& stop, const std::function<Trail()>& trail)>;

    struct Plan {
        bool with_shadows = false;
        std::shared_ptr<const Route> guide{};
        /// With a guide: the steps to spend on bettering it, spread evenly along it.
        std::uint64_t care = 0;
        std::uint64_t seed = 0;
    };

    Search(const Setting& setting, Plan plan);

    /// A few rollouts, of at most this many steps in all. Returns how many they took.
    std::uint64_t run(const Setting& setting, std::uint64_t most_steps, const Observer& observer = {});

    [[nodiscard]] const std::optional<Trail>& arrival() const { return arrival_; }
    /// To the situation on foot that is nearest to the goal.
    [[nodiscard]] Trail nearest() const { return nearest_.second; }
    [[nodiscard]] std::vector<Gesture> gestures(Trail trail) const;
    [[nodiscard]] const Route* guide() const { return plan_.guide.get(); }
    [[nodiscard]] bool is_full() const { return is_full_; }
    /// How well it has tried the least tried situation on foot.
    [[nodiscard]] float thoroughness() const;

private:
    static constexpr std::size_t queue_count = 6;

    struct Link {
        Trail before;
        Gesture gesture;
    };

    struct Node {
        Situation situation;
        Trail trail = 0;
        Leap leap;
        float taken = 0;
        float cost = 0;   ///< Seconds, with those that are thought to be left.
        float merit = 0;  ///< The less, the better it stands for its key.
        float effort = 0; ///< Tries, of which dull ones count for more.
        std::uint32_t tries = 0;
        std::uint32_t neighbours = 0; ///< In its region, when it was queued.
        std::uint64_t region = 0;     ///< 0 in the air.
        std::uint32_t place = 0;      ///< On the guide.
    };

    [[nodiscard]] float time_left(const Setting& setting, const Situation& situation, std::uint32_t& place) const;
    [[nodiscard]] Node node_for(const Setting& setting, Situation situation) const;
    /// The effort that a try counts as. A pillar or a ledge gets as many as all the cells of a wide floor together.
    [[nodiscard]] float tedium_of(const Node& node) const;
    [[nodiscard]] float priority(const Node& node, std::size_t queue) const;
    [[nodiscard]] std::size_t node_bytes() const;
    void queue(std::uint32_t index);
    void unqueue(std::uint32_t index);
    /// Returns whether it found anything new.
    bool merge(const Setting& setting, Rollout& rollout, Trail from, const Observer& observer);
    void note_nearest(const Setting& setting, const Situation& situation, const std::function<Trail()>& trail);

    Plan plan_;
    std::deque<Link> links_;
    std::deque<Node> nodes_;
    std::unordered_map<std::uint64_t, std::uint32_t> keys_;
    std::unordered_set<std::uint64_t> reached_;
    std::unordered_map<std::uint64_t, std::uint32_t> regions_; ///< How many nodes each has.
    std::array<std::set<std::pair<float, std::uint32_t>>, queue_count> queues_;
    std::set<std::pair<std::uint32_t, std::uint32_t>> waiting_; ///< By place: those beyond the horizon.
    std::uint32_t horizon_ = 0;
    std::array<Rollout, queue_count> rollouts_;
    std::uint64_t rollout_count_ = 0;
    std::uint64_t steps_ = 0;
    std::optional<Trail> arrival_;
    std::uint32_t arrival_ticks_ = 0;
    std::pair<std::pair<std::int64_t, double>, Trail> nearest_{{1, 0}, 0};
    bool is_full_ = false;
};

} // namespace gambol::detail
