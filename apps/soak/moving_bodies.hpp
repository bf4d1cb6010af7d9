#pragma once

#include "stage/playback.hpp"

#include <gambol/motor/probe.hpp>

namespace gambol::app {

/// How a level's kinematic and dynamic bodies moved in the last tick, from their poses alone.
class MovingBodies {
public:
    explicit MovingBodies(Playback& playback);

    /// Call between ticks.
    void remember();

    [[nodiscard]] std::span<const BodyId> all() const { return ids_; }
    [[nodiscard]] bool moves(BodyId body) const { return body < poses_.size() && described(body).moves(); }
    [[nodiscard]] bool is_loose(BodyId body) const { return moves(body) && described(body).mass > 0; }

    /// Where a point is now that was at `point`, and fixed to the body, when `share` of the tick was still to come.
    [[nodiscard]] DVec3 carried(BodyId body, const DVec3& point, double share = 1) const;
    [[nodiscard]] DVec3 velocity_at(BodyId body, const DVec3& point) const;
    /// No point of the body is faster.
    [[nodiscard]] double top_speed(BodyId body) const;
    /// Whether the balls that hold the two overlap.
    [[nodiscard]] bool may_touch(BodyId one, BodyId other) const;
    /// Whether, part-way through the tick, the body cut deeper into a capsule than can be explained by the capsule's
    /// having left the straight line between its two places.
    [[nodiscard]] bool swept_through(BodyId body, const Capsule& before, const Capsule& now) const;

private:
    [[nodiscard]] const LevelBody& described(BodyId body) const { return playback_.scenario().level.bodies[body]; }
    /// Its length is in radians.
    [[nodiscard]] DVec3 turn_of(BodyId body) const;

    Playback& playback_;
    std::vector<BodyId> ids_;
    std::vector<BodyPose> poses_; ///< By id, before the tick.
    std::vector<double> reaches_; ///< By id: from the body's origin to its farthest point.
};

} // namespace gambol::app
