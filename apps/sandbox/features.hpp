#pragma once

#include "sandbox/devices.hpp"
#include "sandbox/render/renderer.hpp"
#include "sandbox/session.hpp"

namespace gambol::app {

/// The features that need no more than this. The arguments must outlive them.
std::vector<std::unique_ptr<Feature>> make_features(const Session& session, Renderer& renderer, Devices& devices);

} // namespace gambol::app
