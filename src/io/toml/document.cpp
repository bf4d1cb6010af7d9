#include "io/toml/document.hpp"

#include "io/files/text.hpp"

#include <gambol/io/error.hpp>

#include <algorithm>

namespace gambol::io {
namespace {

std::string description(const Node& node) {
    switch (node.type) {
    case Node::Type::table:
        return "a table";
    case Node::Type::array:
        return "a list of " + std::to_string(node.children.size());
    case Node::Type::text:
        return "the text " + in_quotes(node.string);
    case Node::Type::number:
        return text_of(node.scalar);
    case Node::Type::boolean:
        return node.scalar != 0 ? "true" : "false";
    default:
        return "a date or time";
    }
}

} // namespace

std::string Node::where() const {
    return line > 0 ? source->name() + ":" + std::to_string(line) : source->name();
}

void Node::fail(const std::string& cause) const {
    throw FileError(where() + ": " + cause);
}

void Node::refuse(const std::string& wanted) const {
    fail(key + " must be " + wanted + ", not " + description(*this));
}

double Node::number(Range range) const {
    const bool fits = type == Type::number && scalar >= range.min && scalar <= range.max;
    if (!fits) {
        refuse("a number from " + text_of(range.min) + " to " + text_of(range.max));
    }
    return scalar;
}

bool Node::boolean() const {
    if (type != Type::boolean) {
        refuse("true or false");
    }
    return scalar != 0;
}

const std::string& Node::text() const {
    if (type != Type::text) {
        refuse("text in quotes");
    }
    return string;
}

std::size_t Node::choice(std::string_view what, std::span<const std::string_view> words) const {
    const auto found = std::ranges::find(words, fold_case(text()), fold_case);
    if (found == words.end()) {
        fail(unknown_word(what, string, words));
    }
    return static_cast<std::size_t>(found - words.begin());
}

std::vector<double> Node::numbers(std::size_t count, Range range) const {
    if (type != Type::array || children.size() != count) {
        refuse("a list of " + std::to_string(count) + " numbers");
    }
    std::vector<double> values;
    values.reserve(count);
    for (const Node& item : children) {
        values.push_back(item.number(range));
    }
    return values;
}

std::span<const Node> Node::items() const {
    return type == Type::array ? std::span(children) : std::span(this, 1);
}

std::span<const Node> Node::entries() const {
    if (type != Type::table) {
        refuse("a table");
    }
    return children;
}

void Node::allow_keys(std::span<const std::string_view> keys) const {
    for (const Node& entry : entries()) {
        if (std::ranges::find(keys, entry.key) == keys.end()) {
            entry.fail(unknown_word(key.empty() ? "key" : key + " key", entry.key, keys));
        }
    }
}

void Node::allow_keys(std::initializer_list<std::string_view> keys) const {
    allow_keys(std::span(keys.begin(), keys.size()));
}

const Node* Node::find(std::string_view name) const {
    const auto found = std::ranges::find(entries(), name, &Node::key);
    return found != entries().end() ? &*found : nullptr;
}

const Node& Node::require(std::string_view name) const {
    const Node* entry = find(name);
    if (entry == nullptr) {
        fail(key + " needs the key " + in_quotes(name));
    }
    return *entry;
}

std::span<const Node> Node::list(std::string_view name) const {
    const Node* entry = find(name);
    return entry != nullptr ? entry->items() : std::span<const Node>();
}

Source Node::file(std::string_view what, std::vector<std::string_view> folders) const {
    return find_source(text(), {what, std::move(folders), source.get(), where()});
}

} // namespace gambol::io
