#include "io/toml/value_text.hpp"

#include "io/files/text.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cmath>
#include <locale>
#include <sstream>

namespace gambol::io {
namespace {

/// The bytes of the UTF-8 letter that starts `text`, or 0 if none does.
std::size_t letter_length(std::string_view text) {
    const auto lead = static_cast<unsigned char>(text.front());
    const auto length = static_cast<std::size_t>(std::countl_one(lead));
    if (length == 0) {
        return 1;
    }
    if (length == 1 || length > 4 || length > text.size()) {
        return 0;
    }
    std::uint32_t code = lead & (0x7FU >> length);
    for (const char next : text.substr(1, length - 1)) {
        if ((static_cast<unsigned char>(next) & 0xC0U) != 0x80U) {
            return 0;
        }
        code = code << 6U | (static_cast<unsigned char>(next) & 0x3FU);
    }
    constexpr std::array<std::uint32_t, 5> least{0, 0, 0x80, 0x800, 0x10000};
    const bool surrogate = code >= 0xD800 && code < 0xE000;
    return code >= least[length] && code <= 0x10FFFF && !surrogate ? length : 0;
}

std::string curve_text(const Curve& curve) {
    std::string text;
    for (const Curve::Point& point : curve.points()) {
        text += (text.empty() ? "[" : ", [") + toml_number(point.x) + ", " + toml_number(point.y) + "]";
    }
    return "[" + text + "]";
}

} // namespace

std::string toml_number(float number) {
    std::array<char, 64> digits{};
    const bool ordinary = number == 0 || (std::abs(number) >= 1e-6F && std::abs(number) < 1e15F);
    const auto format = ordinary ? std::chars_format::fixed : std::chars_format::scientific;
    char* end = std::to_chars(digits.data(), digits.data() + digits.size(), number, format).ptr;
    std::string text(digits.data(), end);
    if (text == "-0") {
        return "-0.0"; // As a whole number it would lose its sign.
    }
    // Files are read as doubles, and rounding twice can end on the float next door.
    double read = 0;
    std::istringstream stream(text); // Apple's library has no `from_chars` for doubles.
    stream.imbue(std::locale::classic());
    stream >> read;
    return static_cast<float>(read) == number ? text : text_of(static_cast<double>(number));
}

std::string exact_toml_number(float number) {
    return toml_number(number);
}

std::string exact_toml_number(double number) {
    return number == 0 ? toml_number(static_cast<float>(number)) : text_of(number);
}

std::string toml_string(std::string_view text) {
    std::string quoted = "\"";
    while (!text.empty()) {
        const std::size_t length = letter_length(text);
        const auto letter = static_cast<unsigned char>(text.front());
        if (length == 0) {
            quoted += "\\uFFFD";
        } else if (letter == '"' || letter == '\\') {
            quoted.append(1, '\\').append(1, text.front());
        } else if (letter < ' ' || letter == 0x7F) {
            constexpr std::string_view hex = "0123456789ABCDEF";
            quoted.append("\\u00").append(1, hex[letter >> 4U]).append(1, hex[letter & 0xFU]);
        } else {
            quoted += text.substr(0, length);
        }
        text.remove_prefix(std::max<std::size_t>(length, 1));
    }
    return quoted + "\"";
}

std::string toml_key(std::string_view name) {
    constexpr std::string_view bare = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_-";
    const bool is_bare = !name.empty() && name.find_first_not_of(bare) == std::string_view::npos;
    return is_bare ? std::string(name) : toml_string(name);
}

std::string toml_value(const Value& value) {
    if (const auto* number = std::get_if<double>(&value)) {
        return toml_number(static_cast<float>(*number));
    }
    if (const auto* on = std::get_if<bool>(&value)) {
        return *on ? "true" : "false";
    }
    if (const auto* text = std::get_if<std::string>(&value)) {
        return toml_string(*text);
    }
    return curve_text(std::get<Curve>(value));
}

} // namespace gambol::io
