#pragma once

#include <gambol/character/profile.hpp>
#include <gambol/io/error.hpp>

#include <string>
#include <string_view>
#include <vector>

namespace gambol {

/// Loads a built-in profile by name, or a TOML file by its UTF-8 path, on top of `base`. To let files tune a
/// game's own moves, add those to `base`.
Profile load_profile(std::string_view name_or_path, const Profile& base = {});

std::vector<std::string> built_in_profiles();

} // namespace gambol
