#pragma once

#include <array>
#include <cstddef>
#include <initializer_list>
#include <span>

namespace gambol {

/// A smooth function through a few points. It never overshoots between two of them, and is level beyond
/// the first and the last.
class Curve {
public:
    struct Point {
        float x = 0;
        float y = 0;
        friend constexpr bool operator==(const Point&, const Point&) = default;
    };

    static constexpr std::size_t max_points = 16;

    constexpr Curve() = default;
    constexpr Curve(std::initializer_list<Point> points) : Curve(std::span(points.begin(), points.size())) {}

    /// Takes 1 to `max_points` finite points in order of rising x. Anything else is not `valid`.
    constexpr explicit Curve(std::span<const Point> points) : count_(points.size() <= max_points ? points.size() : 0) {
        for (std::size_t i = 0; i < count_; ++i) {
            points_[i] = points[i];
        }
    }

    [[nodiscard]] bool valid() const;
    [[nodiscard]] constexpr std::span<const Point> points() const { return {points_.data(), count_}; }
    [[nodiscard]] float operator()(float x) const;

    friend constexpr bool operator==(const Curve&, const Curve&) = default;

private:
    std::array<Point, max_points> points_{};
    std::size_t count_ = 0;
};

} // namespace gambol
