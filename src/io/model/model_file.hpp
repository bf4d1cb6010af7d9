#pragma once

#include "io/files/source.hpp"

#include <functional>
#include <gambol/io/level.hpp>

namespace gambol::io {

/// Whether its name ends as a model's does.
bool is_model(const Source& source);

/// Throws unless it is a model of a kind that can be read.
void check_model(const Source& source);

/// Gives the surface of the triangles that have the material of this name.
using MaterialSurface = std::function<Surface(std::string_view name)>;

/// The triangles of a model's default scene, in metres, each where its nodes and then `scale` put it.
Mesh read_model(const Source& source, const DVec3& scale, const MaterialSurface& surface_of);

struct ModelNode {
    std::string name;
    Vec3 position{0};
    std::vector<Vec3> vertices; ///< Of its own meshes, where it puts them.
};

/// Every node of a model's default scene, in metres.
std::vector<ModelNode> read_nodes(const Source& source);

} // namespace gambol::io
