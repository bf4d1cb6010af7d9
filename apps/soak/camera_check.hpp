#pragma once

#include "stage/fault.hpp"
#include "stage/playback.hpp"

namespace gambol::app {

/// Judges whether the camera moved faster in a tick than its profile's easing can move it.
std::optional<Fault> check_camera_jump(const Scenario& scenario, const Frame& before, const Frame& now);

} // namespace gambol::app
