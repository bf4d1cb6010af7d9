#pragma once

#include <gambol/character/profile.hpp>
#include <gambol/io/level.hpp>

// Hashes of all that bears on movement. Comments, colours, signs and camera settings do not count.
namespace gambol::app {

std::uint64_t fingerprint(const Level& level, double tick_rate);
std::uint64_t fingerprint(const Profile& profile);

} // namespace gambol::app
