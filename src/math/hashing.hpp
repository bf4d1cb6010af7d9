#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <type_traits>

namespace gambol::detail {

/// Folds `word` into `hash`. For a given word it is one-to-one, so a difference never cancels by itself.
constexpr std::uint64_t mix_hash(std::uint64_t hash, std::uint64_t word) {
    constexpr std::uint64_t golden_ratio = 0x9E3779B97F4A7C15U;
    const std::uint64_t product = (hash ^ word) * golden_ratio + 1;
    return product ^ (product >> 29U);
}

/// Folds in the bytes of `value`, which must have no padding.
template <class Plain> std::uint64_t mix_bytes(std::uint64_t hash, const Plain& value) {
    static_assert(std::is_trivially_copyable_v<Plain>);
    std::array<std::uint64_t, (sizeof(Plain) + 7) / 8> words{};
    std::memcpy(words.data(), &value, sizeof(Plain));
    for (const std::uint64_t word : words) {
        hash = mix_hash(hash, word);
    }
    return hash;
}

} // namespace gambol::detail
