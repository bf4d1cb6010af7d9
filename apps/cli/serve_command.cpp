#include "cli/serve_command.hpp"

#include "cli/commands.hpp"

#include <chrono>
#include <csignal>
#include <iostream>
#include <thread>

namespace gambol::app {
namespace {

volatile std::sig_atomic_t interrupted = 0;

} // namespace

int serve_command(ServeOptions options) {
    using Clock = std::chrono::steady_clock;
    using Seconds = std::chrono::duration<double>;
    Scenario scenario = load_scenario(options.level, {.profile = options.profile, .model_scale = options.scale});
    print_notes(scenario);
    const std::string profile = scenario.profile.name;
    options.server.address = resolve(options.server.address);
    options.server.log = [](const std::string& line) { std::cout << line << '\n' << std::flush; };
    Server server(std::move(scenario), options.level, options.server);
    for (const int signal : {SIGINT, SIGTERM}) {
        std::signal(signal, [](int) { interrupted = 1; });
    }
    options.server.log("serving " + options.level + " with " + profile + " on " + server.address().text());

    // After a longer stall it drops the time instead of racing through it.
    constexpr double longest_catch_up = 0.25;
    const Clock::time_point start = Clock::now();
    const auto now = [&] { return Seconds(Clock::now() - start).count(); };
    for (double due = 0; interrupted == 0 && (options.duration == 0 || now() < options.duration);) {
        server.tick(now());
        due = std::max(due + 1 / server.tick_rate(), now() - longest_catch_up);
        std::this_thread::sleep_for(Seconds(due - now()));
    }
    return exit_ok;
}

} // namespace gambol::app
