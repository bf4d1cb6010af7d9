#pragma once

#include "sandbox/features/puppet.hpp"
#include "sandbox/session/session.hpp"

namespace gambol::app {

/// The gates of the level's courses, the time of the present run, and each profile's best, which races as a ghost.
std::unique_ptr<Feature> make_course_clock(const Session& session, Renderer& renderer, Wardrobe& wardrobe);

} // namespace gambol::app
