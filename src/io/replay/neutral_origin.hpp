#pragma once

#include "io/files/archive.hpp"

namespace gambol::io::replay {

/// The same scenario with only what playing it needs. Its files are packed, and numbered in place of their paths.
Origin neutral_origin(const Origin& origin);

} // namespace gambol::io::replay
