#pragma once

#include <gambol/math/vector.hpp>

#include <algorithm>

namespace gambol::detail {

inline double distance_to_segment(const DVec3& point, const DVec3& from, const DVec3& to) {
    const DVec3 line = to - from;
    const double share = line == DVec3(0) ? 0 : glm::dot(point - from, line) / glm::dot(line, line);
    return glm::distance(from + line * std::clamp(share, 0.0, 1.0), point);
}

} // namespace gambol::detail
