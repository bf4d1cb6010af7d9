#pragma once

#include <gambol/model/state.hpp>
#include <gambol/model/tuning.hpp>
#include <gambol/world/world.hpp>

namespace gambol::detail {

/// The surface under the crosshair, if the grapple's line can hold on to it.
std::optional<Hit> choose_anchor(const Tuning& tuning, const World& world, const State& state);

} // namespace gambol::detail
