#include "io/toml/toml_editor.hpp"

#include "io/files/text.hpp"
#include "io/toml/value_text.hpp"

#include <gambol/io/error.hpp>

#include <algorithm>
#include <span>

namespace gambol::io {
namespace {

constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

std::string key_text(const KeyPath& path, std::size_t from = 0) {
    std::string text;
    for (const std::string& part : std::span(path).subspan(from)) {
        text += (text.empty() ? "" : ".") + toml_key(part);
    }
    return text;
}

std::size_t shared_parts(const KeyPath& known, const KeyPath& wanted) {
    return std::ranges::mismatch(known, wanted, {}, {}, fold_case).in1 - known.begin();
}

} // namespace

std::string joined(const KeyPath& path) {
    std::string text;
    for (const std::string& part : path) {
        text += (&part == path.data() ? "" : ".") + fold_case(part);
    }
    return text;
}

TomlEditor::TomlEditor(std::string text)
    : text_(std::move(text)), newline_(text_.find("\r\n") != std::string::npos ? "\r\n" : "\n"),
      items_(outline_of(text_)) {}

void TomlEditor::replace(std::size_t begin, std::size_t end, const std::string& with) {
    items_ = outline_of(text_.replace(begin, end - begin, with));
}

std::size_t TomlEditor::line_start(std::size_t place) const {
    const std::size_t start = std::string_view(text_).substr(0, place).rfind('\n') + 1;
    return start == 0 && text_.starts_with(byte_order_mark) ? byte_order_mark.size() : start;
}

std::size_t TomlEditor::next_line(std::size_t place) const {
    const std::size_t end = text_.find('\n', place);
    return end == std::string::npos ? text_.size() : end + 1;
}

bool TomlEditor::is_table(const TomlItem& item) const {
    return item.is_header || text_[item.value] == '{';
}

std::vector<KeyPath> TomlEditor::keys() const {
    std::vector<KeyPath> paths;
    for (const TomlItem& item : items_) {
        if (!is_table(item)) {
            paths.push_back(item.path);
        }
    }
    return paths;
}

void TomlEditor::set(const KeyPath& path, const std::string& value) {
    const std::string key = joined(path);
    bool found = false;
    for (std::size_t index = items_.size(); index-- > 0;) {
        if (const TomlItem& item = items_[index]; !is_table(item) && joined(item.path) == key) {
            found = true;
            replace(item.value, item.end, value);
        }
    }
    if (!found) {
        insert(path, value);
    }
}

std::optional<TomlItem> TomlEditor::neighbour_of(const KeyPath& path) const {
    std::optional<TomlItem> best;
    std::size_t most = 0;
    for (const TomlItem& item : items_) {
        const std::size_t shared = shared_parts(item.path, path);
        // Braces and dotted keys close a table to later headers, so whatever is below it must be written there.
        const bool encloses = is_table(item) && shared == item.path.size();
        const bool in_own_table = shared == item.table_depth && shared + 1 == path.size();
        const bool serves = item.in_braces ? encloses : shared > item.table_depth || in_own_table;
        const bool outranked =
            best && shared == most && !encloses && !best->is_header && is_table(*best) && best->path.size() == shared;
        if (serves && shared >= most && !outranked) {
            best = item;
            most = shared;
        }
    }
    return best;
}

void TomlEditor::insert(const KeyPath& path, const std::string& value) {
    const std::optional<TomlItem> near = neighbour_of(path);
    if (!near && path.size() > 1) {
        append_header({path.begin(), path.end() - 1});
        if (!neighbour_of(path)) {
            throw FileError("cannot write the key " + in_quotes(as_utf8(joined(path))) + ": it must be UTF-8");
        }
        insert(path, value);
    } else if (!near) {
        // Comments that lead straight into the first table are its own, unless they open the file.
        const std::size_t top = line_start(0);
        const std::size_t first = items_.empty() ? text_.size() : line_start(items_.front().begin);
        std::size_t place = first;
        while (place > top && text_[line_start(place - 1)] == '#') {
            place = line_start(place - 1);
        }
        insert_line(place == top ? first : place, key_text(path) + " = " + value + (items_.empty() ? "" : newline_));
    } else if (!near->is_header && is_table(*near) && shared_parts(near->path, path) == near->path.size()) {
        const std::size_t last = text_.find_last_not_of(" \t", near->end - 2);
        const std::string entry = key_text(path, near->path.size()) + " = " + value;
        const bool is_empty = last == near->value;
        replace(last + 1, is_empty ? near->end - 1 : last + 1, is_empty ? " " + entry + " " : ", " + entry);
    } else {
        const std::size_t start = line_start(near->begin);
        insert_line(next_line(near->end),
                    text_.substr(start, near->begin - start) + key_text(path, near->table_depth) + " = " + value);
    }
}

void TomlEditor::insert_line(std::size_t place, const std::string& line) {
    replace(place, place, (place == line_start(place) ? "" : newline_) + line + newline_);
}

void TomlEditor::append_header(const KeyPath& path) {
    const bool has_gap = text_.size() == line_start(0) || text_.ends_with("\n" + newline_);
    insert_line(text_.size(), (has_gap ? "" : newline_) + "[" + key_text(path) + "]");
}

void TomlEditor::add_table(const KeyPath& path) {
    if (std::ranges::none_of(items_,
                             [&](const TomlItem& item) { return shared_parts(item.path, path) == path.size(); })) {
        neighbour_of(path) ? insert(path, "{}") : append_header(path);
    }
}

void TomlEditor::remove(const KeyPath& path) {
    const std::string key = joined(path);
    const auto is_meant = [&](const TomlItem& item) {
        return joined(item.path) == key || shared_parts(item.path, path) == path.size();
    };
    while (true) {
        const auto found = std::find_if(items_.rbegin(), items_.rend(), is_meant);
        if (found == items_.rend()) {
            return;
        }
        const auto index = static_cast<std::size_t>(items_.rend() - found - 1);
        remove_item(index);
        // A comment under a header keeps the header too.
        if (index > 0 && items_[index - 1].is_header) {
            const std::size_t next = text_.find_first_not_of(" \t\r\n", items_[index - 1].end);
            if (next == std::string::npos || text_[next] == '[') {
                remove_item(index - 1);
            }
        }
    }
}

void TomlEditor::remove_item(std::size_t index) {
    const TomlItem item = items_[index];
    const std::size_t after = std::min(text_.find_first_not_of(" \t", item.end), text_.size());
    if (item.in_braces && text_[after] == ',') {
        replace(item.begin, text_.find_first_not_of(" \t", after + 1), "");
    } else if (item.in_braces) {
        const std::size_t before = text_.find_last_not_of(" \t", item.begin - 1);
        text_[before] == ',' ? replace(before, item.end, "") : replace(before + 1, after, "");
    } else if (text_[after] == '#') {
        replace(item.begin, after, "");
    } else {
        std::size_t start = line_start(item.begin);
        const bool follows_gap = std::string_view(text_).substr(0, start).ends_with("\n" + newline_);
        const std::string_view rest = std::string_view(text_).substr(next_line(item.end));
        start -= follows_gap && (rest.empty() || rest.starts_with(newline_)) ? newline_.size() : 0;
        const bool opens_with_gap = start == line_start(0) && rest.starts_with(newline_);
        replace(start, next_line(item.end) + (opens_with_gap ? newline_.size() : 0), "");
    }
}

} // namespace gambol::io
