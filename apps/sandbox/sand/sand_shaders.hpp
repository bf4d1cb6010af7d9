#pragma once

#include <string_view>

/// Places are X and Z in a field's own space, relative to the player, which is the anchor.
namespace gambol::app::shaders {

/// The heights of the ground, the waves and the rings, for both stages that follow it.
extern const std::string_view sand_surface;
extern const std::string_view sand_vertex;
/// Also follows `atmosphere` and `lighting`.
extern const std::string_view sand_fragment;

} // namespace gambol::app::shaders
