#pragma once

#include <gambol/world/world.hpp>

namespace gambol::detail {

/// Quicker than `glm::abs`, which compares.
inline DVec3 magnitudes(const DVec3& v) {
    return {std::abs(v.x), std::abs(v.y), std::abs(v.z)};
}

/// A rotation as the images of the three axes.
struct Axes {
    DVec3 x{1, 0, 0};
    DVec3 y{0, 1, 0};
    DVec3 z{0, 0, 1};
    bool turned = false; ///< Most things are not, which saves work.

    Axes() = default;
    Axes(const DVec3& x_axis, const DVec3& y_axis, const DVec3& z_axis)
        : x(x_axis), y(y_axis), z(z_axis), turned(true) {}
    explicit Axes(const Quat& rotation) {
        if (rotation == no_rotation) {
            return;
        }
        turned = true;
        const DQuat unit = glm::normalize(DQuat(rotation));
        x = unit * x;
        y = unit * y;
        z = glm::cross(x, y);
    }

    [[nodiscard]] DVec3 turn(const DVec3& v) const { return turned ? x * v.x + y * v.y + z * v.z : v; }
    [[nodiscard]] DVec3 unturn(const DVec3& v) const {
        return turned ? DVec3(glm::dot(x, v), glm::dot(y, v), glm::dot(z, v)) : v;
    }
    /// The half size of the bounds of a box that is turned, or turned back.
    [[nodiscard]] DVec3 turn_extent(const DVec3& half) const {
        return turned ? magnitudes(x) * half.x + magnitudes(y) * half.y + magnitudes(z) * half.z : half;
    }
    [[nodiscard]] DVec3 unturn_extent(const DVec3& half) const {
        return turned
                   ? DVec3(glm::dot(magnitudes(x), half), glm::dot(magnitudes(y), half), glm::dot(magnitudes(z), half))
                   : half;
    }
};

} // namespace gambol::detail
