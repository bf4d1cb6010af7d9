#pragma once

#include "io/source.hpp"

#include <gambol/io/level.hpp>

namespace gambol::io {

/// Whether its name ends as a model's does.
bool is_model(const Source& source);

/// Throws unless it is a model of a kind that can be read.
void check_model(const Source& source);

/// The triangles of a model's default scene, in metres, each where its nodes and then `scale` put it.
Mesh read_model(const Source& source, const DVec3& scale);

} // namespace gambol::io
