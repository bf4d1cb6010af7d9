#pragma once

#include "stage/playback.hpp"

#include <string>
#include <vector>

namespace gambol::app {

/// Holds a run to its scenario's `[[expect]]` entries.
class ExpectationChecker {
public:
    /// `scenario` must outlive the checker.
    explicit ExpectationChecker(const Scenario& scenario);

    /// Call with the spawn, and then with every tick.
    void observe(const Frame& frame);

    /// For each expectation whose time has passed unmet: "file:line: " and what happened instead.
    [[nodiscard]] const std::vector<std::string>& failures() const { return failures_; }

private:
    const Scenario& scenario_;
    std::vector<const Expectation*> waiting_;
    std::vector<std::string> failures_;
};

/// For reports: to three decimals, without trailing zeros.
std::string rounded(double number);
std::string rounded(const DVec3& vector);

/// The frame's events, separated by spaces.
std::string event_names(const Frame& frame);

} // namespace gambol::app
