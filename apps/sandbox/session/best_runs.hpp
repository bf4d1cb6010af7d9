#pragma once

#include <gambol/model/state.hpp>

#include <map>
#include <vector>

namespace gambol::app {

/// A run of a course: its state at each tick.
using Track = std::vector<State>;

/// The best run for each key, which stands for a course, its level and a profile.
class BestRuns {
public:
    /// If they `last`, they are kept in the user's data folder. One that cannot be read or written there is done
    /// without.
    explicit BestRuns(bool last) : last_(last) {}

    /// Empty if there is none.
    const Track& best(std::uint64_t key);
    /// Keeps it if it is the fastest.
    void offer(std::uint64_t key, const Track& track);

private:
    bool last_;
    std::map<std::uint64_t, Track> tracks_;
};

} // namespace gambol::app
