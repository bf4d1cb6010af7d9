#pragma once

#include "stage/stage.hpp"

#include <gambol/route/route.hpp>

namespace gambol::app {

/// A level of its own for a search, which goes back and forth in time. Its dynamic bodies stay where they start.
class PlanningStage {
public:
    explicit PlanningStage(const Scenario& scenario, Backend backend = chosen_backend());

    [[nodiscard]] const World& world() const { return stage_.world(); }
    [[nodiscard]] Stage& stage() { return stage_; }
    /// With the scenario's tick rate, and this stage's moving bodies. They must not outlive it.
    [[nodiscard]] RouteOptions options();

private:
    /// A kinematic body, and a ball that it never leaves.
    struct Range {
        std::size_t body;
        DVec3 center;
        double radius;
    };

    const World& world_at(Tick tick, const DVec3& place);

    Stage stage_;
    double dt_;
    std::vector<Range> ranges_;
    bool has_moving_volumes_ = false;
    std::vector<std::size_t> near_;
};

} // namespace gambol::app
