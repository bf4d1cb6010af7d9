#pragma once

#include "motor/contact/mover.hpp"
#include "motor/crowd/crowd_reader.hpp"

#include <gambol/model/tuning.hpp>

#include <algorithm>

namespace gambol::detail {

using Neighbours = FixedList<Neighbour, 8>;

/// Adds the characters that a body at `spine` may meet along `path`.
inline void find_neighbours(const Crowd& crowd, const State& state, const Spine& spine, const DVec3& path,
                            Neighbours& neighbours) {
    // Twice the travel, since each of two characters may take half of the room between them.
    constexpr double longest_reach = 8;
    CrowdReader::find(crowd, state, spine, std::min(2 * glm::length(path), longest_reach), neighbours);
}

/// `path`, kept out of the neighbours and pushed away from those that overlap. It limits the velocity too, and makes
/// `fences` the mover's.
DVec3 make_way(Mover& mover, const Tuning& tuning, const Neighbours& neighbours, const DVec3& path, Planes& fences);

} // namespace gambol::detail
