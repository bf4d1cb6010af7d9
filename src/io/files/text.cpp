#include "io/files/text.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cmath>
#include <vector>

namespace gambol::io {
namespace {

constexpr std::size_t longest_quote = 200;
constexpr std::size_t longest_list = 24;

/// How many letters must be added, dropped, changed or swapped with a neighbour to turn `a` into `b`.
std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::vector<std::size_t>> cost(a.size() + 1, std::vector<std::size_t>(b.size() + 1));
    for (std::size_t i = 0; i <= a.size(); ++i) {
        for (std::size_t j = 0; j <= b.size(); ++j) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            const std::size_t change = a[i - 1] == b[j - 1] ? 0 : 1;
            cost[i][j] = std::min({cost[i - 1][j] + 1, cost[i][j - 1] + 1, cost[i - 1][j - 1] + change});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                cost[i][j] = std::min(cost[i][j], cost[i - 2][j - 2] + 1);
            }
        }
    }
    return cost[a.size()][b.size()];
}

std::string_view last_part(std::string_view key) {
    return key.substr(key.rfind('.') + 1);
}

} // namespace

std::string fold_case(std::string_view text) {
    std::string folded(text);
    for (char& letter : folded) {
        if (letter >= 'A' && letter <= 'Z') {
            letter = static_cast<char>(letter - 'A' + 'a');
        }
    }
    return folded;
}

std::string text_of(double number) {
    std::array<char, 48> digits{};
    const bool ordinary = std::abs(number) >= 1e-6 && std::abs(number) < 1e15;
    const auto format = ordinary ? std::chars_format::fixed : std::chars_format::general;
    return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number, format).ptr};
}

std::string in_quotes(std::string_view text) {
    std::size_t length = std::min(text.size(), longest_quote);
    // A cut must not fall inside a UTF-8 letter.
    while (length > 0 && length < text.size() && (static_cast<unsigned char>(text[length]) & 0xC0U) == 0x80U) {
        --length;
    }
    std::string shown(text.substr(0, length));
    std::ranges::replace_if(shown, [](unsigned char letter) { return letter < ' ' || letter == 0x7F; }, '?');
    return "'" + shown + (length < text.size() ? "...'" : "'");
}

std::string unknown_word(std::string_view what, std::string_view word, std::span<const std::string_view> known) {
    std::string message = "unknown " + std::string(what) + " " + in_quotes(word);
    if (known.empty()) {
        return message;
    }
    const std::string typed = fold_case(word.substr(0, longest_quote));
    const auto distance = [&](std::string_view candidate) -> std::size_t {
        // The right name in the wrong group is as near as one wrong letter.
        return last_part(candidate) == last_part(typed) ? 1 : edit_distance(typed, candidate);
    };
    const std::string_view nearest = *std::ranges::min_element(known, {}, [&](std::string_view candidate) {
        return std::pair(distance(candidate), edit_distance(typed, candidate));
    });
    if (distance(nearest) <= std::max<std::size_t>(2, typed.size() / 3) || known.size() > longest_list) {
        return message + "; did you mean " + in_quotes(nearest) + "?";
    }
    message += "; the choices are";
    for (const std::string_view& choice : known) {
        message.append(&choice == known.data() ? " " : ", ").append(choice);
    }
    return message;
}

std::string_view misspelt_word(std::string_view word, std::span<const std::string_view> known) {
    const auto found = std::ranges::find_if(known, [&](std::string_view candidate) {
        return word.size() <= candidate.size() + 1 && edit_distance(word, candidate) == 1;
    });
    return found != known.end() && std::ranges::count(known, word) == 0 ? *found : "";
}

std::string over_limit(std::string_view whole, std::size_t limit, std::string_view things) {
    return std::string(whole) + " is over the limit of " + std::to_string(limit) + " " + std::string(things);
}

std::string as_utf8(std::string text) {
    int bytes_owed = 0;
    bool is_utf8 = true;
    for (const char letter : text) {
        const int ones = std::countl_one(static_cast<unsigned char>(letter));
        is_utf8 = is_utf8 && (ones == 1) == (bytes_owed > 0) && ones <= 4;
        bytes_owed = ones > 1 ? ones - 1 : bytes_owed - ones;
    }
    if (!is_utf8 || bytes_owed != 0) {
        std::ranges::replace_if(text, [](unsigned char letter) { return letter > 127; }, '?');
    }
    return text;
}

} // namespace gambol::io
