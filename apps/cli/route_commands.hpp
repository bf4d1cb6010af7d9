#pragma once

#include <CLI/CLI.hpp>

namespace gambol::app {

/// `gambol route` and `gambol reach`. `exit_code` must outlive the parsing.
void add_route_commands(CLI::App& app, int& exit_code);

} // namespace gambol::app
