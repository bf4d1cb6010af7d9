#pragma once

#include "io/files/paths.hpp"

#include <span>
#include <string>
#include <string_view>

namespace gambol::io {

/// `text` with its ASCII letters in lower case. Names in files are compared this way.
std::string fold_case(std::string_view text);

/// The shortest digits that read back as exactly `number`.
std::string text_of(double number);

/// A user's text for a message: in quotes, on one line, and cut short if it is very long.
std::string in_quotes(std::string_view text);

/// Reads "unknown `what` 'word'; did you mean 'nearest'?", or lists `known` if none of them is near.
std::string unknown_word(std::string_view what, std::string_view word, std::span<const std::string_view> known);

/// The word of `known` that `word` is one slip of the fingers from; empty if there is none.
std::string_view misspelt_word(std::string_view word, std::span<const std::string_view> known);

/// Reads "`whole` is over the limit of `limit` `things`".
std::string over_limit(std::string_view whole, std::size_t limit, std::string_view things);

/// Older tools write names in other encodings. Unless `text` is UTF-8, each letter of it beyond ASCII becomes a ?.
std::string as_utf8(std::string text);

} // namespace gambol::io
