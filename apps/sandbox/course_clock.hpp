#pragma once

#include "sandbox/session.hpp"

namespace gambol::app {

/// The gates of the level's courses, the time of the present run, and each profile's best.
std::unique_ptr<Feature> make_course_clock(const Session& session);

} // namespace gambol::app
