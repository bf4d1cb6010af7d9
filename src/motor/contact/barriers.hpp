#pragma once

#include "motor/contact/touch.hpp"
#include "motor/geometry/plane_solver.hpp"
#include "motor/tolerances.hpp"

namespace gambol::detail {

/// The surfaces that limit a motion.
class Barriers {
public:
    explicit Barriers(const Tolerances& tolerance = Tolerances()) : tolerance_(tolerance) {}

    /// `least_speed` is the speed along `normal` that the surface forces on the body.
    void add(const DVec3& normal, double gap, double least_speed = 0);
    /// For a barrier that stands in for a touch, and so has another gap than the one that `stops_sweeps` is about.
    void add(const DVec3& normal, double gap, double least_speed, bool stops_sweeps);
    void add(const Touches& touches);

    /// The part of `path` that does not lead into any of them, and that `also` allows.
    [[nodiscard]] DVec3 clip_path(const DVec3& path, const std::optional<Plane>& also = std::nullopt) const;
    [[nodiscard]] DVec3 clip_velocity(const DVec3& velocity, const std::optional<Plane>& also = std::nullopt) const;
    /// The small step that takes the body back out of the slop, or zero if there is none. It keeps the body
    /// against whatever `pressing` leads into, or backing off one wall of a corner would lose touch with the other.
    [[nodiscard]] DVec3 correction(const DVec3& pressing = DVec3(0)) const;
    [[nodiscard]] bool empty() const { return barriers_.empty(); }

    /// Whether each of `others` is also one of these.
    [[nodiscard]] bool include(const Barriers& others) const;

private:
    struct Barrier {
        DVec3 normal;
        double gap;
        double least_speed;
    };

    template <class Least>
    [[nodiscard]] std::optional<DVec3> solve(const DVec3& target, const std::optional<Plane>& also, Least least) const;

    Tolerances tolerance_;
    FixedList<Barrier, 20> barriers_;
};

/// A path and a velocity that slide from one set of barriers to the next. While the earlier barriers are still there,
/// they are clipped afresh from what was first asked: clipping what is already clipped would bounce out of a corner.
class Slider {
public:
    Slider(const DVec3& first_path, const DVec3& first_velocity)
        : path(first_path), velocity(first_velocity), asked_path_(first_path), asked_velocity_(first_velocity) {}

    DVec3 path; ///< What is left to go.
    DVec3 velocity;

    /// Readies `path` and `velocity` to be clipped by `barriers`.
    void meet(const Barriers& barriers) {
        if (barriers.include(last_)) {
            path = asked_path_;
            velocity = asked_velocity_;
        } else {
            asked_path_ = path;
            asked_velocity_ = velocity;
        }
        last_ = barriers;
    }

    void advance(double fraction) {
        path *= 1 - fraction;
        asked_path_ *= 1 - fraction;
    }

private:
    DVec3 asked_path_;
    DVec3 asked_velocity_;
    Barriers last_;
};

} // namespace gambol::detail
