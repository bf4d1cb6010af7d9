#include "sandbox/ui/notice.hpp"

#include "sandbox/ui/panel.hpp"

#include <gambol/io/error.hpp>

namespace gambol::app {

void Notice::say(std::string text) {
    constexpr double letters_per_second = 20;
    text_ = std::move(text);
    is_complaint_ = false;
    time_left_ = 3 + static_cast<double>(text_.size()) / letters_per_second;
}

void Notice::complain(std::string text) {
    say(std::move(text));
    is_complaint_ = true;
    time_left_ *= 1.5;
}

void Notice::report(const std::function<std::string()>& action) {
    try {
        say(action());
    } catch (const FileError& error) {
        complain(error.what());
    }
}

void Notice::show() const {
    if (time_left_ > 0) {
        show_message("notice", {0.5F, 1}, text_,
                     is_complaint_ ? widgets::error_color : ImGui::GetStyleColorVec4(ImGuiCol_Text));
    }
}

} // namespace gambol::app
