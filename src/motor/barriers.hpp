#pragma once

#include "motor/plane_solver.hpp"
#include "motor/touch.hpp"

namespace gambol::detail {

/// The surfaces that limit a motion.
class Barriers {
public:
    /// `least_speed` is the speed along `normal` that the surface forces on the body.
    void add(const DVec3& normal, double gap, double least_speed = 0);
    void add(const Touches& touches);

    /// The part of `path` that does not lead into any of them, and that `also` allows.
    [[nodiscard]] DVec3 clip_path(const DVec3& path, const std::optional<Plane>& also = std::nullopt) const;
    [[nodiscard]] DVec3 clip_velocity(const DVec3& velocity, const std::optional<Plane>& also = std::nullopt) const;
    /// The small step that takes the body back out of the slop, or zero if there is none.
    [[nodiscard]] DVec3 correction() const;

private:
    struct Barrier {
        DVec3 normal;
        double gap;
        double least_speed;
    };

    template <class Least>
    [[nodiscard]] std::optional<DVec3> solve(const DVec3& target, const std::optional<Plane>& also, Least least) const;

    FixedList<Barrier, 20> barriers_;
};

} // namespace gambol::detail
