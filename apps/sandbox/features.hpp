#pragma once

#include "sandbox/devices.hpp"
#include "sandbox/puppet.hpp"
#include "sandbox/session.hpp"

namespace gambol::app {

/// The arguments must outlive them.
std::vector<std::unique_ptr<Feature>> make_features(const Session& session, Renderer& renderer, Devices& devices,
                                                    Wardrobe& wardrobe);

} // namespace gambol::app
