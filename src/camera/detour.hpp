#pragma once

#include "camera/clearway.hpp"

namespace gambol::detail {

/// Takes the eye round an obstacle that came unforeseen between it and its goal, where it would otherwise jump. The eye
/// stays on a line of free sweeps from the goal, which is pulled taut and wound in each frame.
class Detour {
public:
    struct Goal {
        DVec3 root{0}; ///< In the body, with a free way to `pivot`, as that has to `place`.
        DVec3 pivot{0};
        Clearway::Place place;
        bool forced = false; ///< Geometry, rather than easing, has put it there.
    };

    /// Makes the next `follow` go straight to its goal.
    void forget() { line_.clear(); }
    void shift_origin(const DVec3& offset) {
        for (DVec3& point : line_) {
            point += offset;
        }
    }

    /// Moves the eye by at most `stride`, on top of the `carry` of the ground, if there is a way to do so.
    Clearway::Place follow(const Clearway& way, const Goal& goal, const Vec3& carry, float stride);

    using Line = FixedList<DVec3, 16>;

private:
    Line line_; ///< From the body to the eye, in the last frame.
    bool astray_ = false;
};

} // namespace gambol::detail
