#pragma once

#include <filesystem>
#include <string>
#include <string_view>

// Use these in place of their likes in std::filesystem, which with MinGW take \\server\share for a folder of the
// present drive.
namespace gambol::io {

/// Throws a `FileError` on Windows unless it is UTF-8.
std::filesystem::path path_of(std::string_view utf8);
/// With '/' between folders.
std::string utf8_of(const std::filesystem::path& path);

bool is_absolute(const std::filesystem::path& path);
/// Where `utf8` leads from `folder`.
std::filesystem::path path_in(const std::filesystem::path& folder, std::string_view utf8);
/// With each "." and ".." resolved, without a look at the disk.
std::filesystem::path normal_path(const std::filesystem::path& path);
/// It stays as it is if the working directory is gone.
std::filesystem::path absolute_path(const std::filesystem::path& path);
/// Absolute, in the folder that is behind any links. A link keeps its own name, so that it can be pointed elsewhere.
std::filesystem::path real_path(const std::filesystem::path& file);
/// The way to that from `folder`, which is absolute if they are on different drives.
std::filesystem::path way_to(const std::filesystem::path& file, const std::filesystem::path& folder);

} // namespace gambol::io
