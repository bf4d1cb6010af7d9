#pragma once

#include <gambol/character/step.hpp>

namespace gambol::detail {

struct Avoidance {
    Vec3 wish{0};
    bool queues = false; ///< It is up against others who are on their way too, so waiting is no sign of a dead end.
};

/// Turns `wish` aside from the characters that it would meet within `distance`. Those who meet head-on both keep right.
Avoidance avoid(const Profile& profile, const Crowd& crowd, const State& state, const Vec3& wish, float distance);

} // namespace gambol::detail
