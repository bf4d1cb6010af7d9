#pragma once

#include "io/model/model.hpp"
#include "io/toml/packed_document.hpp"

// A model as a replay stores it: what `Detail::shapes` gives.
namespace gambol::io {

std::string pack_model(const Model& model);
Model unpack_model(std::string_view bytes, const Source& source);

} // namespace gambol::io
