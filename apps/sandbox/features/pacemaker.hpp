#pragma once

#include "reach/proof.hpp"

namespace gambol::app {

/// Finds a time to beat on a course, a little in each frame. It is the run that `gambol route` finds.
class Pacemaker {
public:
    Pacemaker(const Scenario& scenario, std::size_t course)
        : scenario_(scenario), course_(course), stage_(scenario_), start_(start_of(raced(), scenario_, stage_.stage())),
          finder_(spawn(scenario_.profile, stage_.world(), start_), {raced().gates, raced().radius}, stage_.options()) {
    }

    void work() {
        constexpr std::uint64_t steps_per_frame = 3000;
        if (!finder_.done() && finder_.run(scenario_.profile, stage_.world(), steps_per_frame)) {
            track_ = timed_part(play_back(*finder_.route(), scenario_, start_), raced(), scenario_.tick_rate);
        }
    }

    [[nodiscard]] std::size_t course() const { return course_; }
    [[nodiscard]] const Course& raced() const { return scenario_.level.courses[course_]; }
    [[nodiscard]] bool done() const { return finder_.done(); }
    /// Empty until it is done, and if it found no way.
    [[nodiscard]] const std::vector<State>& track() const { return track_; }

private:
    Scenario scenario_;
    std::size_t course_;
    PlanningStage stage_;
    Spawn start_;
    RouteFinder finder_;
    std::vector<State> track_;
};

} // namespace gambol::app
