#pragma once

#include <map>
#include <string>
#include <vector>

namespace gambol::bench {

/// One run of one controller on one course.
struct Measurement {
    double microseconds = 0; ///< For one character and one tick.
    double speed = 0;        ///< The mean level speed in m/s, which shows how much ground was covered.
    double slow = 0;         ///< As `microseconds`, at the 99th percentile of the ticks.
    double worst = 0;        ///< Likewise, in the slowest tick.
};

/// From the microseconds of each tick, of which there is at least one.
Measurement summarise(std::vector<double> times, double speed = 0);

/// Every run, by the name "course/controller".
using Results = std::map<std::string, std::vector<Measurement>>;

/// Prints medians and ratios. Returns false if Jolt's controller did not cover about the same ground as ours.
bool print_report(const Results& results, const std::vector<std::string>& compared_courses);
/// `controllers` begins with Jolt's, which the others are compared with.
void print_play_report(const Results& results, const std::vector<std::string>& courses,
                       const std::vector<std::string>& controllers);
void print_extreme_report(const Results& results);
bool print_rewind_report(const Results& results, const std::vector<std::string>& courses);

} // namespace gambol::bench
