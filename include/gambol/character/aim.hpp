#pragma once

#include <gambol/character/profile.hpp>
#include <gambol/world/world.hpp>

namespace gambol {

/// The hook point that a press of `grapple` would pull to, looking along `State::look`.
std::optional<Hook> aimed_hook(const Profile& profile, const World& world, const State& state);

/// Where the swinging grapple would attach.
std::optional<Hit> aimed_anchor(const Profile& profile, const World& world, const State& state);

} // namespace gambol
