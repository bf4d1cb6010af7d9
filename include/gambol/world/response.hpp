#pragma once

#include <gambol/world/body.hpp>

#include <algorithm>

// How a dynamic body answers a push at `arm` from its centre of mass.
namespace gambol {

/// The change of its spin.
inline DVec3 spin_from(const Body& body, const DVec3& arm, const DVec3& impulse) {
    const DVec3 torque = glm::cross(arm, impulse);
    const auto& columns = body.inverse_inertia;
    return DVec3(columns[0]) * torque.x + DVec3(columns[1]) * torque.y + DVec3(columns[2]) * torque.z;
}

/// The mass that it seems to have along the unit vector `direction`. Finite even against a lock.
inline double seeming_mass(const Body& body, const DVec3& arm, const DVec3& direction) {
    constexpr double least_response = 1e-12; // 1/kg
    const DVec3 from_turning = glm::cross(spin_from(body, arm, direction), arm);
    const double freedom = 1 - glm::dot(DVec3(body.locks), direction * direction);
    return 1 / std::max(body.inverse_mass * freedom + glm::dot(from_turning, direction), least_response);
}

} // namespace gambol
