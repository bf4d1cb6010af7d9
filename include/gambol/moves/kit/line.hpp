#pragma once

#include <gambol/moves/move_context.hpp>

// Finding and following a `Polyline`.

namespace gambol::kit {

/// A point of a line, where that is at the end of the tick.
struct LinePoint {
    BodyId line = no_body;
    float along = 0;   ///< Metres from its first point.
    Vec3 offset{0};    ///< From the feet.
    Vec3 direction{0}; ///< Unit, toward its last point.
    Vec3 velocity{0};
    float back = 0; ///< With `on`: metres for which it stays straight, either way.
    float on = 0;
    bool is_first = false; ///< With `is_last`: whether the line ends there.
    bool is_last = false;
};

/// The nearest line that comes within `reach` of a point of the body during this tick, at its present velocity.
std::optional<LinePoint> find_line(const MoveContext& context, const Vec3& offset, float reach);

/// The point of one line that is `along` it, if that is within `reach` of `near`, an offset from the feet. At a bend it
/// is on the segment toward `way`, 1 or -1.
std::optional<LinePoint> point_of_line(const MoveContext& context, BodyId line, float along, float way,
                                       const Vec3& near, float reach);

} // namespace gambol::kit
