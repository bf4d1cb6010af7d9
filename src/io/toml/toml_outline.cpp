#include "io/toml/toml_outline.hpp"

#include "io/files/text.hpp"
#include "io/toml/document.hpp"

#include <algorithm>
#include <iterator>

namespace gambol::io {
namespace {

/// It only finds places: the parser has checked the text, and is asked what a quoted key means.
class Scanner {
public:
    explicit Scanner(std::string_view text) : text_(text), at_(text.starts_with("\xEF\xBB\xBF") ? 3 : 0) {}

    std::vector<TomlItem> scan() {
        KeyPath table;
        for (skip_blanks(); !done(); skip_blanks()) {
            if (next() != '[') {
                entry(table, false);
                continue;
            }
            const std::size_t begin = at_;
            skip("[");
            table = key();
            skip("]");
            items_.push_back({table, table.size(), true, false, begin, at_, at_});
        }
        return std::move(items_);
    }

private:
    [[nodiscard]] bool done() const { return at_ >= text_.size(); }
    [[nodiscard]] char next() const { return done() ? '\0' : text_[at_]; }
    void skip(std::string_view letters) { at_ = std::min(text_.find_first_not_of(letters, at_), text_.size()); }
    void skip_to(std::string_view letters) { at_ = std::min(text_.find_first_of(letters, at_ + 1), text_.size()); }

    void skip_blanks(std::string_view blanks = " \t\r\n") {
        for (skip(blanks); next() == '#'; skip(blanks)) {
            skip_to("\n");
        }
    }

    void skip_string() {
        const std::string quote(1, next());
        const std::string fence = text_.substr(at_).starts_with(quote + quote + quote) ? quote + quote + quote : quote;
        for (at_ += fence.size(); !done() && !text_.substr(at_).starts_with(fence);) {
            at_ += quote == "\"" && next() == '\\' ? 2 : 1;
        }
        // The text between three quotes may itself end in quotes.
        skip(quote);
    }

    KeyPath key() {
        KeyPath path;
        do {
            skip(" \t.");
            const std::size_t begin = at_;
            if (next() == '"' || next() == '\'') {
                skip_string();
                const std::string line = std::string(text_.substr(begin, at_ - begin)) + " = 0";
                path.push_back(read_document({.path = "key", .draft = line}).children.at(0).key);
            } else {
                skip_to(" \t.=]");
                path.push_back(fold_case(text_.substr(begin, at_ - begin)));
            }
            skip(" \t");
        } while (next() == '.');
        return path;
    }

    void entry(const KeyPath& table, bool in_braces) {
        TomlItem item{.path = table, .table_depth = table.size(), .in_braces = in_braces, .begin = at_};
        std::ranges::move(key(), std::back_inserter(item.path));
        skip("= \t");
        item.value = at_;
        const std::size_t index = items_.size();
        items_.push_back(item);
        value(item.path);
        items_[index].end = at_;
    }

    void value(const KeyPath& path) {
        if (next() == '"' || next() == '\'') {
            skip_string();
        } else if (next() == '{' || next() == '[') {
            const bool is_table = text_[at_++] == '{';
            const std::size_t known = items_.size();
            for (skip_blanks(", \t\r\n"); !done() && next() != '}' && next() != ']'; skip_blanks(", \t\r\n")) {
                is_table ? entry(path, true) : value(path);
            }
            ++at_;
            items_.resize(is_table ? items_.size() : known);
        } else {
            skip_to(",]}#\r\n");
            at_ = text_.find_last_not_of(" \t", at_ - 1) + 1;
        }
    }

    std::string_view text_;
    std::size_t at_;
    std::vector<TomlItem> items_;
};

} // namespace

std::vector<TomlItem> outline_of(std::string_view text) {
    return Scanner(text).scan();
}

} // namespace gambol::io
