#pragma once

#include "soak/moving_bodies.hpp"
#include "stage/fault.hpp"

#include <map>

namespace gambol::app {

/// Accounts for the character's speed over the ground that it stands on or last left, whatever its input. Speed may
/// come from gravity, from what the active move and layers declare, and from the bodies that it meets.
class SpeedCheck {
public:
    SpeedCheck(const Scenario& scenario, const MovingBodies& bodies, const State& start);

    /// Call after every tick.
    std::optional<Fault> judge(const State& before, const Frame& now);

private:
    /// What can speed the character up in one tick.
    struct Means {
        double pace = 0;    ///< m/s that it can reach from any lower speed.
        double kick = 0;    ///< m/s that it can add to any speed.
        double work = 0;    ///< m²/s² that it can add to the square of any speed.
        double gravity = 0; ///< m/s².
    };
    struct Meeting {
        double speed = 0; ///< What the body brought to it.
        double last = 0;  ///< When it was last touched.
    };

    [[nodiscard]] Means means_of(const State& before, const Frame& now) const;
    /// The m/s that the loose bodies among these had of their own. What the character has given them since is not
    /// theirs.
    double speed_of_loose(std::span<const Contact> touched, double time);

    const Scenario& scenario_;
    const MovingBodies& bodies_;
    double walking_pace_;
    double sprinting_pace_;
    BodyId ground_ = no_body; ///< The last that was not loose, with its velocity.
    DVec3 ground_velocity_{0};
    std::map<BodyId, Meeting> meetings_;
    double run_up_ = 0;      ///< The m/s that it had lately, which a move over a ledge may give back.
    double unexplained_ = 0; ///< m²/s² of the square of its speed.
};

/// The speed of the fastest water or wind that it is in; unset if it is in neither.
std::optional<double> flow_speed(const Level& level, const State& state);

} // namespace gambol::app
