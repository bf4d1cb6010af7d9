#pragma once

#include <gambol/character/profile.hpp>

#include <optional>

namespace gambol::io {

/// The names by which a file gives the values of one field of `State`.
struct StateWords {
    std::string_view what; ///< For messages, as in "move".
    bool is_set = false;   ///< Each value is a bit, and the field holds any number of them.
    std::vector<std::string_view> names{};
    std::vector<MoveMask> values{}; ///< For each name.
};

/// Unset for a field that holds plain numbers. The names last as long as `profile`.
std::optional<StateWords> words_of(std::string_view field, const Profile& profile);

} // namespace gambol::io
