#pragma once

#include "io/files/source.hpp"

namespace Assimp { // NOLINT(readability-identifier-naming)
class Importer;
}

namespace gambol::io {

/// If `model` has an archive, makes `importer` read it and the files that it names by way of that.
void read_through_archive(Assimp::Importer& importer, const Source& model);

} // namespace gambol::io
