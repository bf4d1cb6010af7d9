#pragma once

#include <gambol/model/tuning.hpp>

#include <string>
#include <string_view>

namespace gambol::io {

/// The shortest digits that a file's reader turns back into exactly this float. They are valid JSON too.
std::string toml_number(float number);

/// As `toml_number`, in the precision of the argument.
std::string exact_toml_number(float number);
std::string exact_toml_number(double number);

/// In double quotes, with escapes. It is valid JSON too. Bytes that are not UTF-8 become U+FFFD.
std::string toml_string(std::string_view text);

/// One part of a dotted key: bare if it can be, and otherwise in quotes.
std::string toml_key(std::string_view name);

/// A parameter's value on one line, as a profile file holds it. It is valid JSON too.
std::string toml_value(const Value& value);

} // namespace gambol::io
