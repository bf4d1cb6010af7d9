#pragma once

#include "sandbox/session/session.hpp"

namespace gambol::app {

/// The rope, the mark on the hook that a press would take, and the crosshair.
std::unique_ptr<Feature> make_grapple_gear(const Session& session);

} // namespace gambol::app
