#pragma once

#include "io/gltf/materials.hpp"

namespace gambol::io::gltf {

/// As its accessors declare, so that nothing is decoded to find it.
std::size_t triangles_in(const File& file, const Json& mesh);

/// Its triangles, in the shape that the `weights` of its morph targets give. Points and lines are left out.
ModelMesh read_mesh(File& file, Materials& materials, const Json& mesh, const Json& weights);

} // namespace gambol::io::gltf
