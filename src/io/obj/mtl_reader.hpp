#pragma once

#include "io/model/readers.hpp"

namespace gambol::io {

/// Colours the model's materials from the files that an `mtllib` statement names. It leaves a note, and never throws.
void read_mtl(ModelJob& job, const std::string& names);

} // namespace gambol::io
