#pragma once

#include "io/files/archive.hpp"

#include <gambol/character/profile.hpp>

#include <filesystem>

// A loaded profile holds its character's absolute path, so that a game need not know which file named it.
namespace gambol::io {

inline constexpr std::string_view character_key = "animation.character";

/// Whether that key's value names a file.
bool is_character_path(std::string_view name);

/// Makes the profile's character absolute, if it is a path. It is relative to `folder`.
void resolve_character(Profile& profile, const std::filesystem::path& folder = {},
                       const std::shared_ptr<Archive>& archive = {});

/// How the file at this path names a character that was resolved.
std::string character_from(const std::filesystem::path& file, const std::string& character);

} // namespace gambol::io
