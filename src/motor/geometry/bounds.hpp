#pragma once

#include <gambol/world/world.hpp>

#include <algorithm>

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

inline constexpr Bounds nowhere{DVec3(1e300), DVec3(-1e300)};

inline Bounds joined(const Bounds& a, const Bounds& b) {
    return {{std::min(a.min.x, b.min.x), std::min(a.min.y, b.min.y), std::min(a.min.z, b.min.z)},
            {std::max(a.max.x, b.max.x), std::max(a.max.y, b.max.y), std::max(a.max.z, b.max.z)}};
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
