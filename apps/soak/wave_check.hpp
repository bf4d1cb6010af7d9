#pragma once

#include "stage/fault.hpp"
#include "stage/stage.hpp"

#include <gambol/motor/probe.hpp>

namespace gambol::app {

/// Judges a tick against the height function of each body whose waves carry, with no triangles of the motor's.
/// `body` is the character's shape after the tick.
std::optional<Fault> check_waves(const WaveSurface& surface, double tick_rate, const State& before, const State& now,
                                 const Capsule& body);

} // namespace gambol::app
