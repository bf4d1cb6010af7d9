#pragma once

#include "report.hpp"

namespace gambol::bench {

/// Registers the cases that cost most, each for one character: 2 cm triangles, and waves. Their names begin "extreme/".
void add_extreme_benchmarks(Results& results, int rounds);

} // namespace gambol::bench
