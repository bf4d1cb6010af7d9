#pragma once

#include "io/files/source.hpp"

#include <gambol/input/bindings.hpp>

namespace gambol::io {

/// As files spell them, in the order of `Stick`.
inline constexpr std::array<std::string_view, 3> stick_names{"none", "left", "right"};

/// Applies a bindings file.
void read_bindings(const Source& source, Bindings& bindings);

} // namespace gambol::io
