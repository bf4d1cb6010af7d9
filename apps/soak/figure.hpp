#pragma once

#include "stage/survey.hpp"

// The character's body, as the referee sees it.
namespace gambol::app {

DVec3 center_of(const Profile& profile, const State& state);

/// The capsule; of a hull, the ball at its centre.
Capsule core_of(const Profile& profile, const State& state);

/// Beyond the give of its hull, for a body that has one.
Overlap overlap_of(Stage& stage, const Profile& profile, const State& state,
                   const std::function<bool(BodyId)>& ignored = {});

} // namespace gambol::app
