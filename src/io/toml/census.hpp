#pragma once

#include <map>
#include <string>
#include <string_view>

namespace gambol::io {

/// How much a TOML text holds. It is found without parsing, which takes a hundred times the memory of the text.
struct Census {
    std::size_t values = 0;
    std::map<std::string, std::size_t> tables{}; ///< In each list at the root, by its key in lower case.
    std::size_t cells = 0;                       ///< Between the samples of every `heights`.
};

/// It takes any text, and is right for valid TOML.
Census census_of(std::string_view text);

} // namespace gambol::io
