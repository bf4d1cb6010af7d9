#pragma once

#include "motor/geometry/geometry.hpp"
#include "motor/tolerances.hpp"

#include <gambol/math/fixed_list.hpp>
#include <gambol/math/ids.hpp>

namespace gambol::detail {

/// One place where the body meets the world.
struct Touch : Nearest {
    BodyId id;
    std::uint32_t body; ///< Its index in `Surroundings`.
    bool moving;
    Surface surface{};
};

/// Deepest first.
using Touches = FixedList<Touch, 12>;

/// Turns the touches of single pieces into those of the surfaces that they form. The result does not depend on
/// the order in which they are added.
class TouchMerger {
public:
    /// If there are too many, the shallowest are dropped. Sweeps still respect those.
    void add(const Touch& touch);
    void merge(const DVec3& up, const Tolerances& tolerance, Touches& merged) const;

private:
    FixedList<Touch, 48> sorted_;
};

} // namespace gambol::detail
