#include "sandbox/play.hpp"

#include "sandbox/platform/png.hpp"
#include "sandbox/sandbox.hpp"

#include <chrono>
#include <thread>
#include <utility>

namespace gambol::app {
namespace {

/// Where the driver does not wait for the screen, as in a minimised window, this keeps a core from spinning.
constexpr std::chrono::milliseconds shortest_frame{2};

using Clock = std::chrono::steady_clock;

/// Returns the seconds since `last`, and moves that on to now.
double wait_for_frame(Clock::time_point& last) {
    std::this_thread::sleep_until(last + shortest_frame);
    const Clock::time_point before = std::exchange(last, Clock::now());
    return std::chrono::duration<double>(last - before).count();
}

} // namespace

PlayEnd play(const PlayOptions& options) {
    Sandbox sandbox(options, Purpose::play);
    // The first frame compiles shaders, and its length is no part of the game.
    sandbox.draw();
    sandbox.present();
    Clock::time_point last = Clock::now();
    while (!sandbox.end()) {
        sandbox.update(wait_for_frame(last));
        sandbox.draw();
        sandbox.present();
    }
    return *sandbox.end();
}

std::string screenshot(const PlayOptions& options, double seconds) {
    std::string picture;
    film(options, seconds, 1, 1, [&](const std::string& frame) { picture = frame; });
    return picture;
}

void film(const PlayOptions& options, double seconds, int count, double rate,
          const std::function<void(const std::string&)>& take) {
    Sandbox sandbox(options, Purpose::screenshot);
    Session& session = sandbox.session();
    // A server cannot be hurried.
    for (Clock::time_point last = Clock::now(); session.online() && session.time() < seconds;) {
        session.advance(wait_for_frame(last));
    }
    session.skip_to(seconds);
    sandbox.set_authoring(options.author);
    if (options.workbench) {
        // Its camera takes a moment to come round to the side.
        sandbox.set_workbench(true);
        sandbox.update(1);
    }
    for (int frame = 0; frame < count; ++frame) {
        session.skip_to(seconds + frame / rate);
        take(encode_png(sandbox.photograph()));
    }
}

} // namespace gambol::app
