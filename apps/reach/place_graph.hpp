#pragma once

#include "reach/reach_map.hpp"
#include "route/search.hpp"

#include <map>

namespace gambol::app {

/// The cells in which a search has stood, and how it went between them.
class PlaceGraph {
public:
    using Trail = detail::Search::Trail;

    /// A way between the last footing of `situation` and where it is now, if it has one.
    void add(const detail::Setting& setting, const detail::Situation& situation, const std::function<Trail()>& trail);
    /// It has fallen out of the level.
    void add_exit(const detail::Setting& setting, const detail::Situation& situation,
                  const std::function<Trail()>& trail);

    /// Without findings. No area is yet known not to lead back.
    [[nodiscard]] ReachMap map(const detail::Setting& setting) const;
    /// By the index of a spot, and of an exit.
    [[nodiscard]] Trail trail_to(std::size_t spot) const { return places_[spot].trail; }
    [[nodiscard]] Trail trail_out(std::size_t exit) const { return exits_[exit].second; }

private:
    struct Place {
        ReachMap::Spot spot;
        Trail trail;
        bool is_exit = false;
    };

    struct Passage {
        DVec3 from;
        DVec3 to;
        std::size_t from_place;
        MoveMask used;
        bool rode;
        bool air_jumped;

        /// Fewer moves first, and then the shorter.
        [[nodiscard]] double difficulty() const;
    };

    [[nodiscard]] std::optional<std::size_t> place_at(const detail::Setting& setting, const DVec3& position,
                                                      const Vec3& up) const;
    void add_hops(const detail::Setting& setting, ReachMap& map) const;

    std::vector<Place> places_;
    std::unordered_map<std::uint64_t, std::size_t> by_cell_;
    mutable std::vector<std::size_t> groups_; ///< A union-find of the places that walking joins.
    std::map<std::pair<std::size_t, std::size_t>, Passage> passages_;
    std::vector<std::pair<std::size_t, Trail>> exits_;
};

/// Union-find: the first of the group that `index` is in.
std::size_t group_of(std::vector<std::size_t>& groups, std::size_t index);
void join_groups(std::vector<std::size_t>& groups, std::size_t a, std::size_t b);

} // namespace gambol::app
