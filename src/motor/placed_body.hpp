#pragma once

#include <gambol/world/world.hpp>

#include <array>

namespace gambol::detail {

/// A rotation as the images of the three axes.
struct Axes {
    DVec3 x{1, 0, 0};
    DVec3 y{0, 1, 0};
    DVec3 z{0, 0, 1};

    Axes() = default;
    explicit Axes(const Quat& rotation) {
        if (rotation == no_rotation) {
            return;
        }
        const DQuat unit = glm::normalize(DQuat(rotation));
        x = unit * x;
        y = unit * y;
        z = glm::cross(x, y);
    }

    [[nodiscard]] DVec3 turn(const DVec3& v) const { return x * v.x + y * v.y + z * v.z; }
    [[nodiscard]] DVec3 unturn(const DVec3& v) const { return {glm::dot(x, v), glm::dot(y, v), glm::dot(z, v)}; }
};

inline bool encloses(const Bounds& outer, const Bounds& inner) {
    return outer.min.x <= inner.min.x && outer.min.y <= inner.min.y && outer.min.z <= inner.min.z &&
           outer.max.x >= inner.max.x && outer.max.y >= inner.max.y && outer.max.z >= inner.max.z;
}

inline Bounds padded(const Bounds& bounds, double margin) {
    return {bounds.min - margin, bounds.max + margin};
}

/// All that `bounds` covers on its way along `path`.
inline Bounds swept(const Bounds& bounds, const DVec3& path) {
    return {bounds.min + glm::min(path, DVec3(0)), bounds.max + glm::max(path, DVec3(0))};
}

/// A body, placed relative to the character.
struct PlacedBody {
    Body body;
    DVec3 position; ///< `body.position`, relative to the character.
    Axes axes;
    bool ignored = false; ///< Ordinary queries pass through it.

    [[nodiscard]] DVec3 place(const Vec3& local) const { return position + axes.turn(DVec3(local)); }
    [[nodiscard]] DVec3 localise(const DVec3& point) const { return axes.unturn(point - position); }

    /// Bounds in the body's own space that enclose `bounds`, with room to spare for rounding them to float.
    [[nodiscard]] Bounds localise(const Bounds& bounds) const {
        constexpr double float_precision = 1e-6;
        const DVec3 center = localise((bounds.min + bounds.max) * 0.5);
        const DVec3 half = (bounds.max - bounds.min) * 0.5;
        const DVec3 extent{glm::dot(glm::abs(axes.x), half), glm::dot(glm::abs(axes.y), half),
                           glm::dot(glm::abs(axes.z), half)};
        const DVec3 reach = extent + (glm::abs(center) + extent) * float_precision;
        return {center - reach, center + reach};
    }

    [[nodiscard]] bool moves() const { return body.kind != BodyKind::fixed; }
    [[nodiscard]] DVec3 velocity_at(const DVec3& point) const {
        return moves() ? DVec3(body.velocity) + glm::cross(DVec3(body.spin), point - position) : DVec3(0);
    }
};

} // namespace gambol::detail
