#pragma once

#include <gambol/input/bindings.hpp>

#include <string_view>

namespace gambol::io {

/// As `save_bindings`, into a copy of the file `original`, with its comments and order. It replaces only bindings.
void save_bindings_copy(std::string_view original, std::string_view utf8_path, const Bindings& bindings);

} // namespace gambol::io
