#pragma once

#include "io/toml/document.hpp"

#include <gambol/animation/character.hpp>

namespace gambol::io {

/// Reads a character file's chains, each in place of any that has its name, and its spring settings.
void read_chains(const Node& root, animation::Character& character);
std::string chains_text(const animation::Character& character);

} // namespace gambol::io
