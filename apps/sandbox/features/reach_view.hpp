#pragma once

#include "sandbox/session/session.hpp"

namespace gambol::app {

/// On the action `reach_view`, maps what can be reached from where the player is, and shows it as it grows.
std::unique_ptr<Feature> make_reach_view(const Session& session);

} // namespace gambol::app
