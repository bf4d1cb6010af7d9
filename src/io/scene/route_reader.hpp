#pragma once

#include "io/toml/document.hpp"

#include <gambol/io/level.hpp>

namespace gambol::io {

/// Adds the courses and patrols of a level file.
void read_routes(const Node& root, SourceChain& chain, Level& level);

} // namespace gambol::io
