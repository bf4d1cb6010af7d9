#pragma once

#include "io/toml/document.hpp"

#include <gambol/character/profile.hpp>
#include <gambol/io/level.hpp>

#include <map>

namespace gambol::io {

/// Gathers the contents of several files into one level.
class LevelReader {
public:
    /// Tags may name the materials of `profile`.
    LevelReader(const Profile& profile, Level& level, SourceChain& chain);

    void add_contents(const Node& root);
    void add_model(const Source& source, double scale);

private:
    LevelBody read_body(const Node& table);
    [[nodiscard]] Surface read_tags(std::span<const Node> tags) const;
    /// `word` is one of `tags_`.
    [[nodiscard]] static Surface surface_named(std::string_view word);
    /// `surfaces` gives tags for the model's materials, and may be null.
    MeshShape mesh_of(const Source& source, const DVec3& scale, const Node* surfaces = nullptr);
    Heightfield read_heightfield(const Node& table);
    /// Returns the complaint if the level now has too many.
    std::string count_triangles(std::size_t added);

    Level& level_;
    SourceChain& chain_;
    std::vector<std::string_view> tags_;
    std::size_t triangles_ = 0;
    /// By file, scale and the surfaces of its materials.
    std::map<std::tuple<std::string, std::array<double, 3>, std::string>, MeshShape> meshes_;
};

/// Replaces the level's gravity with that of a `[gravity]` table.
void read_gravity(const Node& table, Level& level);

} // namespace gambol::io
