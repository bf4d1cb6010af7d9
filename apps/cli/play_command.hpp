#pragma once

#include <string>

namespace CLI { // NOLINT(readability-identifier-naming)
class App;
} // namespace CLI

namespace gambol::app {

void add_play_command(CLI::App& app, int& exit_code);
void add_replay_command(CLI::App& app, int& exit_code);

/// Shows every tour in a window, or only this profile's, until the viewer closes one.
void watch_tours(const std::string& profile);

} // namespace gambol::app
