#pragma once

#include "stage/fault.hpp"
#include "stage/playback.hpp"

#include <map>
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
    struct Jump {
        Tick tick = 0;
        double metres = 0;
        double time = 0;
    };

    void record(const Frame& frame, Tick tick, std::span<const Fault> faults);
    /// Those with `by` that this frame could meet.
    std::vector<std::size_t> wake(const Frame& frame);
    /// Sets one with `by` aside until a frame that could meet it. Returns false if this one does.
    bool wait(std::size_t index, const Frame& frame);
    /// Empty if the expectation is met in this frame.
    [[nodiscard]] std::string shortfall(const Expectation& wanted, const Frame& frame) const;

    // No tick looks at all of them, or a long test would take the square of its length.
    const Scenario& scenario_;
    std::optional<Frame> last_;
    std::multimap<Tick, std::size_t> due_;
    std::vector<bool> is_met_;
    bool watches_camera_ = false;
    /// The sum of all changes of position, speed and camera, by more than which no measure of those can have changed.
    double odometer_ = 0;
    std::multimap<double, std::size_t> awaiting_odometer_;
    std::multimap<std::string, std::size_t> awaiting_word_; ///< An event, a move, or being grounded or not.
    std::vector<Jump> jumps_;                               ///< Each is larger than all that came after it.
    std::map<std::string_view, std::map<Tick, std::string>> faults_;
    std::vector<std::string> failures_;
};

/// For reports: to three decimals, without trailing zeros.
std::string rounded(double number);
std::string rounded(const DVec3& vector);

/// The frame's events, separated by spaces.
std::string event_names(const Frame& frame);

} // namespace gambol::app
