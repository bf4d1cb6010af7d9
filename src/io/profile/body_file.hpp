#pragma once

#include "io/files/source.hpp"

#include <gambol/character/profile.hpp>

namespace gambol::io {

/// Reads a body file, after those that it extends, and gives the profile that body.
void read_body(const Source& source, SourceChain& chain, Profile& profile);

} // namespace gambol::io
