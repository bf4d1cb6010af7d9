#pragma once

#include <gambol/net/wire.hpp>

#include <algorithm>
#include <bit>

// Numbers that end anywhere in a byte, lowest bit first.
namespace gambol::net::detail {

struct BitWriter {
    Bytes bytes{};
    std::size_t size = 0; ///< Bits.

    void put(std::uint64_t number, unsigned width) {
        while (width > 0) {
            const auto used = static_cast<unsigned>(size % 8);
            const unsigned taken = std::min(8 - used, width);
            if (used == 0) {
                bytes.push_back({});
            }
            bytes.back() |= static_cast<std::byte>((number & ((1U << taken) - 1)) << used);
            number >>= taken;
            width -= taken;
            size += taken;
        }
    }
    /// Returns `flag`.
    bool put_flag(bool flag) {
        put(flag ? 1 : 0, 1);
        return flag;
    }
    /// Exp-Golomb: `order + 1` bits for a number below 2 to the `order`, and two more for each doubling.
    void put_count(std::uint32_t count, unsigned order = 0) {
        const std::uint64_t high = (std::uint64_t{count} >> order) + 1;
        const auto width = static_cast<unsigned>(std::bit_width(high)) - 1;
        put(std::uint64_t{1} << width, width + 1);
        put(high, width);
        put(count, order);
    }
    void truncate(std::size_t bits) {
        size = bits;
        bytes.resize((bits + 7) / 8);
        if (bits % 8 != 0) {
            bytes.back() &= static_cast<std::byte>((1U << (bits % 8)) - 1);
        }
    }
};

/// Past the end it reads zeros.
struct BitReader {
    ByteView bytes;
    std::size_t place = 0;
    bool bad = false; ///< It ran past the end, or met what no writer puts.

    std::uint64_t get(unsigned width) {
        bad = bad || place + width > 8 * bytes.size();
        std::uint64_t number = 0;
        for (unsigned done = 0; done < width && !bad;) {
            const auto used = static_cast<unsigned>(place % 8);
            const unsigned taken = std::min(8 - used, width - done);
            number |= ((std::to_integer<std::uint64_t>(bytes[place / 8]) >> used) & ((1U << taken) - 1)) << done;
            done += taken;
            place += taken;
        }
        return number;
    }
    bool get_flag() { return get(1) != 0; }
    std::uint32_t get_count(unsigned order = 0) {
        unsigned width = 0;
        while (!get_flag() && !bad) {
            bad = ++width > 32;
        }
        const std::uint64_t high = (std::uint64_t{1} << width) - 1 + get(width);
        const std::uint64_t count = high << order | get(order);
        bad = bad || count > UINT32_MAX;
        return bad ? 0 : static_cast<std::uint32_t>(count);
    }
    [[nodiscard]] bool at_end() const { return (place + 7) / 8 == bytes.size(); }
};

} // namespace gambol::net::detail
