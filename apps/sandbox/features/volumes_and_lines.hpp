#pragma once

#include "sandbox/session/feature.hpp"
#include "sandbox/session/session.hpp"

namespace gambol::app {

/// Draws the level's volumes and lines, and tints the view under water.
std::unique_ptr<Feature> make_volumes_and_lines(const Session& session);

} // namespace gambol::app
