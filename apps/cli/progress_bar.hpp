#pragma once

#include <algorithm>
#include <iostream>
#include <string>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace gambol::app {

/// On standard error. It redraws one line on a terminal, and in a log prints a line for each tenth.
class ProgressBar {
public:
    /// `share` is from 0 to 1, and `note` follows the percentage.
    void show(double share, const std::string& note = "") {
        constexpr std::size_t width = 40;
        const auto percent = static_cast<std::size_t>(100 * std::clamp(share, 0.0, 1.0));
        const std::size_t step = terminal_ ? percent : percent / 10;
        if (step <= shown_step_) {
            return;
        }
        shown_step_ = step;
        const std::size_t filled = percent * width / 100;
        std::cerr << "[" + std::string(filled, '#') + std::string(width - filled, '.') + "] " +
                         std::to_string(percent) + "%" + note + (terminal_ ? "\033[K\r" : "\n");
    }

    void clear() const { std::cerr << (terminal_ ? "\033[K" : ""); }

private:
    bool terminal_ = isatty(2) != 0;
    std::size_t shown_step_ = 0;
};

} // namespace gambol::app
