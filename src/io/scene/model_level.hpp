#pragma once

#include "io/model/model.hpp"
#include "io/scene/body_keys.hpp"

#include <gambol/character/step.hpp>

namespace gambol::io {

struct ModelUse {
    DVec3 scale{1};
    std::span<const Node> surfaces{}; ///< Tags for its materials.
    bool has_parts = true;            ///< Whether its nodes may be bodies of their own.
};

/// What a model's nodes make of a level, in metres.
struct ModelLevel {
    Level level; ///< Its first body is at the origin, and has all the triangles that are not a part's.
    std::optional<Spawn> spawn{};
    std::shared_ptr<const animation::Skin> skin{}; ///< Null if it looks as it collides.
    std::vector<std::string> notes{};
};

/// A fault in how it is marked up gives a note, since the same words may be meant for another program.
ModelLevel level_of_model(const Model& model, const Source& source, const ModelUse& use, const Tags& tags);

/// Puts all but its first body where `whole` is: the other bodies in `parts`, and the rest in `level`.
void place_contents(const ModelLevel& model, const LevelBody& whole, std::vector<LevelBody>& parts, Level& level);
Spawn placed(Spawn spawn, const LevelBody& whole);

} // namespace gambol::io
