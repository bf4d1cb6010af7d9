#include "report/plain_text.hpp"

#include "io/toml/value_text.hpp"

#include <algorithm>
#include <array>
#include <charconv>

namespace gambol::app {
namespace {

/// Writes each byte of `special` as `before`, its code and a semicolon.
std::string with_entities(std::string_view text, std::string_view special, std::string_view before) {
    std::string written;
    for (const char letter : printable(text)) {
        if (special.find(letter) == std::string_view::npos) {
            written += letter;
        } else {
            written.append(before).append(std::to_string(letter)).append(";");
        }
    }
    return written;
}

} // namespace

std::string printable(std::string_view text) {
    constexpr std::string_view replacement = "\xEF\xBF\xBD";
    // A TOML string has all that is unprintable as \uXXXX.
    const std::string quoted = io::toml_string(text);
    std::string_view rest = std::string_view(quoted).substr(1, quoted.size() - 2);
    std::string shown;
    while (!rest.empty()) {
        const bool banned_in_xml = rest.starts_with("\xEF\xBF\xBE") || rest.starts_with("\xEF\xBF\xBF");
        if (rest.starts_with("\\u") || banned_in_xml) {
            shown += replacement;
            rest.remove_prefix(banned_in_xml ? 3 : 6);
        } else {
            rest.remove_prefix(rest.front() == '\\' ? 1 : 0);
            shown += rest.front();
            rest.remove_prefix(1);
        }
    }
    return shown;
}

std::size_t letter_count(std::string_view text) {
    return std::ranges::count_if(text, [](unsigned char byte) { return (byte & 0xC0U) != 0x80U; });
}

std::string xml_text(std::string_view text) {
    return with_entities(text, "<>&\"'", "&#");
}

std::string dot_label(std::string_view text) {
    std::string label = "\"";
    // Graphviz reads entities in labels, and letters after a backslash.
    for (const char letter : with_entities(text, "&", "&#")) {
        label.append(letter == '"' || letter == '\\' ? "\\" : "").append(1, letter);
    }
    return label + "\"";
}

std::string mermaid_label(std::string_view text) {
    // A label may hold HTML, Markdown and formulas. Only within a word is an underscore no emphasis.
    const bool is_word = !text.empty() && text.front() != '_' &&
                         text.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") == std::string_view::npos;
    return "\"" + with_entities(text, is_word ? "" : "!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~", "#") + "\"";
}

std::string csv_field(std::string_view text) {
    std::string field = printable(text);
    const std::size_t first = field.find_first_not_of(' ');
    if (first != std::string::npos && std::string_view("=+-@").find(field[first]) != std::string_view::npos) {
        field.insert(0, "'");
    }
    if (field.find_first_of(",;\"") == std::string::npos) {
        return field;
    }
    std::string quoted = "\"";
    for (const char letter : field) {
        quoted.append(letter == '"' ? 2 : 1, letter);
    }
    return quoted + "\"";
}

std::string fixed(double number, int decimals) {
    std::array<char, 330> digits{}; // Enough for any double.
    char* end =
        std::to_chars(digits.data(), digits.data() + digits.size(), number, std::chars_format::fixed, decimals).ptr;
    const std::string_view text(digits.data(), end);
    const bool is_zero = text.find_first_not_of("-0.") == std::string_view::npos;
    return std::string(text.substr(is_zero && text.front() == '-' ? 1 : 0));
}

} // namespace gambol::app
