#pragma once

#include "sandbox/devices.hpp"
#include "sandbox/hud.hpp"
#include "sandbox/play.hpp"
#include "sandbox/scenery.hpp"

namespace gambol::app {

enum class Purpose { play, screenshot };

/// A session in a window. The caller keeps the time: each frame, `update`, `draw` and `present`.
class Sandbox {
public:
    Sandbox(const PlayOptions& options, Purpose purpose);

    /// Takes SDL's events and plays on for `frame_dt` seconds.
    void update(double frame_dt);
    void draw();
    void present();
    /// Draws the session as it is.
    [[nodiscard]] Image photograph();

    /// Empty while it goes on.
    [[nodiscard]] std::optional<PlayEnd> end() const { return end_; }
    [[nodiscard]] bool paused() const { return paused_; }
    [[nodiscard]] Session& session() { return session_; }
    [[nodiscard]] const Window& window() const { return window_; }

private:
    void take_events();
    void take_actions();
    void set_paused(bool paused);

    // Files are read first, so that a mistake in one is told without a display and opens no window.
    Session session_;
    Window window_;
    Devices devices_;
    Gui gui_;
    Renderer renderer_;
    Scenery scenery_;
    std::vector<std::unique_ptr<Feature>> features_;
    bool shows_overlay_;
    bool shows_card_ = true;
    bool paused_ = false;
    std::optional<PlayEnd> end_;
};

} // namespace gambol::app
