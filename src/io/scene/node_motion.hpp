#pragma once

#include "io/model/model.hpp"

namespace gambol::io {

/// Where a node of a level's model is at the time 0, and how it moves from there.
struct NodePlace {
    glm::dmat4 transform{1};
    bool is_animated = false;             ///< By keyframes of its own.
    std::shared_ptr<const Path> motion{}; ///< Of the nearest animated node, from itself upward. Null if there is none.
    glm::dmat4 from_motion{1};            ///< To that node's space.

    [[nodiscard]] Path path() const;
};

/// For each node. One is moved by the first clip that moves it, unless it is a joint of a skin.
std::vector<NodePlace> place_nodes(const Model& model, const DVec3& scale, bool with_motion,
                                   std::vector<std::string>& notes);

} // namespace gambol::io
