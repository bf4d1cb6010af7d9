#pragma once

#include "io/files/source.hpp"

#include <assimp/Importer.hpp>

namespace gambol::io {

/// Reads a model with Assimp's post-processing `steps`, or throws. The importer owns the scene.
const aiScene& import_scene(Assimp::Importer& importer, const Source& model, unsigned steps);

} // namespace gambol::io
