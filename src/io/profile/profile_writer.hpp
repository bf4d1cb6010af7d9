#pragma once

#include <gambol/character/profile.hpp>

#include <string_view>

namespace gambol::io {

/// As `save_profile`, into a copy of the file `original`, with its parent, comments and order. It replaces only a
/// profile at `utf8_path`, from where `profile` must spell its `body.file`.
void save_profile_copy(std::string_view original, std::string_view utf8_path, const Profile& profile,
                       const Profile& base);

} // namespace gambol::io
