#pragma once

#include "io/files/text.hpp"
#include "online/line.hpp"

#include <CLI/CLI.hpp>

#include <charconv>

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

/// CLI11 alone would read "010" as octal, and let a number that is too large wrap round.
inline CLI::Validator whole_number(std::uint64_t least, std::uint64_t most = UINT64_MAX) {
    const auto check = [least, most](std::string& text) {
        std::uint64_t number = 0;
        const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
        if (error != std::errc() || end != text.data() + text.size() || number < least || number > most) {
            return "must be a whole number from " + std::to_string(least) + " to " +
                   (most == UINT64_MAX ? "2^64 - 1" : std::to_string(most)) + ", not " + io::in_quotes(text);
        }
        text = std::to_string(number);
        return std::string();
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
