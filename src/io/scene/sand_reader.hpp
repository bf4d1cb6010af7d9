#pragma once

#include "io/toml/document.hpp"

#include <gambol/io/level.hpp>

namespace gambol::io {

/// Reads the `sand` table of a heightfield.
Sand read_sand(const Node& table, const LevelBody& body);

} // namespace gambol::io
