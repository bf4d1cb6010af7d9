#pragma once

#include "io/files/source.hpp"

#include <gambol/animation/character.hpp>

#include <map>

namespace gambol::io {

/// A model's skeleton, skin and clips, in the file's own axes and units.
struct Rig {
    animation::Character character;
    animation::Humanoid stated{}; ///< The bones that the file itself names, as a VRM does.
    /// For each clip that a Model@Clip file has named, the name that character files of the first release have for it.
    std::map<std::string, std::string> stored_names{};
    std::vector<std::string> notes{}; ///< What was left out.
};

Rig read_skinned_model(const Source& source);

/// For a file of clips, which need have no skin. Every node is a joint, and its clips keep all their keys.
Rig read_clip_model(const Source& source);

/// What the file states, or else what its names and its shape suggest.
animation::Humanoid guess_bones(const Rig& rig);

} // namespace gambol::io
