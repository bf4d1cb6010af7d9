#pragma once

#include "character/machine.hpp"
#include "motor/limbs/anatomy.hpp"
#include <gambol/motor/parameters.hpp>

#include <gambol/character/profile.hpp>

namespace gambol::detail {

class Stances;

/// Null if the profile's body is a capsule.
inline const Anatomy* anatomy_in_use(const Profile& profile) {
    return profile.tuning[parameters::motor] == parameters::limb_motor ? ProfileParts::anatomy(profile) : nullptr;
}

/// Gives the moves the present stance's speeds and permissions.
void apply_stance(const Profile& profile, MoveContext& context, Machine& machine);

/// Takes the first transition of the stance graph that applies. Returns whether there was one.
bool follow_stances(const Profile& profile, Stances& stances, MoveContext& context, Machine& machine);

} // namespace gambol::detail
