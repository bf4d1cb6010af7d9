#include "io/model/properties.hpp"

#include "io/files/text.hpp"

#include <gambol/io/error.hpp>

#include <algorithm>

namespace gambol::io {
namespace {

constexpr std::array<std::string_view, 3> text_keys{"kind", "name", "course"};
constexpr std::array<std::string_view, 3> other_keys{"tags", "flow", "radius"};

Node words_of(std::string_view text) {
    constexpr std::string_view between = " \t,;[]\"'";
    Node list{.type = Node::Type::array};
    for (std::size_t at = text.find_first_not_of(between); at != std::string_view::npos;) {
        const std::size_t end = text.find_first_of(between, at);
        list.children.push_back({.type = Node::Type::text, .string = std::string(text.substr(at, end - at))});
        at = text.find_first_not_of(between, end);
    }
    return list;
}

Node value_spelled(const std::string& text) {
    const bool is_bare_list = text.find(',') != std::string::npos && text.find_first_of("[{") == std::string::npos;
    const std::string line = is_bare_list ? "value = [" + text + "]" : "value = " + text;
    return read_document({.path = "value", .draft = line}).require("value");
}

void adopt(Node& node, const std::string& key, const std::shared_ptr<const Source>& source) {
    node.key = key;
    node.source = source;
    node.line = 0;
    for (Node& child : node.children) {
        adopt(child, node.type == Node::Type::table ? child.key : key, source);
    }
}

} // namespace

void add_property(ModelNode& node, std::string_view key, const std::function<Node()>& value,
                  std::vector<std::string>& notes) {
    const std::string folded = fold_case(key);
    const auto leave_out = [&](const std::string& cause) {
        notes.push_back("The property " + in_quotes(key) + " of " + in_quotes(node.name) + " is left out: " + cause);
    };
    const auto is_among = [&](std::span<const std::string_view> keys) { return std::ranges::count(keys, folded) > 0; };
    if (!is_among(own_body_keys) && !is_among(text_keys) && !is_among(other_keys)) {
        for (const std::span<const std::string_view> keys :
             std::array<std::span<const std::string_view>, 2>{own_body_keys, other_keys}) {
            if (const std::string_view meant = misspelt_word(folded, keys); !meant.empty()) {
                leave_out("did you mean " + in_quotes(meant) + "?");
            }
        }
        return;
    }
    Node made = value();
    if (made.type == Node::Type::text && !is_among(text_keys)) {
        try {
            made = folded == "tags" ? words_of(made.string) : value_spelled(made.string);
        } catch (const FileError&) {
            leave_out("its text is no number, list or table.");
            return;
        }
    }
    // A colour picker gives an alpha too.
    if (folded == "color" && made.children.size() == 4) {
        made.children.pop_back();
    }
    made.key = folded;
    std::erase_if(node.properties, [&](const Node& other) { return other.key == folded; });
    node.properties.push_back(std::move(made));
}

Node properties_of(const ModelNode& node) {
    Node table{.children = node.properties};
    adopt(table, "", std::make_shared<const Source>(Source{path_of(in_quotes(node.name))}));
    return table;
}

} // namespace gambol::io
