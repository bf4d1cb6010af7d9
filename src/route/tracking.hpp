#pragma once

#include <gambol/route/route.hpp>

// Plays a route from a state that is not quite on it.
namespace gambol::detail {

/// A game may hand in any route: none, one that was not found, or one whose path and inputs do not match.
inline bool can_follow(const Route* route) {
    return route != nullptr && route->found && route->path.size() == route->inputs.size() + 1;
}

/// The stick that leads along `wish`, for this look.
Vec2 stick_for(const State& state, const Look& look, const Vec3& wish);
/// In `State::frame`.
float yaw_in_frame(const State& state, const Vec3& direction);
/// In whole steps that the wire and files keep, so that a route plays the same from either.
Input rounded(Input input);

/// The input for a character that has come as far as `route.path[place]`, which it moves on. On the route, that is the
/// route's own. `place` must be below the number of inputs.
Input track(const Route& route, const State& state, std::size_t& place);

} // namespace gambol::detail
