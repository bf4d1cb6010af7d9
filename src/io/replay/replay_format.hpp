#pragma once

#include "io/files/archive.hpp"
#include "io/state/stored_fields.hpp"
#include "net/bytes.hpp"

#include <optional>

// The layout of a replay file. docs/networking.md describes it.
namespace gambol::io::replay {

inline constexpr std::string_view signature = "Gambol replay\n";
inline constexpr std::uint64_t format_version = 2;

enum class Record : std::uint8_t { step = 1, place = 2, end = 3 };

struct Header {
    Origin origin;
    std::optional<std::uint64_t> record_bytes; ///< Of all that follows the header. Format 1 does not say.
    // The state, as the recording release and profile had it.
    std::size_t state_size = 0;
    std::vector<StoredField> fields;
    std::vector<std::string> mask_names; ///< Format 1 has none.
};

net::Bytes write_header(const Origin& origin, const Profile& profile, std::size_t record_bytes);
/// Nothing if it is malformed.
std::optional<Header> read_header(net::ByteView bytes, std::uint64_t version);

/// Exact, unlike the wire's.
net::Bytes pack_input(const Input& input);
/// Format 1 has 16 buttons, and no bytes of a game's.
inline constexpr std::size_t first_input_size = 20;
/// Of either format.
Input unpack_input(net::ByteView bytes);

/// For a state's bytes, its `gambol::hash`.
std::uint64_t hash_of(net::ByteView bytes);

} // namespace gambol::io::replay
