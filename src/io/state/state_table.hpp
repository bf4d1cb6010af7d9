#pragma once

#include "io/toml/document.hpp"

#include <gambol/character/profile.hpp>

#include <array>

namespace gambol::io {

/// Reads `[resume.state]`, whose names are those of `profile`, as this release or an earlier one wrote it.
State read_state(const Node& table, const Profile& profile);

/// The lines of that table, which read back as the same bits.
std::string state_text(const State& state, const Profile& profile);

} // namespace gambol::io
