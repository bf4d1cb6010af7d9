#pragma once

#include <cstddef>

namespace gambol::detail {

/// A hint, which changes no result: starts loading the first `size` bytes at `start` into the CPU's cache.
inline void prefetch_bytes([[maybe_unused]] const void* start, [[maybe_unused]] std::size_t size) {
#ifdef __GNUC__
    constexpr std::size_t line = 64;
    constexpr std::size_t most = 4096;
    for (std::size_t offset = 0; offset < size && offset < most; offset += line) {
        __builtin_prefetch(static_cast<const char*>(start) + offset);
    }
#endif
}

} // namespace gambol::detail
