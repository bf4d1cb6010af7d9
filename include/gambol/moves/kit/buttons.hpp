#pragma once

#include <gambol/moves/move_context.hpp>

// For a move whose button a designer chooses.

namespace gambol::kit {

inline constexpr auto button_words = [] {
    std::array<std::string_view, button_names.size()> words;
    std::ranges::transform(button_names, words.begin(), &ButtonName::name);
    return words;
}();

/// `initial` is one of ours, up to `swap_shoulder`.
constexpr Choice button_choice(Name key, Button initial, std::string_view help) {
    return {key, static_cast<int>(initial), button_words, help};
}

inline Button chosen_button(const MoveContext& context, const Choice& choice) {
    return button_names[context.tuning[choice]].button;
}

} // namespace gambol::kit
