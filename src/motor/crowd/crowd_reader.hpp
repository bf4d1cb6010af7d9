#pragma once

#include <gambol/math/fixed_list.hpp>
#include <gambol/motor/crowd.hpp>
#include <gambol/world/world.hpp>

namespace gambol::detail {

/// Another character, as seen from one that is near it.
struct Neighbour {
    double gap; ///< Between the two bodies; negative where they overlap.
    BodyId id;
    DVec3 away;         ///< Unit and level, from the neighbour.
    double radii;       ///< The sum of both.
    std::size_t member; ///< Its place in the crowd.
};

/// The line through a character's body.
struct Spine {
    DVec3 center;
    Vec3 half_axis;
};

inline Spine spine_of(const State& state) {
    return {state.position + DVec3(state.up * (state.height / 2)), state.up * (state.height / 2 - state.radius)};
}

class CrowdReader {
public:
    /// The nearest characters whose bodies are within `reach` of this one's, nearest first. `spine` is where
    /// it was when the crowd was built.
    static void find(const Crowd& crowd, const State& state, const Spine& spine, double reach,
                     FixedList<Neighbour, 8>& neighbours);

private:
    /// Visits, once each, the members whose centres are in `bounds`.
    template <class Visit> static void each_within(const Crowd& crowd, const Bounds& bounds, Visit visit);
};

} // namespace gambol::detail
