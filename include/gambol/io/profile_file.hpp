#pragma once

#include <gambol/character/profile.hpp>
#include <gambol/io/error.hpp>

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gambol {

/// Gives the bytes of one of a game's packed files, or nothing if there is none. A file that another names comes as
/// a path from that one's folder, with '/' between folders and each ".." resolved. A scheme, as in "res://", is a root.
using FileReader = std::function<std::optional<std::string>(const std::string& path)>;

/// Loads a built-in profile by name, or a TOML file by its UTF-8 path, on top of `base`. To let files tune a
/// game's own moves, add those to `base`. With `read_file`, no file is read from the disk.
Profile load_profile(std::string_view name_or_path, const Profile& base = {}, const FileReader& read_file = {});

struct SaveProfileOptions {
    /// The parent's built-in name or UTF-8 path. Without it, a file keeps its parent, and a new one has `basic`.
    std::string extends{};
    Profile base{}; ///< As for `load_profile`.
};

/// Writes what differs from the parent. An existing file keeps its comments and order, and is replaced whole or not
/// at all. Throws a `FileError` if that file is broken, or if what would be written does not load.
void save_profile(std::string_view utf8_path, const Profile& profile, const SaveProfileOptions& options = {});

std::vector<std::string> built_in_profiles();

} // namespace gambol
