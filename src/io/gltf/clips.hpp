#pragma once

#include "io/gltf/gltf_file.hpp"

namespace gambol::io::gltf {

/// For each of the file's nodes, its place in the model, if it is in the scene.
using NodePlaces = std::vector<std::optional<std::size_t>>;

void read_clips(File& file, const NodePlaces& places);

} // namespace gambol::io::gltf
