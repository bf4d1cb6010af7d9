#pragma once

#include <gambol/math/fixed_list.hpp>
#include <gambol/motor/probe.hpp>

#include <algorithm>

namespace gambol {

/// What a body is in.
struct Medium {
    struct Presence {
        BodyId id = no_body;
        VolumeTraits traits{};
    };

    FixedList<Presence, 32> volumes{}; ///< All that any part of it is in.
    float depth = 0;                   ///< Metres of water over its lowest point, up to three times its height.
    Vec3 current{0};                   ///< The velocity of that water.
    Vec3 basin{0};                     ///< The part of `current` that is its volume's own, as for a pool on a ship.
    Vec3 wind{0};                      ///< m/s at which the wind blows past it, along the wind's own way.

    /// Whether it is in a volume of this `VolumeTraits::name`.
    [[nodiscard]] bool has(const Name& name) const {
        return std::ranges::any_of(volumes, [&](const Presence& one) { return name == one.traits.name; });
    }
};

/// What `shape` is in, at rest. `up` is a unit vector.
Medium medium_at(const World& world, const Query& query, const Capsule& shape, const Vec3& up, Cache& cache);

} // namespace gambol
