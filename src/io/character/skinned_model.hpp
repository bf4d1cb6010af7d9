#pragma once

#include "io/files/source.hpp"

#include <gambol/animation/character.hpp>

namespace gambol::io {

/// A model's skeleton, skin and clips, in the file's own axes and units. What it leaves out goes in `notes`.
animation::Character read_skinned_model(const Source& source, std::vector<std::string>& notes);

/// The clips of another model, for the joints of `skeleton` that have the same names.
std::vector<animation::Clip> read_model_clips(const Source& source, const animation::Skeleton& skeleton);

} // namespace gambol::io
