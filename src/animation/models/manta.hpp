#pragma once

#include <gambol/animation/character.hpp>

namespace gambol::animation {

/// Gives the manta its clips and its table. It must have its chains.
void add_manta_clips(Character& manta);

} // namespace gambol::animation
