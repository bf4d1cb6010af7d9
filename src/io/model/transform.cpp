#include "io/model/transform.hpp"

namespace gambol::io {

glm::dmat4 Trs::matrix() const {
    const glm::dmat3 axes = glm::mat3_cast(rotation);
    return {glm::dvec4(axes[0] * scale.x, 0), glm::dvec4(axes[1] * scale.y, 0), glm::dvec4(axes[2] * scale.z, 0),
            glm::dvec4(position, 1)};
}

Trs decomposed(const glm::dmat4& matrix) {
    const glm::dmat3 axes(matrix);
    const double sign = glm::determinant(axes) < 0 ? -1 : 1;
    const DVec3 x = direction_or(axes[0] * sign, DVec3(1, 0, 0));
    const DVec3 y = direction_or(flatten(axes[1] * sign, x), DVec3(0, 1, 0));
    return {DVec3(matrix[3]), glm::normalize(glm::quat_cast(glm::dmat3(x, y, glm::cross(x, y)))),
            DVec3(glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2])) * sign};
}

} // namespace gambol::io
