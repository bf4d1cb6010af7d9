#pragma once

#include "io/toml/document.hpp"

#include <gambol/character/profile.hpp>
#include <gambol/io/level.hpp>

// The keys that a table of a level file and a node of a model both have.
namespace gambol::io {

/// In the order of `VolumeKind`.
inline constexpr std::array<std::string_view, 4> volume_kinds{"trigger", "water", "wind", "kill"};

/// The words that give a surface.
class Tags {
public:
    /// They include the materials of `profile`.
    explicit Tags(const Profile& profile);

    [[nodiscard]] Surface read(std::span<const Node> tags) const;
    /// Nothing special unless `word` is one.
    [[nodiscard]] Surface named(std::string_view word) const;

private:
    std::vector<std::string_view> words_;
};

/// Its colour, motion, sand and effects. It must have its position and rotation by then.
void read_body_keys(const Node& table, LevelBody& body);
/// Its kind, name, flow and motion, likewise.
void read_volume_keys(const Node& table, LevelVolume& volume);
void read_line_keys(const Node& table, LevelLine& line);

} // namespace gambol::io
