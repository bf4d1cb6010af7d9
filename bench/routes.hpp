#pragma once

namespace gambol::bench {

/// Registers a search for a route through each built-in zone, or through the first alone.
void add_route_benchmarks(bool all);

} // namespace gambol::bench
