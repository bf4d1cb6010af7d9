#pragma once

#include "io/model/model.hpp"
#include "io/scene/node_names.hpp"

namespace gambol::io {

/// What a level does with a node's mesh, by the names in its model.
struct NodeRole {
    bool is_omitted = false;
    bool is_solid = true;
    bool is_drawn = true;
    bool is_convex = false;
    bool is_empty = true;                    ///< Neither it nor any node under it has a mesh.
    std::optional<std::size_t> stands_for{}; ///< The node that it collides in place of.
};

std::vector<NodeRole> roles_of(const Model& model, std::vector<std::string>& notes);

} // namespace gambol::io
