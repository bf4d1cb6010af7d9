#pragma once

#include "sandbox/features/puppet.hpp"
#include "sandbox/session/session.hpp"

namespace gambol::app {

/// Draws the level's patrols.
std::unique_ptr<Feature> make_patrol_figures(const Session& session, Renderer& renderer, Wardrobe& wardrobe);

} // namespace gambol::app
