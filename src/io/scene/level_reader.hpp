#pragma once

#include "io/scene/model_level.hpp"

#include <gambol/io/scenario.hpp>

#include <map>
#include <set>

namespace gambol::io {

/// Gathers the contents of several files into one level.
class LevelReader {
public:
    /// Tags may name the materials of the scenario's profile. Models may give it a spawn, notes and files.
    LevelReader(Scenario& scenario, SourceChain& chain, Detail detail);

    void add_contents(const Node& root);
    void add_model(const Source& source, double scale);
    /// The parts of models come after all other bodies, so that marking one up changes no other's id.
    void finish();

private:
    LevelBody read_body(const Node& table);
    Heightfield read_heightfield(const Node& table);
    const ModelLevel& model_level(const Source& source, const ModelUse& use);
    /// Returns `whole` with the model's fixed triangles. It must be the level's next body.
    LevelBody place_model(const Source& source, ModelUse use, LevelBody whole);
    void check_counts(const Source& source) const;

    Scenario& scenario_;
    Level& level_;
    SourceChain& chain_;
    Detail detail_;
    Tags tags_;
    std::size_t triangles_ = 0;
    std::size_t nodes_ = 0;
    std::vector<LevelBody> parts_;
    std::set<std::string> said_;
    std::map<std::string, Model> models_;
    /// By model, scale, the surfaces of its materials, and whether it has parts.
    std::map<std::tuple<const Model*, std::array<double, 3>, std::string, bool>, ModelLevel> levels_;
};

/// Replaces the level's gravity with that of a `[gravity]` table.
void read_gravity(const Node& table, Level& level);

/// Along each axis, of the meshes of its bodies as they start.
DVec3 extent_of(const Level& level);

} // namespace gambol::io
