#pragma once

#include "stage/playback.hpp"

#include <random>

namespace gambol::app {

/// All that one player does.
struct Script {
    Spawn spawn;
    std::vector<InputChange> inputs;
    double duration = 0;
};

/// A player who starts at one of `places`, and runs, turns, presses buttons and rests at random.
Script random_script(std::mt19937_64& random, std::span<const DVec3> places, double duration, double tick_rate);

/// What is left of `script` after `frame`, for a player who spawns as that frame's was.
Script rest_of(const Script& script, const Frame& frame, const Scenario& scenario);

} // namespace gambol::app
