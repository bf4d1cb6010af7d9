#pragma once

namespace gambol::bench {

/// Registers a match of 64 players, which lasts this many ticks once they have connected.
void add_match_benchmark(int ticks);

} // namespace gambol::bench
