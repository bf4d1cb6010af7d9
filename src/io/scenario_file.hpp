#pragma once

#include "io/archive.hpp"

#include <gambol/io/scenario.hpp>

namespace gambol::io {

Scenario read_scenario(const Origin& origin);

} // namespace gambol::io
