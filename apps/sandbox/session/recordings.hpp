#pragma once

#include "io/profile/profile_sources.hpp"
#include "sandbox/play.hpp"
#include "sandbox/session/session.hpp"

// Each saves in the working folder under a new name, and returns what to tell the player, or throws a `FileError`.
namespace gambol::app {

/// All since the level last started.
std::string save_replay(const Session& session, const WriteFile& write_file);

/// The history's stretch, as a scenario. It is played once from the file, to see that it comes out the same.
std::string save_stretch(Session& session, const io::Origin& level, const io::ProfileSources& sources);

} // namespace gambol::app
