#pragma once

#include "stage/playback.hpp"

namespace gambol::app {

/// The metres that the camera moved in one tick, beyond what the character's travel and the view's turning explain.
/// A teleport is a cut, and counts as 0.
double camera_jump(const Profile& profile, const Frame& before, const Frame& now);

} // namespace gambol::app
