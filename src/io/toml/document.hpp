#pragma once

#include "io/files/source.hpp"

#include <cstdint>
#include <initializer_list>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace gambol::io {

/// Inclusive. NaN is in no range.
struct Range {
    double min = 0;
    double max = 0;
};

/// A value in a TOML file. Each reader returns what it is asked for, or throws a `FileError` with file and line.
struct Node {
    enum class Type : std::uint8_t { table, array, text, number, boolean, date };

    Type type = Type::table;
    std::uint32_t line = 0;
    std::string key; ///< In lower case. An array's items have the array's key.
    std::shared_ptr<const Source> source;
    double scalar = 0; ///< A number, or a boolean as 0 or 1.
    std::string string;
    std::vector<Node> children; ///< In the order of the file.

    /// "file:line", or only the source if it has no lines.
    [[nodiscard]] std::string where() const;
    [[noreturn]] void fail(const std::string& cause) const;
    /// Fails with "KEY must be `wanted`, not ...".
    [[noreturn]] void refuse(const std::string& wanted) const;

    [[nodiscard]] double number(Range range) const;
    [[nodiscard]] bool boolean() const;
    [[nodiscard]] const std::string& text() const;
    /// The index of its text among `words`, in any letter case. `what` names their kind, as in "button".
    [[nodiscard]] std::size_t choice(std::string_view what, std::span<const std::string_view> words) const;
    /// An array of exactly `count` numbers.
    [[nodiscard]] std::vector<double> numbers(std::size_t count, Range range) const;
    /// An array's items. Any other value is a list of one.
    [[nodiscard]] std::span<const Node> items() const;

    /// A table's entries.
    [[nodiscard]] std::span<const Node> entries() const;
    /// Fails unless it is a table with no keys but these, and suggests the nearest.
    void allow_keys(std::span<const std::string_view> keys) const;
    void allow_keys(std::initializer_list<std::string_view> keys) const;
    /// A table's entry, or null.
    [[nodiscard]] const Node* find(std::string_view name) const;
    [[nodiscard]] const Node& require(std::string_view name) const;
    /// The items of a table's entry; none if it is missing.
    [[nodiscard]] std::span<const Node> list(std::string_view name) const;

    /// The file that its text names: see `find_source`.
    [[nodiscard]] Source file(std::string_view what, std::vector<std::string_view> folders) const;
};

/// A file's bytes as UTF-8, if they are UTF-16; otherwise as they are.
std::string decoded(std::string bytes, const Source& source);

struct Census;

/// Reads a TOML file as its root table. `check` may throw before it is parsed.
Node read_document(const Source& source, const std::function<void(const Census&)>& check = {});

} // namespace gambol::io
