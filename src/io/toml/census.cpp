#include "io/toml/census.hpp"

#include "io/files/text.hpp"

#include <algorithm>

namespace gambol::io {
namespace {

class CensusTaker {
public:
    explicit CensusTaker(std::string_view text) : text_(text) {}

    Census take() {
        while (at_ < text_.size()) {
            const char letter = text_[at_];
            if (letter == '#') {
                at_ = text_.find('\n', at_);
            } else if (letter == '"' || letter == '\'') {
                skip_string();
            } else if (is_bare(letter)) {
                const std::size_t begin = at_;
                at_ = std::find_if_not(text_.begin() + static_cast<std::ptrdiff_t>(at_), text_.end(), is_bare) -
                      text_.begin();
                meet_word(text_.substr(begin, at_ - begin));
            } else {
                meet_sign(letter);
                ++at_;
            }
        }
        return std::move(census_);
    }

private:
    static bool is_bare(char letter) {
        return letter > ' ' && letter != '[' && letter != ']' && letter != '{' && letter != '}' && letter != ',' &&
               letter != '=' && letter != '#' && letter != '"' && letter != '\'';
    }

    std::uint32_t line() {
        line_ += static_cast<std::uint32_t>(std::ranges::count(text_.substr(counted_, at_ - counted_), '\n'));
        counted_ = at_;
        return line_;
    }

    void skip_string() {
        const std::string quote(1, text_[at_]);
        const std::string fence = text_.substr(at_).starts_with(quote + quote + quote) ? quote + quote + quote : quote;
        const std::size_t begin = at_ += fence.size();
        while (at_ < text_.size() && !text_.substr(at_).starts_with(fence)) {
            at_ += quote == "\"" && text_[at_] == '\\' ? 2 : 1;
        }
        meet_word(text_.substr(begin, at_ - begin));
        at_ = text_.find_first_not_of(quote, at_);
    }

    void meet_word(std::string_view word) {
        word_ = word;
        ++census_.values;
        samples_ += heights_depth_ > 0 ? 1 : 0;
    }

    void meet_sign(char letter) {
        if (letter == '=') {
            // That word was a key.
            census_.values -= std::min<std::size_t>(census_.values, 1);
            in_value_ = true;
            root_key_ = depth_ == 0 ? fold_case(word_) : root_key_;
            heights_depth_ = fold_case(word_) == "heights" ? depth_ + 1 : 0;
            rows_ = samples_ = 0;
        } else if (letter == '\n' && depth_ == 0) {
            in_value_ = false;
            heights_depth_ = 0;
        } else if (letter == '[' || letter == '{') {
            open(letter);
        } else if ((letter == ']' || letter == '}') && depth_ > 0) {
            close();
        }
    }

    void open(char letter) {
        has_header_ = has_header_ || !in_value_;
        census_.values += in_value_ ? 1 : 0;
        rows_ += heights_depth_ > 0 && depth_ == heights_depth_ ? 1 : 0;
        if (letter == '{' && depth_ == 1 && !has_header_) {
            census_.tables[root_key_].push_back(line());
        }
        ++depth_;
    }

    void close() {
        if (depth_ == 2 && !in_value_) {
            census_.tables[fold_case(word_)].push_back(line());
        }
        if (depth_-- == heights_depth_) {
            census_.cells += rows_ > 0 && samples_ > rows_ ? (rows_ - 1) * (samples_ / rows_ - 1) : 0;
            heights_depth_ = 0;
        }
    }

    std::string_view text_;
    Census census_;
    std::size_t at_ = 0;
    std::uint32_t line_ = 1; ///< At `counted_`.
    std::size_t counted_ = 0;
    std::size_t depth_ = 0;
    std::string_view word_;
    std::string root_key_;
    bool in_value_ = false;
    bool has_header_ = false;
    std::size_t heights_depth_ = 0;
    std::size_t rows_ = 0;
    std::size_t samples_ = 0;
};

} // namespace

Census census_of(std::string_view text) {
    return CensusTaker(text).take();
}

} // namespace gambol::io
