#pragma once

#include <gambol/moves/kit/ledge.hpp>

// Getting up on to a ledge, as the last part of a hang, a ladder or a swim.

namespace gambol::parameters {

inline constexpr Number pull_up_time{
    "pull_up.time", 0.5F, "s", {0.05F, 5}, "How long it takes to rise on to a ledge from arm's length."};
inline constexpr Number pull_up_speed{"pull_up.speed", 3, "m/s", {0.5F, 100}, "How fast it then goes over the edge."};

} // namespace gambol::parameters

namespace gambol::kit {

/// Seconds for which it may go on pulling up; 0 if it is not. A move that pulls up lists this and both parameters.
inline constexpr Variable<float> pulling_up{"pulling_up"};

/// The ledge ahead that is in the arms' reach, if the body can get up on to it.
std::optional<Ledge> find_way_up(const MoveContext& context, const Vec3& heading);

/// Takes hold of the ledge, and sends `events::mantle`.
void start_pull_up(MoveContext& context, const Ledge& ledge);

/// For `update`. If a pull is under way, it makes this tick's part and returns true. It ends the move on top.
bool pull_up(MoveContext& context);

/// For `appearance`.
inline Appearance pulling_up_or(const MoveView& view, PoseKind pose) {
    return {view.recall(pulling_up) > 0 ? PoseKind::mantle : pose};
}

} // namespace gambol::kit
