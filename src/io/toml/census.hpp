#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace gambol::io {

/// How much a TOML text holds. It is found without parsing, which takes a hundred times the memory of the text.
struct Census {
    std::size_t values = 0;
    /// The line of each table in each list at the root, by its key in lower case.
    std::map<std::string, std::vector<std::uint32_t>> tables{};
    std::size_t cells = 0; ///< Between the samples of every `heights`.
};

/// It takes any text, and is right for valid TOML.
Census census_of(std::string_view text);

} // namespace gambol::io
