#pragma once

#include <gambol/character/profile.hpp>

namespace gambol::io {

/// What a key such as "jump.height" or "materials.ice.friction" names.
struct Place {
    const Parameter* parameter = nullptr; ///< Null if it names nothing.
    const Tuning* tuning = nullptr;       ///< For a row that is not there yet, its table's defaults.
    std::string table{};                  ///< Empty for `Profile::tuning`.
    std::string row{};
};

Place find_place(const Profile& profile, std::string_view key);

/// For suggesting one in place of a key that names nothing.
std::vector<std::string_view> keys_of(const Tuning& tuning);

} // namespace gambol::io
