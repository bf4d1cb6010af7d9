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

namespace detail {

class Surroundings;

/// Probes that share one gather, for as long as the world does not change. They pass through one-way bodies. Nothing
/// else may use `cache` meanwhile.
class StillWorld {
public:
    /// The next one with this cache gathers at once all that this one asks about, relative to `origin`, which goes at
    /// `velocity`.

    StillWorld(const World& world, const Query& query, const DVec3& origin, const Vec3& velocity, Cache& cache);

    /// It passes through the shapes with any of the `Surface::flags` in `passes`.
    [[nodiscard]] std::optional<Hit> sweep(const Capsule& shape, const Vec3& path, std::uint32_t passes = 0) const;
    [[nodiscard]] bool overlaps(const Capsule& shape) const;

private:
    Surroundings* around_;
    DVec3 origin_;
};

} // namespace detail

} // namespace gambol
