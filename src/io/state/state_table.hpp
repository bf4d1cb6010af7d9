#pragma once

#include "io/toml/document.hpp"

#include <gambol/character/profile.hpp>

#include <array>

namespace gambol::io {

/// The fields that a release has stored and `State` has since lost. A field whose form or meaning changes is retired
/// too, and comes back under a new name.
inline constexpr std::array<std::string_view, 0> retired_state_fields{};

/// Reads `[resume.state]`, whose names are those of `profile`. It passes over `retired`, and refuses any other key
/// that is no field.
State read_state(const Node& table, const Profile& profile,
                 std::span<const std::string_view> retired = retired_state_fields);

/// The lines of that table, which read back as the same bits.
std::string state_text(const State& state, const Profile& profile);

} // namespace gambol::io
