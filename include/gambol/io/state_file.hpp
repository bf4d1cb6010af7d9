#pragma once

#include <gambol/character/profile.hpp>
#include <gambol/io/error.hpp>

#include <string>
#include <string_view>

namespace gambol {

/// All of a character as TOML text, by field name, to keep in a saved game. Every later release opens it. Throws a
/// `FileError` for a state that no step with this profile could have left.
std::string save_state(const State& state, const Profile& profile);

/// The state that was saved, to the bit. `profile` needs the moves and variables that the text names, in any order.
/// Messages call the text `name`.
State load_state(std::string_view text, const Profile& profile, std::string_view name = "saved state");

} // namespace gambol
