#pragma once

#include <gambol/net/wire.hpp>

#include <array>

namespace gambol::net::detail {

/// One member of `State`: a number, or several of one type.
struct Field {
    enum class Rule : std::uint8_t { any_bits, flag, whole, number, not_negative, unit, unit_or_zero };

    std::string_view name;
    std::size_t offset;
    std::size_t size;  ///< Bytes in all.
    std::size_t width; ///< Bytes in each number.
    Rule rule;
    double limit; ///< The largest size of each number, if they are floating-point.
};

/// In the order of the struct, and covering every byte of it.
std::span<const Field> state_fields();

/// A state's bytes, with each number little-endian.
using Packed = std::array<std::byte, sizeof(State)>;

Packed pack(const State& state);
State unpack(const Packed& packed);

} // namespace gambol::net::detail
