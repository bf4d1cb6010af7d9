#pragma once

#include "io/toml/toml_outline.hpp"

#include <optional>

namespace gambol::io {

/// Changes values in TOML text, and leaves its comments, order, spelling and line endings as they are.
class TomlEditor {
public:
    /// `text` must be valid TOML.
    explicit TomlEditor(std::string text = {});

    [[nodiscard]] const std::string& text() const { return text_; }
    /// Of every value but tables, in the order of the text.
    [[nodiscard]] std::vector<KeyPath> keys() const;

    /// `value` is TOML text. A new key goes beside its neighbours, in their style, or else in a new table at the end.
    void set(const KeyPath& path, const std::string& value);
    /// Adds an empty table, unless the text names it already.
    void add_table(const KeyPath& path);
    /// Removes a value, or a table with all that is in it, and any header that is left with nothing under it.
    void remove(const KeyPath& path);

private:
    void replace(std::size_t begin, std::size_t end, const std::string& with);
    [[nodiscard]] std::size_t line_start(std::size_t place) const;
    [[nodiscard]] std::size_t next_line(std::size_t place) const;
    [[nodiscard]] bool is_table(const TomlItem& item) const;
    /// The item that a new key can be written in or after.
    [[nodiscard]] std::optional<TomlItem> neighbour_of(const KeyPath& path) const;
    void insert(const KeyPath& path, const std::string& value);
    void insert_line(std::size_t place, const std::string& line);
    void append_header(const KeyPath& path);
    void remove_item(std::size_t index);

    std::string text_;
    std::string newline_;
    std::vector<TomlItem> items_;
};

/// The parts joined by dots, without quotes. Profiles take `"a.b"` and `a.b` for the same key.
std::string joined(const KeyPath& path);

} // namespace gambol::io
