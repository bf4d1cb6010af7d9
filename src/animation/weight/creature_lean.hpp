#pragma once

#include "animation/poses/cue.hpp"

namespace gambol::animation {

/// How a creature that has no clip for its move is turned to show it, in model space.
Quat creature_lean(const Cue& cue);

} // namespace gambol::animation
