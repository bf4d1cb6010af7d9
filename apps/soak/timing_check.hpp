#pragma once

#include "stage/fault.hpp"

namespace gambol::app {

/// Holds each timed move and layer to the time that it declares.
class TimingCheck {
public:
    explicit TimingCheck(const Scenario& scenario);

    /// Call after every tick.
    std::optional<Fault> judge(const State& state);

private:
    struct TimedLayer {
        Name name;
        MoveMask bit = 0;
        double limit = 0; ///< Seconds.
        double acted = 0; ///< Seconds without a break.
    };

    [[nodiscard]] std::optional<double> limit_of_move(const State& state) const;
    [[nodiscard]] std::optional<Fault> verdict(std::string_view name, double time, double limit) const;

    const Scenario& scenario_;
    std::vector<TimedLayer> layers_;
};

} // namespace gambol::app
