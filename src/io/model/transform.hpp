#pragma once

#include <gambol/math/vector.hpp>

#include <glm/gtc/quaternion.hpp>
#include <glm/mat4x4.hpp>

namespace gambol::io {

/// Scales, then turns, then moves.
struct Trs {
    DVec3 position{0};
    DQuat rotation = DQuat::wxyz(1, 0, 0, 0);
    DVec3 scale{1};

    [[nodiscard]] glm::dmat4 matrix() const;
};

/// Shear is lost. A mirror makes every scale negative.
Trs decomposed(const glm::dmat4& matrix);

inline DVec3 transformed(const glm::dmat4& matrix, const DVec3& point) {
    return {matrix * glm::dvec4(point, 1)};
}

} // namespace gambol::io
