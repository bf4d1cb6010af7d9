#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace gambol::io {

/// The statements of an OBJ or MTL file, word by word.
class ObjText {
public:
    explicit ObjText(std::string text);

    /// Goes to the next statement and returns its keyword, in lower case; empty at the end.
    std::string next();
    /// Empty at the end of the statement, or at a comment.
    std::string_view word();
    /// All the rest, as a name with spaces is.
    std::string_view rest();
    [[nodiscard]] std::size_t line() const { return line_; }

private:
    void skip_blanks();
    bool skip_line_end();

    std::string text_;
    std::size_t at_ = 0;
    std::size_t line_ = 0;
};

/// As in `1`, `-.25`, `3,5` or `1e-3`, whatever the locale. NaN if it spells that or an infinity.
std::optional<double> number_in(std::string_view word);

} // namespace gambol::io
