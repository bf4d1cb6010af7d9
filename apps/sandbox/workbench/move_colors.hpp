#pragma once

#include "sandbox/ui/panel.hpp"

#include "stage/move_hue.hpp"

#include <bit>

namespace gambol::app {

/// The same in the graph, on the timeline and along the trail.
inline ImVec4 move_color(const Profile& profile, NameId move) {
    const std::optional<float> hue = move_hue(profile, move);
    // A strong blue is too dark to read on the panels.
    return hue ? ImColor::HSV(*hue, std::min(0.4F + std::abs(*hue - 2.0F / 3), 0.6F), 1)
               : ImColor::HSV(0.72F, 0.12F, 1);
}

/// Of a path as it was played, beside one that was simulated again.
inline constexpr ImVec4 old_path_color{1, 1, 1, 1};

} // namespace gambol::app
