#pragma once

#include <gambol/character/profile.hpp>

#include <cmath>

namespace gambol::app {

/// A move has the same hue, from 0 to 1, in every picture and panel. Standing still has none.
inline std::optional<float> move_hue(const Profile& profile, NameId move) {
    // Steps of the golden angle keep any few hues apart.
    constexpr float hue_step = 0.381966F;
    const MoveInfo* info = profile.info(move);
    if (info == nullptr || profile.has(move, Trait::standing)) {
        return std::nullopt;
    }
    return std::fmod(0.72F + hue_step * static_cast<float>(profile.mask(info->name).first()), 1.0F);
}

} // namespace gambol::app
