#pragma once

#include <gambol/motor/cache.hpp>
#include <gambol/world/world.hpp>

#include <optional>

namespace gambol {

/// All points within `radius` of a line in world space; a sphere if both ends are the same.
struct Capsule {
    DVec3 start{0};
    DVec3 end{0};
    float radius = 0; ///< At least 1 mm.
};

/// The first thing that `shape` touches on its way along `path`. What it already touches stops it only if
/// the path leads further in.
std::optional<Hit> sweep(const World& world, const Query& query, const Capsule& shape, const Vec3& path, Cache& cache);

/// Whether `shape` cuts a surface or lies inside a solid.
bool overlaps(const World& world, const Query& query, const Capsule& shape, Cache& cache);

} // namespace gambol
