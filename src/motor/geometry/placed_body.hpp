#pragma once

#include "motor/geometry/axes.hpp"

namespace gambol::detail {

/// A body, placed relative to the character.
struct PlacedBody {
    Body body;
    DVec3 position{0}; ///< `body.position`, relative to the character.
    Axes axes;
    bool ignored = false; ///< Ordinary queries pass through it.

    [[nodiscard]] bool moves() const { return body.kind != BodyKind::fixed; }
    /// Of a conveyor's surface over the body, where it has this normal.
    [[nodiscard]] DVec3 belt_velocity(const DVec3& normal) const {
        return body.effects.surface_velocity == Vec3(0) || body.kind == BodyKind::dynamic
                   ? DVec3(0)
                   : flatten(axes.turn(DVec3(body.effects.surface_velocity)), normal);
    }

    [[nodiscard]] DVec3 center_of_mass() const { return position + DVec3(body.center_of_mass); }
    [[nodiscard]] DVec3 velocity_at(const DVec3& point) const {
        return DVec3(body.velocity) + glm::cross(DVec3(body.spin), point - position);
    }
};

/// Bounds in a body's own space that enclose `bounds`, with room to spare for rounding them to float.
inline Bounds localise(const Bounds& bounds, const DVec3& position, const Axes& axes) {
    constexpr double float_precision = 1e-6;
    const DVec3 center = axes.unturn((bounds.min + bounds.max) * 0.5 - position);
    const DVec3 extent = axes.unturn_extent((bounds.max - bounds.min) * 0.5);
    const DVec3 reach = extent + (magnitudes(center) + extent) * float_precision;
    return {center - reach, center + reach};
}

} // namespace gambol::detail
