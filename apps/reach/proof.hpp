#pragma once

#include "reach/planning_stage.hpp"

// Routes as scenarios.
namespace gambol::app {

/// The checkpoint or spawn that is nearest to its first gate.
Spawn start_of(const Course& course, const Scenario& scenario, Stage& stage);

/// The changes that give a route's inputs.
std::vector<InputChange> script_of(const Route& route, const Scenario& scenario);

/// The state at each tick of `route`, as `gambol run` would play it, with every body alive.
std::vector<State> play_back(const Route& route, Scenario scenario, const Spawn& start);

/// The part of such a run that the course's clock times. Empty if it does not finish.
std::vector<State> timed_part(std::span<const State> run, const Course& course, double tick_rate);

} // namespace gambol::app
