#include "sandbox/play.hpp"

#include "sandbox/png.hpp"
#include "sandbox/sandbox.hpp"

#include <chrono>
#include <thread>

namespace gambol::app {
namespace {

/// Where the driver does not wait for the screen, as in a minimised window, this keeps a core from spinning.
constexpr std::chrono::milliseconds shortest_frame{2};

} // namespace

PlayEnd play(const PlayOptions& options) {
    using Clock = std::chrono::steady_clock;
    Sandbox sandbox(options, Purpose::play);
    // The first frame compiles shaders, and its length is no part of the game.
    sandbox.draw();
    sandbox.present();
    Clock::time_point last = Clock::now();
    while (!sandbox.end()) {
        std::this_thread::sleep_until(last + shortest_frame);
        const Clock::time_point now = Clock::now();
        sandbox.update(std::chrono::duration<double>(now - last).count());
        last = now;
        sandbox.draw();
        sandbox.present();
    }
    return *sandbox.end();
}

std::string screenshot(const PlayOptions& options, double seconds) {
    Sandbox sandbox(options, Purpose::screenshot);
    sandbox.session().skip_to(seconds);
    sandbox.set_authoring(options.author);
    return encode_png(sandbox.photograph());
}

} // namespace gambol::app
