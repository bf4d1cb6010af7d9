#pragma once

#include <gambol/model/state.hpp>
#include <gambol/model/tuning.hpp>
#include <gambol/world/world.hpp>

namespace gambol::parameters {

inline constexpr Number hook_range{"hook_pull.range", 30, "m", {0, 1000}, "The farthest hook point that it can take."};
inline constexpr Number hook_angle{
    "hook_pull.angle", 25, "degrees", {0, 180}, "How far from the middle of the view a hook point may be."};

} // namespace gambol::parameters

namespace gambol::detail {

/// The hook nearest to the middle of the view, of those in range with a clear line to them.
std::optional<Hook> choose_hook(const Tuning& tuning, const World& world, const State& state);

/// Where the hook with this id is now, if it is within `reach` of `near`.
std::optional<DVec3> locate_hook(const World& world, const State& state, BodyId id, const DVec3& near, double reach);

} // namespace gambol::detail
