#include "io/toml/packed_document.hpp"

namespace gambol::io {

void put_node(net::Bytes& out, const Node& node) {
    using namespace net::detail;
    put(out, static_cast<std::uint64_t>(node.type), 1);
    put_count(out, node.line);
    put_text(out, node.key);
    if (node.type == Node::Type::text) {
        put_text(out, node.string);
    } else if (node.type == Node::Type::table || node.type == Node::Type::array) {
        put_count(out, node.children.size());
        for (const Node& child : node.children) {
            put_node(out, child);
        }
    } else {
        put(out, std::bit_cast<std::uint64_t>(node.scalar), 8);
    }
}

Node get_node(net::detail::Reader& reader, const std::shared_ptr<const Source>& source, std::size_t depth) {
    constexpr std::size_t deepest = 512; // More than the parser allows.
    const std::uint64_t type = reader.get(1);
    reader.cut_short = reader.cut_short || type > static_cast<std::uint64_t>(Node::Type::date) || depth > deepest;
    Node node{.type = static_cast<Node::Type>(reader.cut_short ? 0 : type),
              .line = static_cast<std::uint32_t>(reader.get_count()),
              .key = reader.get_text(),
              .source = source};
    if (node.type == Node::Type::text) {
        node.string = reader.get_text();
    } else if (node.type == Node::Type::table || node.type == Node::Type::array) {
        for (std::uint64_t left = reader.get_count(); left > 0 && !reader.cut_short; --left) {
            node.children.push_back(get_node(reader, source, depth + 1));
        }
    } else {
        node.scalar = std::bit_cast<double>(reader.get(8));
    }
    return node;
}

std::string signed_bytes(const net::Bytes& bytes) {
    return std::string(packed_signature).append(reinterpret_cast<const char*>(bytes.data()), bytes.size());
}

net::detail::Reader reader_past_signature(std::string_view bytes) {
    return {std::as_bytes(std::span(bytes)).subspan(packed_signature.size())};
}

} // namespace gambol::io
