#pragma once

#include "io/profile/profile_sources.hpp"

#include <gambol/io/scenario.hpp>

namespace gambol::io {

/// Some seconds of a game.
struct Stretch {
    Resume start;
    std::vector<Input> inputs{}; ///< For each tick.
    std::vector<State> states{}; ///< After each.
    double tick_rate = 60;
    std::vector<Action> actions{}; ///< Their times count from `start`.
};

/// A scenario, to be saved at `path`, that plays `stretch` in the level of `origin` and expects its last state.
/// It holds the values of `profile`, which came from `sources`, so of that profile's files it needs only the body
/// and the character.
std::string scenario_text(const std::filesystem::path& path, const Origin& origin, const ProfileSources& sources,
                          const Profile& profile, const Stretch& stretch);

/// The text of a profile file with these values that can be read from any folder.
std::string standalone_text(const ProfileSources& sources, const Profile& profile, const Profile& base);

} // namespace gambol::io
