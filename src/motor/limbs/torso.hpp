#pragma once

#include "motor/geometry/hull.hpp"
#include "motor/limbs/anatomy.hpp"
#include "motor/tolerances.hpp"

#include <gambol/math/fixed_list.hpp>

namespace gambol::detail {

/// All that shapes the torso, apart from its stance.
struct Posture {
    Quat frame = no_rotation;
    float facing = 0;
    Quat attitude = no_rotation;
    std::uint16_t change_left = 0;

    friend bool operator==(const Posture&, const Posture&) = default;
};

inline Posture posture_of(const State& state) {
    return {state.frame, state.facing, state.attitude, state.memory.limbs.change_left};
}

Posture mix(const Posture& from, const Posture& to, float amount);

/// How much of the new stance shows when this share of the change is left. It starts and ends gently.
inline double shown_share(double left) {
    const double done = left > 0 ? 1 - left : 1;
    return done * done * (3 - 2 * done);
}

/// The hull at its size and in its posture, about its own middle.
struct Torso {
    FixedList<DVec3, 2 * Hull::max_points> points;
    Bounds extent; ///< Of `points`.
    double rounding = 0;
    double above = 0;     ///< From the middle to the top.
    double below = 0;     ///< From the middle to the bottom.
    double rest = 0;      ///< The height at which the legs hold the middle.
    double clearance = 0; ///< How far the legs can sink.
    double girth = 0;     ///< The least distance from the middle to a side.

    /// Takes the shape of `to`, or with some of the change left, one on the way there from `from`, along `paths`.
    void shape(const Anatomy::Form& from, const Anatomy::Form& to, const Posture& posture, double scale,
               std::span<const Anatomy::Path> paths = {});
    /// The same, for the stance of `state`, which must be one of the anatomy's.
    void shape(const Anatomy& anatomy, const State& state, const Posture& posture, double scale);

    /// The part that never enters anything: the hull less `give`.
    [[nodiscard]] RoundedHull core(const DVec3& center, double give, const Tolerances& tolerance) const;
};

} // namespace gambol::detail
