#pragma once

#include "stage/stage.hpp"

#include <gambol/io/scenario.hpp>

namespace gambol::app {

/// A roomy place on the level's main walkable area, facing open space. It prefers a room to its roof. If there is
/// nowhere to stand, it is above the middle of the level.
Spawn find_walkable_spot(Stage& stage, const Scenario& scenario);

/// Where the level starts its players.
Spawn start_of(const Scenario& scenario, Stage& stage);

/// Places to stand, spread evenly over the level, leaving out those that seem to be inside a closed mesh.
std::vector<DVec3> walkable_spots(Stage& stage, const Scenario& scenario);

} // namespace gambol::app
