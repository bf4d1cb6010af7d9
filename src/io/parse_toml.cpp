#include "io/document.hpp"
#include "io/limits.hpp"
#include "io/text.hpp"

#include <gambol/io/error.hpp>

// toml++ asserts things about its input that a broken file does not keep, and then reports them properly.
#ifndef NDEBUG
#define NDEBUG
#endif
// Its own namespace keeps this copy apart from one that the game builds with other settings.
#define toml gambol_toml
#define TOML_ENABLE_FORMATTERS 0
#include <toml++/toml.h>

#include <algorithm>
#include <bit>
#include <map>

namespace gambol::io {
namespace {

void sort_by_line(std::vector<Node>& nodes) {
    std::ranges::stable_sort(nodes, {}, &Node::line);
}

bool is_table_list(const Node& node) {
    return node.type == Node::Type::array && !node.children.empty() && node.children[0].type == Node::Type::table;
}

/// Joins entries whose keys differ only in letter case, as TOML would have joined them if they did not.
void join_namesakes(Node& table) {
    sort_by_line(table.children);
    std::vector<Node> joined;
    std::map<std::string, std::size_t> places;
    for (Node& entry : table.children) {
        const auto [place, is_new] = places.try_emplace(entry.key, joined.size());
        if (is_new) {
            joined.push_back(std::move(entry));
            continue;
        }
        Node& first = joined[place->second];
        const bool tables = first.type == Node::Type::table && entry.type == Node::Type::table;
        if (!tables && !(is_table_list(first) && is_table_list(entry))) {
            entry.fail(in_quotes(entry.key) + " is already set on line " + std::to_string(first.line));
        }
        std::ranges::move(entry.children, std::back_inserter(first.children));
        if (tables) {
            join_namesakes(first);
        } else {
            sort_by_line(first.children);
        }
    }
    table.children = std::move(joined);
}

Node convert(const toml::node& from, const std::string& key, const std::shared_ptr<const Source>& source) {
    Node node{.type = Node::Type::date, .line = from.source().begin.line, .key = key, .source = source};
    if (const auto* table = from.as_table()) {
        node.type = Node::Type::table;
        for (const auto& [name, value] : *table) {
            node.children.push_back(convert(value, fold_case(name.str()), source));
        }
        join_namesakes(node);
    } else if (const auto* array = from.as_array()) {
        node.type = Node::Type::array;
        node.children.reserve(array->size());
        for (const toml::node& item : *array) {
            node.children.push_back(convert(item, key, source));
        }
    } else if (const auto* text = from.as_string()) {
        node.type = Node::Type::text;
        node.string = text->get();
    } else if (const auto* flag = from.as_boolean()) {
        node.type = Node::Type::boolean;
        node.scalar = flag->get() ? 1 : 0;
    } else if (from.is_number()) {
        node.type = Node::Type::number;
        node.scalar =
            from.is_integer() ? static_cast<double>(from.as_integer()->get()) : from.as_floating_point()->get();
    }
    return node;
}

[[noreturn]] void fail_at(const Source& source, std::size_t line, std::string_view cause) {
    throw FileError(source.name() + ":" + std::to_string(line) + ": " + std::string(cause));
}

/// toml++ decodes ahead of what it parses, so it would name the wrong line.
void check_encoding(std::string_view text, const Source& source) {
    if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) {
        fail_at(source, 1, "the file is UTF-16; save it as UTF-8");
    }
    std::size_t line = 1;
    int bytes_owed = 0;
    for (const char letter : text) {
        const int ones = std::countl_one(static_cast<unsigned char>(letter));
        if ((ones == 1) != (bytes_owed > 0) || ones > 4) {
            fail_at(source, line, "this line is not UTF-8; save the file as UTF-8");
        }
        bytes_owed = ones > 1 ? ones - 1 : bytes_owed - ones;
        line += letter == '\n' ? 1 : 0;
    }
}

/// toml++ recurses once for each part of a dotted key, and sets no limit of its own.
void check_key_depth(std::string_view text, const Source& source) {
    std::size_t line = 1;
    std::size_t dots = 0;
    char quote = 0; // '#' in a comment.
    for (std::size_t i = 0; i < text.size(); ++i) {
        const char letter = text[i];
        if (letter == '\n') {
            ++line;
            dots = 0;
            quote = 0;
        } else if (quote == '"' && letter == '\\' && text.substr(i + 1, 1) != "\n") {
            ++i;
        } else if (quote != 0) {
            quote = letter == quote && quote != '#' ? '\0' : quote;
        } else if (letter == '"' || letter == '\'' || letter == '#') {
            quote = letter;
        } else if (letter == ',') {
            dots = 0;
        } else if (letter == '.' && ++dots > limits::key_depth) {
            fail_at(source, line, "a key has more than the limit of " + std::to_string(limits::key_depth) + " parts");
        }
    }
}

} // namespace

Node read_document(const Source& source) {
    const std::string text = source.read(limits::toml_bytes);
    check_encoding(text, source);
    check_key_depth(text, source);
    try {
        return convert(toml::parse(text), "", std::make_shared<const Source>(source));
    } catch (const toml::parse_error& error) {
        fail_at(source, error.source().begin.line, "not valid TOML: " + std::string(error.description()));
    }
}

} // namespace gambol::io
