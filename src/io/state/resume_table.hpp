#pragma once

#include "io/toml/document.hpp"

#include <gambol/io/scenario.hpp>

namespace gambol::io {

/// Reads `[resume]`, after the level. It sets the spawn too.
void read_resume(const Node& table, Scenario& scenario);

/// TOML that reads back as the same bits.
std::string resume_text(const Resume& resume, const Profile& profile);

} // namespace gambol::io
