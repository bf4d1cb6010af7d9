#pragma once

#include "stage/fault.hpp"
#include "stage/playback.hpp"

#include <string>
#include <vector>

namespace gambol::app {

/// Holds a run to its scenario's `[[expect]]` entries.
class ExpectationChecker {
public:
    /// `scenario` must outlive the checker.
    explicit ExpectationChecker(const Scenario& scenario);

    /// Call with the spawn, and then with every tick. `faults` are a referee's in that tick, which `free_of` needs.
    void observe(const Frame& frame, std::span<const Fault> faults = {});

    /// For each expectation whose time has passed unmet: "file:line: " and what happened instead.
    [[nodiscard]] const std::vector<std::string>& failures() const { return failures_; }

private:
    struct Waiting {
        const Expectation* wanted = nullptr;
        double camera_jump = 0; ///< The largest so far, and its time.
        double jump_time = 0;
        std::string fault{}; ///< The first, in words.
    };

    void watch(Waiting& waiting, const Frame& frame, std::span<const Fault> faults) const;
    /// Empty if the expectation is met in this frame.
    [[nodiscard]] std::string shortfall(const Waiting& waiting, const Frame& frame) const;

    const Scenario& scenario_;
    std::optional<Frame> last_;
    std::vector<Waiting> waiting_;
    std::vector<std::string> failures_;
};

/// For reports: to three decimals, without trailing zeros.
std::string rounded(double number);
std::string rounded(const DVec3& vector);

/// The frame's events, separated by spaces.
std::string event_names(const Frame& frame);

} // namespace gambol::app
