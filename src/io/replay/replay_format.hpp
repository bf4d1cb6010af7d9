#pragma once

#include "io/files/archive.hpp"
#include "net/bytes.hpp"

#include <optional>

// The layout of a replay file. docs/networking.md describes it.
namespace gambol::io::replay {

inline constexpr std::string_view signature = "Gambol replay\n";
inline constexpr std::uint64_t format_version = 1;

enum class Record : std::uint8_t { step = 1, place = 2, end = 3 };

/// A member of the state, as the recording release had it.
struct StoredField {
    std::string name;
    std::size_t size = 0;
};

struct Header {
    Origin origin;
    std::vector<StoredField> fields;
};

net::Bytes write_header(const Origin& origin);
/// Nothing if it is malformed.
std::optional<Header> read_header(net::ByteView bytes);

/// Exact, unlike the wire's.
net::Bytes pack_input(const Input& input);
Input unpack_input(net::ByteView bytes);

/// For a state's bytes, its `gambol::hash`.
std::uint64_t hash_of(net::ByteView bytes);

} // namespace gambol::io::replay
