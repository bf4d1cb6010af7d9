#pragma once

#include "io/toml/document.hpp"

#include <gambol/io/scenario.hpp>

namespace gambol::io {

Buttons read_buttons(const Node& list);

/// Reads `duration`, `[[input]]`, `[[action]]` and `[[expect]]` into a scenario that has its profile and tick rate.
void read_script(const Node& root, Scenario& scenario);

} // namespace gambol::io
