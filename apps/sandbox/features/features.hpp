#pragma once

#include "sandbox/features/puppet.hpp"
#include "sandbox/platform/devices.hpp"
#include "sandbox/session/session.hpp"

namespace gambol::app {

class PlayerFigure;

/// The arguments must outlive them.
std::vector<std::unique_ptr<Feature>> make_features(const Session& session, const PlayerFigure& figure,
                                                    Renderer& renderer, Devices& devices, Wardrobe& wardrobe);

} // namespace gambol::app
