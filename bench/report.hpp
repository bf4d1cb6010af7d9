#pragma once

#include <map>
#include <string>
#include <vector>

namespace gambol::bench {

/// One run of one controller on one course.
struct Measurement {
    double microseconds = 0; ///< For one character and one tick.
    double speed = 0;        ///< The mean level speed in m/s, which shows how much ground was covered.
};

/// Every run, by the name "course/controller".
using Results = std::map<std::string, std::vector<Measurement>>;

/// Prints medians and ratios. Returns false if Jolt's controller did not cover about the same ground as ours.
bool print_report(const Results& results, const std::vector<std::string>& compared_courses);
bool print_rewind_report(const Results& results, const std::vector<std::string>& courses);

} // namespace gambol::bench
