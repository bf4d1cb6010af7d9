#include "net/bytes.hpp"

#include <algorithm>

namespace gambol::net::detail {
namespace {

/// The bytes that each bit of the top mask stands for.
std::size_t top_span(std::size_t size) {
    std::size_t span = 1;
    while (span * 8 < size) {
        span *= 8;
    }
    return span;
}

template <class Span> Span part_of(Span bytes, std::size_t index, std::size_t span) {
    const std::size_t start = std::min(index * span, bytes.size());
    return bytes.subspan(start, std::min(span, bytes.size() - start));
}

void put_level(Bytes& out, ByteView now, ByteView before, std::size_t span) {
    const std::size_t mask = out.size();
    out.push_back({});
    for (std::size_t i = 0; i < 8; ++i) {
        const ByteView part = part_of(now, i, span);
        if (!std::ranges::equal(part, part_of(before, i, span))) {
            out[mask] |= static_cast<std::byte>(1U << i);
            if (span == 1) {
                out.push_back(part.front());
            } else {
                put_level(out, part, part_of(before, i, span), span / 8);
            }
        }
    }
}

bool get_level(Reader& reader, std::span<std::byte> bytes, std::size_t span) {
    for (std::uint64_t mask = reader.get(1); mask != 0; mask &= mask - 1) {
        const std::span<std::byte> part = part_of(bytes, std::countr_zero(mask), span);
        if (part.empty() || (span > 1 && !get_level(reader, part, span / 8))) {
            return false;
        }
        if (span == 1) {
            part.front() = static_cast<std::byte>(reader.get(1));
        }
    }
    return true;
}

} // namespace

Status cut_short(std::string_view what) {
    return {"the " + std::string(what) + " is cut short"};
}

Status check_version(Reader& reader, std::string_view what) {
    const std::uint64_t version = reader.get(1);
    if (reader.cut_short) {
        return cut_short(what);
    }
    if (version != wire_version) {
        return {"the " + std::string(what) + " has wire version " + std::to_string(version) + ", not " +
                std::to_string(wire_version)};
    }
    return {};
}

void put_changes(Bytes& out, ByteView now, ByteView before) {
    put_level(out, now, before, top_span(now.size()));
}

bool get_changes(Reader& reader, std::span<std::byte> bytes) {
    return get_level(reader, bytes, top_span(bytes.size()));
}

} // namespace gambol::net::detail
