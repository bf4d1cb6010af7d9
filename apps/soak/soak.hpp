#pragma once

#include "soak/options.hpp"
#include "soak/referee.hpp"
#include "soak/script.hpp"

#include <functional>

namespace gambol::app {

struct SoakFailure {
    Fault fault;
    Script script; ///< It fails in its last tick.
    State state;   ///< After that tick.
};

struct SoakTally {
    std::uint64_t ticks = 0;
    std::uint64_t players = 0;
    std::uint64_t fell_out = 0;
    std::uint64_t failures = 0;
    double distance = 0; ///< Metres.
};

/// Runs random players through the scenario's level, one after another. Each plays until its time is up, it
/// fails, or it falls out of the level.
SoakTally soak(const Scenario& scenario, const SoakOptions& options,
               const std::function<void(const SoakFailure&)>& on_failure,
               const std::function<void(const SoakTally&)>& on_progress = {});

} // namespace gambol::app
