#pragma once

#include <cstdint>

namespace gambol::app {

struct SoakOptions {
    std::uint64_t ticks = 200'000; ///< Over all players.
    std::uint64_t seed = 1;
    std::uint64_t max_failures = 100;
};

} // namespace gambol::app
