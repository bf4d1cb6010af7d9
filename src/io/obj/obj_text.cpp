#include "io/obj/obj_text.hpp"

#include "io/files/text.hpp"

#include <algorithm>
#include <charconv>
#include <limits>

namespace gambol::io {
namespace {

bool ends_line(char letter) {
    return letter == '\n' || letter == '\r' || letter == '\0';
}

bool is_blank(char letter) {
    return letter == ' ' || letter == '\t';
}

} // namespace

ObjText::ObjText(std::string text) : text_(std::move(text)), at_(text_.starts_with("\xEF\xBB\xBF") ? 3 : 0) {}

bool ObjText::skip_line_end() {
    if (at_ == text_.size()) {
        return false;
    }
    at_ += text_[at_] == '\r' && text_[at_ + 1] == '\n' ? 2 : 1;
    ++line_;
    return true;
}

void ObjText::skip_blanks() {
    for (;;) {
        if (text_[at_] == '\\' && ends_line(text_[at_ + 1])) {
            ++at_;
            skip_line_end();
        } else if (is_blank(text_[at_])) {
            ++at_;
        } else {
            return;
        }
    }
}

std::string ObjText::next() {
    for (;;) {
        if (line_ == 0) {
            line_ = 1;
        } else if (rest(); !skip_line_end()) {
            return {};
        }
        if (const std::string_view keyword = word(); !keyword.empty()) {
            return fold_case(keyword);
        }
    }
}

std::string_view ObjText::word() {
    skip_blanks();
    const std::size_t begin = at_;
    while (!is_blank(text_[at_]) && !ends_line(text_[at_]) && text_[begin] != '#' &&
           (text_[at_] != '\\' || !ends_line(text_[at_ + 1]))) {
        ++at_;
    }
    return std::string_view(text_).substr(begin, at_ - begin);
}

std::string_view ObjText::rest() {
    skip_blanks();
    const std::size_t begin = at_;
    while (!ends_line(text_[at_])) {
        ++at_;
    }
    const std::string_view all = std::string_view(text_).substr(begin, at_ - begin);
    return all.substr(0, all.find_last_not_of(" \t") + 1);
}

// `std::from_chars` for a double is missing from Apple's library, and `strtod` follows the locale.
std::optional<double> number_in(std::string_view word) {
    const auto take = [&](std::string_view letters) {
        const bool is_there = !word.empty() && letters.find(word[0]) != std::string_view::npos;
        word.remove_prefix(is_there ? 1 : 0);
        return is_there;
    };
    const double sign = word.starts_with('-') ? -1 : 1;
    take("+-");
    double digits = 0;
    std::int64_t exponent = 0;
    bool has_digit = false;
    for (const bool is_fraction : {false, true}) {
        for (const bool goes_on = !is_fraction || take(".,");
             goes_on && !word.empty() && word[0] >= '0' && word[0] <= '9'; word.remove_prefix(1)) {
            const bool counts = digits < 1e18;
            digits = counts ? 10 * digits + (word[0] - '0') : digits;
            exponent += (counts ? 0 : 1) - (is_fraction ? 1 : 0);
            has_digit = true;
        }
    }
    if (has_digit && take("eE")) {
        take("+");
        int power = 0;
        const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), power);
        has_digit = error == std::errc();
        word.remove_prefix(end - word.data());
        exponent += power;
    }
    if (!has_digit || !word.empty()) {
        const std::string rest = fold_case(word);
        return rest.starts_with("nan") || rest.starts_with("inf") || rest.starts_with('#')
                   ? std::optional(std::numeric_limits<double>::quiet_NaN())
                   : std::nullopt;
    }
    double scale = 1;
    for (std::int64_t left = std::min<std::int64_t>(std::abs(exponent), 100); left > 0; --left) {
        scale *= 10;
    }
    return sign * (exponent < 0 ? digits / scale : digits * scale);
}

} // namespace gambol::io
