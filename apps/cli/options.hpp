#pragma once

#include "online/line.hpp"

#include <CLI/CLI.hpp>

// Options that several commands have.
namespace gambol::app {

inline std::string check_not_empty(const std::string& text) {
    return text.empty() ? "must not be empty" : "";
}

/// `CLI::Range` would let NaN through.
inline CLI::Validator number_in(double least, double most) {
    const auto check = [=](const std::string& text) {
        double number = 0;
        const bool valid = CLI::detail::lexical_cast(text, number) && number >= least && number <= most;
        return valid ? ""
                     : "must be a number from " + CLI::detail::to_string(least) + " to " +
                           CLI::detail::to_string(most) + ", not '" + text + "'";
    };
    return {check, ""};
}

/// `timeout` and `line` must outlive the parsing.
inline std::vector<CLI::Option*> add_line_options(CLI::App& command, double& timeout, LineOptions& line) {
    const auto add = [&](const char* name, const char* unit, double scale, double most, double& value,
                         const char* help) {
        const auto set = [scale, &value](double number) { value = number * scale; };
        return command.add_option_function<double>(name, set, help)->option_text(unit)->check(number_in(0, most));
    };
    return {command.add_option("--timeout", timeout, "Give up after this much silence; 5 without it")
                ->option_text("SECONDS")
                ->check(number_in(0.1, 3600)),
            add("--lag", "MS", 0.001, 1000, line.lag, "Simulate this round trip"),
            add("--jitter", "MS", 0.001, 500, line.jitter, "Let each trip be this much longer or shorter"),
            add("--loss", "PERCENT", 0.01, 100, line.loss, "Lose this share of the packets, each way")};
}

} // namespace gambol::app
