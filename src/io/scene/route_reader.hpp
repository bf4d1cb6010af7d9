#pragma once

#include "io/toml/document.hpp"

#include <gambol/io/level.hpp>

namespace gambol::io {

/// A list of `least` or more points, which is at least one.
std::vector<DVec3> read_points(const Node& list, std::size_t least);

/// Adds the courses and patrols of a level file.
void read_routes(const Node& root, SourceChain& chain, Level& level);

} // namespace gambol::io
