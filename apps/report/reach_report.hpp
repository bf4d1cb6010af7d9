#pragma once

#include "reach/reach_map.hpp"

#include <gambol/io/level.hpp>

namespace gambol::app {

/// From above, with each storey that lies over another in a picture of its own.
std::string reach_svg(const ReachMap& map, const Level& level, const std::string& title);

/// `files` has the scenario of each finding.
std::string reach_json(const ReachMap& map, std::span<const std::string> files);

} // namespace gambol::app
