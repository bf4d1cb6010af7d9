#pragma once

#include <gambol/world/world.hpp>

namespace gambol::detail {

inline bool encloses(const Bounds& outer, const Bounds& inner) {
    return outer.min.x <= inner.min.x && outer.min.y <= inner.min.y && outer.min.z <= inner.min.z &&
           outer.max.x >= inner.max.x && outer.max.y >= inner.max.y && outer.max.z >= inner.max.z;
}

inline bool overlap(const Bounds& a, const Bounds& b) {
    // Without branches, which the CPU could not predict.
    const DVec3 apart = glm::max(a.min - b.max, b.min - a.max);
    return glm::max(glm::max(apart.x, apart.y), apart.z) <= 0;
}

inline Bounds padded(const Bounds& bounds, double margin) {
    return {bounds.min - margin, bounds.max + margin};
}

inline Bounds shifted(const Bounds& bounds, const DVec3& offset) {
    return {bounds.min + offset, bounds.max + offset};
}

/// All that `bounds` covers on its way along `path`.
inline Bounds swept(const Bounds& bounds, const DVec3& path) {
    return {glm::min(bounds.min, bounds.min + path), glm::max(bounds.max, bounds.max + path)};
}

} // namespace gambol::detail
