#include <gambol/math/curve.hpp>

#include <cmath>

namespace gambol {
namespace {

using Points = std::span<const Curve::Point>;

double slope_after(Points points, std::size_t index) {
    const Curve::Point& from = points[index];
    const Curve::Point& to = points[index + 1];
    return (static_cast<double>(to.y) - from.y) / (static_cast<double>(to.x) - from.x);
}

/// The harmonic mean of the slopes on either side is at most twice the smaller, which rules out overshoot.
double tangent_at(Points points, std::size_t index) {
    if (index == 0 || index + 1 == points.size()) {
        return slope_after(points, index == 0 ? 0 : index - 1);
    }
    const double before = slope_after(points, index - 1);
    const double after = slope_after(points, index);
    return before * after > 0 ? 2 * before * after / (before + after) : 0;
}

} // namespace

bool Curve::valid() const {
    for (std::size_t i = 0; i < count_; ++i) {
        const Point& point = points_[i];
        if (!std::isfinite(point.x) || !std::isfinite(point.y) || (i > 0 && point.x <= points_[i - 1].x)) {
            return false;
        }
    }
    return count_ > 0;
}

float Curve::operator()(float x) const {
    if (count_ == 0) {
        return 0;
    }
    std::size_t next = 0;
    while (next < count_ && points_[next].x <= x) {
        ++next;
    }
    if (next == 0 || next == count_) {
        return points_[next == 0 ? 0 : count_ - 1].y;
    }
    const Point& from = points_[next - 1];
    const Point& to = points_[next];
    const double width = static_cast<double>(to.x) - from.x;
    const double rise = static_cast<double>(to.y) - from.y;
    const double t = (static_cast<double>(x) - from.x) / width;
    const double leaving = tangent_at(points(), next - 1) * width - rise;
    const double arriving = rise - tangent_at(points(), next) * width;
    return static_cast<float>(from.y + rise * t + t * (1 - t) * (leaving * (1 - t) + arriving * t));
}

} // namespace gambol
