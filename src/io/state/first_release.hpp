#pragma once

#include <gambol/character/profile.hpp>

#include <array>
#include <map>
#include <string>
#include <vector>

// Brings up to date a state that the first release stored, in a scenario or a replay.
namespace gambol::io::first_release {

/// The members that `State` has lost since. Each was one number: a float, or from the sixth on a byte.
inline constexpr std::array<std::string_view, 10> lost_fields{
    "memory.sprint_tap",  "memory.slide_cooldown",  "memory.glide_used",        "memory.glide_time",
    "memory.move_value",  "memory.air_dodges_used", "memory.bullet_jumps_used", "memory.jump_rising",
    "memory.side_spring", "memory.launched"};

using LostValues = std::map<std::string_view, float>;

/// Gives those of `lost_fields` that were stored to the moves that own them now. The rest of `state` is already read.
void migrate(const LostValues& lost, const Profile& profile, State& state);

/// As `io::mask_names`, with an empty name for each bit that was unused.
std::vector<std::string> mask_names(const Profile& profile);

} // namespace gambol::io::first_release
