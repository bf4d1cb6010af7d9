#pragma once

#include <bit>
#include <cstdint>

namespace gambol {

/// A set of moves and layers, from `Profile::mask`. It has the bit operations of an unsigned number of 128 bits.
struct MoveMask {
    static constexpr unsigned capacity = 128;

    std::uint64_t low = 0;
    std::uint64_t high = 0;

    constexpr MoveMask(std::uint64_t low_bits = 0, std::uint64_t high_bits = 0) : low(low_bits), high(high_bits) {}
    constexpr explicit operator bool() const { return (low | high) != 0; }

    /// The index of the lowest bit; `capacity` if there is none.
    [[nodiscard]] constexpr unsigned first() const {
        return low != 0 ? std::countr_zero(low) : 64 + std::countr_zero(high);
    }
    [[nodiscard]] constexpr MoveMask without_first() const {
        return {low & (low - 1), low != 0 ? high : high & (high - 1)};
    }

    friend constexpr bool operator==(MoveMask, MoveMask) = default;
    friend constexpr MoveMask operator~(MoveMask a) { return {~a.low, ~a.high}; }
    friend constexpr MoveMask operator|(MoveMask a, MoveMask b) { return {a.low | b.low, a.high | b.high}; }
    friend constexpr MoveMask operator&(MoveMask a, MoveMask b) { return {a.low & b.low, a.high & b.high}; }
    friend constexpr MoveMask operator^(MoveMask a, MoveMask b) { return {a.low ^ b.low, a.high ^ b.high}; }
    /// `count` must be below `capacity`.
    friend constexpr MoveMask operator<<(MoveMask a, unsigned count) {
        return count < 64 ? MoveMask(a.low << count, a.high << count | a.low >> 1U >> (63 - count))
                          : MoveMask(0, a.low << (count - 64));
    }
    friend constexpr MoveMask operator>>(MoveMask a, unsigned count) {
        return count < 64 ? MoveMask(a.low >> count | a.high << 1U << (63 - count), a.high >> count)
                          : MoveMask(a.high >> (count - 64));
    }
    constexpr MoveMask& operator|=(MoveMask other) { return *this = *this | other; }
    constexpr MoveMask& operator&=(MoveMask other) { return *this = *this & other; }
    constexpr MoveMask& operator^=(MoveMask other) { return *this = *this ^ other; }
};

} // namespace gambol
