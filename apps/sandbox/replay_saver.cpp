#include "sandbox/replay_saver.hpp"

#include "sandbox/panel.hpp"

#include <filesystem>

namespace gambol::app {
namespace {

std::string unused_name() {
    for (int number = 1;; ++number) {
        std::string name = "gambol-" + std::to_string(number) + ".replay";
        if (std::error_code ignored; !std::filesystem::exists(name, ignored)) {
            return name;
        }
    }
}

} // namespace

void ReplaySaver::save() {
    constexpr double notice_time = 4; // Seconds.
    time_left_ = notice_time;
    if (!session_.recording() || !write_file_) {
        notice_ = "Only a game on this machine can be saved as a replay";
        return;
    }
    try {
        const std::string name = unused_name();
        write_file_(name, session_.recording()->bytes());
        notice_ = "Saved " + name;
    } catch (const FileError& error) {
        notice_ = error.what();
    }
}

void ReplaySaver::show() const {
    if (time_left_ > 0) {
        begin_panel("notice", {0.5F, 1}, passive_panel);
        ImGui::TextUnformatted(notice_.c_str());
        ImGui::End();
    }
}

} // namespace gambol::app
