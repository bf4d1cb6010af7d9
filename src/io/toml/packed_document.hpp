#pragma once

#include "io/toml/document.hpp"
#include "net/bytes.hpp"

// A document as a replay stores it: its values and their lines, without its text.
namespace gambol::io {

/// No TOML or model file begins so.
inline constexpr std::string_view packed_signature{"\0Gambol\n", 8};

void put_node(net::Bytes& out, const Node& node);
/// What is malformed cuts `reader` short.
Node get_node(net::detail::Reader& reader, const std::shared_ptr<const Source>& source, std::size_t depth = 0);

/// `bytes` after the signature.
std::string signed_bytes(const net::Bytes& bytes);
net::detail::Reader reader_past_signature(std::string_view bytes);

} // namespace gambol::io
