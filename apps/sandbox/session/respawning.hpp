#pragma once

#include <gambol/io/level.hpp>
#include <gambol/model/state.hpp>
#include <gambol/world/world.hpp>

#include <optional>

namespace gambol::app {

/// The checkpoint that a character at `position` has now, if it had `last`.
std::optional<std::size_t> claimed_checkpoint(const Level& level, const DVec3& position,
                                              std::optional<std::size_t> last);

/// Whether it is far below `extent`, which holds the level.
bool has_fallen_out(const Level& level, const Bounds& extent, const State& state);

} // namespace gambol::app
