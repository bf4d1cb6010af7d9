#pragma once

#include "sandbox/authoring/take.hpp"
#include "sandbox/play.hpp"

namespace gambol::app {

/// The two files that a take is saved as: its clip, and its character with a row that plays it.
struct TakeFiles {
    /// `path` has no ending, and its last part names the clip.
    explicit TakeFiles(const std::string& path) : clip(path + ".clip.toml"), character(path + ".character.toml") {}

    std::string clip;
    std::string character;
};

/// Writes both, and returns the character that they describe. `row` says when the clip plays. Throws if it cannot.
Costume save_take(const Take& take, const std::string& path, animation::Row row, const WriteFile& write);

} // namespace gambol::app
