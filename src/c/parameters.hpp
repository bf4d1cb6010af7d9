#pragma once

#include "c/boundary.hpp"

#include <gambol/character/profile.hpp>

// Declarations, to C and from it. What comes from it lasts for good.
namespace gambol::c {

enum class Key : std::uint8_t { plain, dotted };

/// Refuses what a file could not have as a key.
Name key_from_c(const char* key, const char* argument, Key form);
/// Null is empty.
std::string_view text_from_c(const char* text);
/// Those with spaces between them.
std::vector<std::string_view> words_from_c(const char* text);
/// Its refusals name only a field.
const Parameter* parameter_from_c(const gambol_parameter& theirs, Key form);
gambol_parameter parameter_to_c(const Parameter& ours);

const MoveInfo& ability_named(const Profile& profile, const char* ability);

} // namespace gambol::c
