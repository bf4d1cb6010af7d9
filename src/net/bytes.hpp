#pragma once

#include <gambol/net/wire.hpp>

#include <bit>
#include <string>

// Little-endian numbers, and counts that take one byte for each seven bits.
namespace gambol::net::detail {

inline void put(Bytes& out, std::uint64_t number, std::size_t size) {
    for (std::size_t i = 0; i < size; ++i) {
        out.push_back(static_cast<std::byte>(number >> (8 * i)));
    }
}

inline void put_count(Bytes& out, std::uint64_t count) {
    for (; count >= 0x80; count >>= 7U) {
        put(out, count | 0x80U, 1);
    }
    put(out, count, 1);
}

inline void put_float(Bytes& out, float number) {
    put(out, std::bit_cast<std::uint32_t>(number), 4);
}

inline void put_text(Bytes& out, std::string_view text) {
    put_count(out, text.size());
    const ByteView bytes = std::as_bytes(std::span(text));
    out.insert(out.end(), bytes.begin(), bytes.end());
}

/// Past the end it reads zeros, and remembers that it did.
struct Reader {
    ByteView left;
    bool cut_short = false;

    ByteView take(std::uint64_t size) {
        cut_short = cut_short || size > left.size();
        const ByteView taken = left.first(cut_short ? 0 : size);
        left = left.subspan(cut_short ? left.size() : size);
        return taken;
    }

    std::uint64_t get(std::size_t size) {
        std::uint64_t number = 0;
        unsigned shift = 0;
        for (const std::byte byte : take(size)) {
            number |= static_cast<std::uint64_t>(byte) << shift;
            shift += 8;
        }
        return number;
    }

    std::uint64_t get_count() {
        std::uint64_t count = 0;
        for (unsigned shift = 0; shift < 64; shift += 7) {
            const std::uint64_t byte = get(1);
            count |= (byte & 0x7FU) << shift;
            if (byte < 0x80) {
                break;
            }
        }
        return count;
    }

    float get_float() { return std::bit_cast<float>(static_cast<std::uint32_t>(get(4))); }

    std::string get_text() {
        const ByteView bytes = take(get_count());
        return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
    }
};

/// Refuses a first byte that is not `wire_version`. `what` names the thing, as in "state".
Status check_version(Reader& reader, std::string_view what);
Status cut_short(std::string_view what);

/// Appends a tree of bit masks that says which bytes of `now` differ from `before`, and how. Both have one size.
void put_changes(Bytes& out, ByteView now, ByteView before);
/// Turns `before` into `now`. Returns false for a change past its end.
bool get_changes(Reader& reader, std::span<std::byte> bytes);

} // namespace gambol::net::detail
