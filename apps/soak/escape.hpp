#pragma once

#include "stage/playback.hpp"

namespace gambol::app {

/// Metres across the ground, or down, that count as having got away. A pit that is wider is a room.
double escape_distance(const Profile& profile);

/// Searches for input that takes the character that far, with every move of its profile. The stage is left as it was.
bool can_get_away(Playback& playback, const State& from);

} // namespace gambol::app
