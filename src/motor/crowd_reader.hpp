#pragma once

#include <gambol/math/fixed_list.hpp>
#include <gambol/motor/crowd.hpp>

namespace gambol::detail {

/// Another character, as seen from one that is near it.
struct Neighbour {
    double gap; ///< Between the two bodies; negative where they overlap.
    BodyId id;
    DVec3 away;   ///< Unit and level, from the neighbour.
    double radii; ///< The sum of both.
};

class CrowdReader {
public:
    /// The nearest characters whose bodies are within `reach` of this one's, nearest first.
    static void find(const Crowd& crowd, const State& state, double reach, FixedList<Neighbour, 8>& neighbours);
};

} // namespace gambol::detail
