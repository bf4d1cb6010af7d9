#pragma once

#include "motor/cache/cache_data.hpp"

#include <gambol/model/state.hpp>
#include <gambol/motor/medium.hpp>

namespace gambol::detail {

/// Tells what one character is in during one tick.
struct VolumeSense {
    const World& world;
    CacheData& cache;
    float dt;
    float scale;

    /// Where it is now. `frame_velocity` is what its velocity, and so the answer's, are relative to.
    void feel(const State& state, const Vec3& frame_velocity, Medium& medium) const;

    /// The same, after its feet have come from `from`. It also sends the events, and renews `State::volumes`.
    void cross(const DVec3& from, State& state, const Vec3& frame_velocity, Medium& medium, Output& output) const;
};

} // namespace gambol::detail
