#pragma once

namespace gambol::bench {

/// Registers the posing benchmarks, whose counter is `us_per_pose`.
void add_posing_benchmarks(int rounds);

/// Prints their medians, if any has run.
void print_posing_report();

} // namespace gambol::bench
