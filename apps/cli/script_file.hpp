#pragma once

#include <gambol/io/scenario.hpp>

#include <filesystem>

// The parts of a scenario file that a command writes for a level that it was given.
namespace gambol::app {

/// A level and a profile, as a command's arguments name them.
struct LevelChoice {
    std::string level;
    std::string profile{};
    float scale = 1;
};

/// Names them, for a file in `folder`. It may end in a table, so any other plain keys go before it.
std::string setting_text(const LevelChoice& choice, const std::filesystem::path& folder, double tick_rate);
/// It reads back as the same bits.
std::string point_text(const DVec3& point);
std::string script_text(const Spawn& spawn, std::span<const InputChange> inputs);

/// Throws a `FileError` if there is something else by that name, or it cannot be made.
void check_folder(const std::string& path);
void make_folder(const std::string& path);

} // namespace gambol::app
