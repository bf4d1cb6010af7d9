#pragma once

#include "sandbox/features/puppet.hpp"
#include "sandbox/session/session.hpp"

namespace gambol::app {

/// The other players, the server's ghost of this one, and the corrections. The session must be online.
std::unique_ptr<Feature> make_online_view(const Session& session, Renderer& renderer, Wardrobe& wardrobe);

} // namespace gambol::app
