#include "animation/rig/words.hpp"

namespace gambol::animation {
namespace {

enum class Letter { gap, small, capital, digit };

Letter kind_of(char letter) {
    if (letter >= 'A' && letter <= 'Z') {
        return Letter::capital;
    }
    if (letter >= '0' && letter <= '9') {
        return Letter::digit;
    }
    return (letter >= 'a' && letter <= 'z') || static_cast<unsigned char>(letter) > 127 ? Letter::small : Letter::gap;
}

} // namespace

Words words_of(std::string_view name) {
    name.remove_prefix(name.find_last_of(":|") + 1);
    Words words;
    Letter before = Letter::gap;
    for (std::size_t at = 0; at < name.size(); ++at) {
        const Letter kind = kind_of(name[at]);
        const bool leads_word = at + 1 < name.size() && kind_of(name[at + 1]) == Letter::small;
        if (kind != Letter::gap) {
            if (before == Letter::gap || (kind == Letter::digit) != (before == Letter::digit) ||
                (kind == Letter::capital && (before == Letter::small || leads_word))) {
                words.emplace_back();
            }
            words.back() += kind == Letter::capital ? static_cast<char>(name[at] - 'A' + 'a') : name[at];
        }
        before = kind;
    }
    return words;
}

bool is_among(std::string_view word, std::string_view list) {
    while (!list.empty()) {
        const std::size_t end = std::min(list.find(' '), list.size());
        if (list.substr(0, end) == word) {
            return true;
        }
        list.remove_prefix(std::min(end + 1, list.size()));
    }
    return false;
}

bool is_number(std::string_view word) {
    return !word.empty() && kind_of(word.front()) == Letter::digit;
}

} // namespace gambol::animation
