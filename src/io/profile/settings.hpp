#pragma once

#include "io/toml/toml_editor.hpp"

#include <gambol/character/profile.hpp>

#include <filesystem>

namespace gambol::io {

/// One value of a profile, or whether a row of one of its tables is there.
struct Setting {
    std::string table; ///< Empty for `Profile::tuning`.
    std::string row;
    std::string key; ///< Empty for the row itself, and then the value says whether it is there.
    Value value;

    [[nodiscard]] bool is_row() const { return key.empty(); }
    /// As a profile file spells it.
    [[nodiscard]] KeyPath path() const;
};

/// What turns the values of `from` into those of `to`. One may lack parameters of the other, which count as their
/// defaults.
std::vector<Setting> differences(const Profile& from, const Profile& to);

Status apply(const Setting& setting, Profile& profile);
/// Stops at the first that is refused.
Status apply(std::span<const Setting> settings, Profile& profile);

/// Why `table` can have no row of this name; empty if it can.
std::string row_fault(const Table& table, std::string_view row);

/// Writes them under the table `within`, for the file at this path. No file can take a row away, so that is left out.
void write_settings(std::span<const Setting> settings, TomlEditor& editor, const std::filesystem::path& file,
                    const KeyPath& within = {});

} // namespace gambol::io
