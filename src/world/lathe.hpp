#pragma once

#include <gambol/math/fixed_list.hpp>
#include <gambol/math/portable.hpp>
#include <gambol/world/world.hpp>

#include <algorithm>
#include <numbers>

namespace gambol::detail {

/// Round sides become flat ones that are within this (m) of the true surface, up to a radius of 13 m.
inline constexpr double curve_tolerance = 0.001;

/// A circle about the Y axis.
struct Rim {
    float y;
    float radius;
};

/// Adds the convex solid through `rims`, which go from one end of the axis to the other. `place` takes each corner
/// into the body's space, and scales radii by `scale`.
template <std::size_t Count, class Place>
void add_lathe(const std::array<Rim, Count>& rims, float scale, const Place& place, auto& gatherer) {
    constexpr int most_sides = 256;
    const double widest = std::ranges::max(rims, {}, &Rim::radius).radius * scale;
    const double needed = std::numbers::pi * std::sqrt(std::max(widest, 0.0) / (2 * curve_tolerance));
    const int sides = static_cast<int>(std::clamp(std::ceil(needed), 8.0, static_cast<double>(most_sides)));
    const auto corners_at = [&](int side) {
        const double degrees = 360.0 * (side % sides) / sides;
        const Vec2 outward(portable::cos(degrees), portable::sin(degrees));
        std::array<Vec3, Count> corners{};
        std::ranges::transform(rims, corners.begin(), [&](const Rim& rim) {
            return place(Vec3(rim.radius * outward.x, rim.y, rim.radius * outward.y));
        });
        return corners;
    };
    const Vec3 first_end = place(Vec3(0, rims.front().y, 0));
    const Vec3 last_end = place(Vec3(0, rims.back().y, 0));
    FixedList<Triangle, 2 * Count * most_sides> faces;
    std::array<Vec3, Count> here = corners_at(0);
    for (int side = 1; side <= sides; ++side) {
        const std::array<Vec3, Count> next = corners_at(side);
        for (std::size_t rim = 0; rim < Count; ++rim) {
            if (rims[rim].radius > 0) {
                const bool last = rim + 1 == Count;
                faces.push_back(rim == 0 ? Triangle{first_end, here[0], next[0]}
                                         : Triangle{here[rim], next[rim - 1], next[rim]});
                faces.push_back(last ? Triangle{last_end, here[rim], next[rim]}
                                     : Triangle{here[rim], next[rim], here[rim + 1]});
            }
        }
        here = next;
    }
    gatherer.add_hull(faces);
}

} // namespace gambol::detail
