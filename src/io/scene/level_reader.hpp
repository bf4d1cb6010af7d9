#pragma once

#include "io/toml/document.hpp"

#include <gambol/character/profile.hpp>
#include <gambol/io/level.hpp>

#include <map>

namespace gambol::io {

/// Gathers the geometry, hooks, checkpoints and signs of several files into one level.
class LevelReader {
public:
    /// Tags may name the materials of `profile`.
    LevelReader(const Profile& profile, Level& level, SourceChain& chain);

    void add_contents(const Node& root);
    void add_model(const Source& source, double scale);

private:
    LevelBody read_body(const Node& table);
    [[nodiscard]] Surface read_tags(const Node& table) const;
    MeshShape mesh_of(const Source& source, const DVec3& scale);
    Heightfield read_heightfield(const Node& table);
    /// Returns the complaint if the level now has too many.
    std::string count_triangles(std::size_t added);

    Level& level_;
    SourceChain& chain_;
    std::vector<std::string_view> tags_;
    std::size_t triangles_ = 0;
    std::map<std::pair<std::string, std::array<double, 3>>, MeshShape> meshes_; ///< By file and scale.
};

/// Replaces the level's gravity with that of a `[gravity]` table.
void read_gravity(const Node& table, Level& level);

} // namespace gambol::io
