#pragma once

#include "sandbox/ui/panel.hpp"

#include <gambol/character/profile.hpp>

#include <bit>

namespace gambol::app {

/// The same in the graph, on the timeline and along the trail.
inline ImVec4 move_color(const Profile& profile, NameId move) {
    // Steps of the golden angle keep any few hues apart.
    constexpr float hue_step = 0.381966F;
    Name name;
    name.id = move;
    const auto bit = static_cast<float>(std::countr_zero(profile.mask(name)));
    const float hue = std::fmod(0.72F + hue_step * bit, 1.0F);
    // A strong blue is too dark to read on the panels.
    const float saturation = std::min(0.4F + std::abs(hue - 2.0F / 3), 0.6F);
    return ImColor::HSV(hue, move == moves::idle ? 0.12F : saturation, 1);
}

/// Of a path as it was played, beside one that was simulated again.
inline constexpr ImVec4 old_path_color{1, 1, 1, 1};

} // namespace gambol::app
