#pragma once

#include "online/host.hpp"
#include "stage/playback.hpp"

namespace gambol::test {

/// A tour as it was played, without dynamic bodies.
struct Tour {
    std::string name;
    Scenario scenario;
    std::vector<app::Frame> frames; ///< The first is the spawn.
};

inline const std::vector<Tour>& played_tours() {
    static const std::vector<Tour> tours = [] {
        std::vector<Tour> all;
        for (const std::string& name : built_in_tours()) {
            Tour& tour = all.emplace_back(Tour{name, load_scenario(name), {}});
            std::erase_if(tour.scenario.level.bodies, [](const LevelBody& body) { return body.mass > 0; });
            app::Playback playback(tour.scenario);
            for (tour.frames.push_back(playback.frame()); !playback.done(); tour.frames.push_back(playback.frame())) {
                playback.advance();
            }
        }
        return all;
    }();
    return tours;
}

} // namespace gambol::test
