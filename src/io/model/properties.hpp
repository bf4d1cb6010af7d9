#pragma once

#include "io/model/model.hpp"

#include <functional>

namespace gambol::io {

/// The keys that make a node a body of its own.
inline constexpr std::array<std::string_view, 9> own_body_keys{"color", "velocity",         "spin",    "swing", "path",
                                                               "mass",  "surface_velocity", "one_way", "launch"};

/// Gives `node` a custom property, if its key is one of a level's; only then is `value` called. Text stands for the
/// TOML value that it spells, since a modelling tool has no tables. What seems meant for us but is not taken goes in
/// `notes`.
void add_property(ModelNode& node, std::string_view key, const std::function<Node()>& value,
                  std::vector<std::string>& notes);

/// Those of a node as a table, whose messages name the node.
Node properties_of(const ModelNode& node);

} // namespace gambol::io
