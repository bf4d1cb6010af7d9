#pragma once

#include "io/files/source.hpp"

#include <gambol/io/scenario.hpp>

namespace gambol::io {

Source find_level(const Origin& origin);
Scenario read_scenario(const Origin& origin);

/// Gives a scenario another profile as it stands, without the scenario's `[tuning]`.
void swap_profile(Scenario& scenario, std::string_view name_or_path);

/// As `swap_profile` would leave `origin`, if there were a profile file with this name and text.
Origin with_profile_text(Origin origin, const std::string& name, std::string text);

} // namespace gambol::io
