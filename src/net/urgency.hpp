#pragma once

#include <gambol/model/state.hpp>

#include <algorithm>

namespace gambol::net::detail {

/// How due something is that was last sent `stale` ticks ago, `distance` metres from `viewer`. The farthest is sent a
/// third as often as the nearest, so none starves.
inline double urgency(Tick stale, double distance, const State& viewer) {
    constexpr double half_way = 25; // In heights of the viewer.
    const double reach = half_way * std::max(viewer.height, 1e-3F);
    const double farness = distance < 1e30 ? distance / (distance + reach) : 1;
    return static_cast<double>(stale) / (1 + 2 * farness);
}

} // namespace gambol::net::detail
