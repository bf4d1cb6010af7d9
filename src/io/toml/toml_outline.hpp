#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace gambol::io {

/// The parts of a dotted key, in lower case.
using KeyPath = std::vector<std::string>;

/// Where one header or `key = value` stands in a TOML text. Places are offsets in bytes.
struct TomlItem {
    KeyPath path;                ///< From the root.
    std::size_t table_depth = 0; ///< How many parts of `path` the header or the braces round it supply.
    bool is_header = false;
    bool in_braces = false;
    std::size_t begin = 0;
    std::size_t value = 0; ///< Where the value begins.
    std::size_t end = 0;
};

/// The items of valid TOML, in the order of the text. Tables inside arrays are left out.
std::vector<TomlItem> outline_of(std::string_view text);

} // namespace gambol::io
