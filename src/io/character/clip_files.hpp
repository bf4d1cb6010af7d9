#pragma once

#include "io/character/skinned_model.hpp"

// Clips that are in other files than their character.
namespace gambol::io {

/// The models and clip files in a folder, in order of name.
std::vector<Source> clip_files_in(const Source& folder);

/// The files beside a model that may be clips for it.
std::vector<Source> clip_files_beside(const Source& model);

/// Whether a file that `clip_files_beside` gave holds clips, rather than another character.
bool holds_clips(const Source& source, const Rig& rig);

/// The clips of `rig`, which was read from `source`, made to fit `character`.
std::vector<animation::Clip> clips_for(const animation::Character& character, Rig& rig, const Source& source);

} // namespace gambol::io
