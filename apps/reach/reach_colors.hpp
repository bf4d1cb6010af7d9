#pragma once

#include "reach/reach_map.hpp"

#include <algorithm>

namespace gambol::app {

/// The moves that a map's areas take, each with an sRGB colour. Those with the most spots come first.
inline std::vector<std::pair<std::string_view, Vec3>> reach_colors(const ReachMap& map) {
    // No red, which is for findings.
    constexpr std::array palette{Vec3(0.93F, 0.92F, 0.88F), Vec3(0.25F, 0.5F, 0.9F),  Vec3(0.97F, 0.7F, 0.15F),
                                 Vec3(0.6F, 0.35F, 0.8F),   Vec3(0.1F, 0.75F, 0.8F),  Vec3(0.95F, 0.55F, 0.75F),
                                 Vec3(0.55F, 0.38F, 0.2F),  Vec3(0.1F, 0.42F, 0.25F), Vec3(0.85F, 0.88F, 0.2F),
                                 Vec3(0.15F, 0.18F, 0.5F),  Vec3(0.5F, 0.8F, 0.4F),   Vec3(0.7F, 0.8F, 1.0F)};
    std::vector<std::pair<std::string_view, std::size_t>> counts{{"walk", SIZE_MAX / 2}};
    for (const ReachMap::Spot& spot : map.spots) {
        const std::string_view takes = map.areas[spot.area].takes;
        const auto known = std::ranges::find(counts, takes, [](const auto& count) { return count.first; });
        ++(known != counts.end() ? *known : counts.emplace_back(takes, 0)).second;
    }
    std::ranges::stable_sort(counts, std::greater(), [](const auto& count) { return count.second; });
    std::vector<std::pair<std::string_view, Vec3>> colors;
    colors.reserve(counts.size());
    for (const auto& [takes, count] : counts) {
        colors.emplace_back(takes, palette[colors.size() % palette.size()]);
    }
    return colors;
}

inline Vec3 color_for(std::span<const std::pair<std::string_view, Vec3>> colors, std::string_view takes) {
    return std::ranges::find(colors, takes, [](const auto& color) { return color.first; })->second;
}

} // namespace gambol::app
