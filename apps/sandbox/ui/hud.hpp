#pragma once

#include "sandbox/platform/window.hpp"
#include "sandbox/session/session.hpp"

union SDL_Event; // NOLINT(readability-identifier-naming)

namespace gambol::app {

enum class GuiInput : std::uint8_t {
    none,    ///< It leaves the cursor alone too.
    pointer, ///< The mouse, and typing in a field. Other keys and gamepads are the game's.
    all,
};

/// ImGui and ImPlot, set up for one window.
class Gui {
public:
    explicit Gui(const Window& window);
    Gui(const Gui&) = delete;
    Gui& operator=(const Gui&) = delete;
    ~Gui();

    void handle(const SDL_Event& event);
    void begin_frame(GuiInput input);
    /// Draws over the bound framebuffer.
    void end_frame();
};

// Call these between a `Gui`'s `begin_frame` and `end_frame`.

/// A list to choose from. Returns the entry that was picked in this frame.
std::optional<std::size_t> pick(const char* label, const std::vector<std::string>& names,
                                std::optional<std::size_t> current);

/// Frames the picture, and labels it in its corner.
void show_caption(const std::string& text);
/// Speed, move, profile, camera and checkpoint.
void show_status(const Session& session);
/// It has a gamepad column if there is a `gamepad_name`.
void show_controls(const Session& session, const std::string& gamepad_name);

enum class MenuChoice : std::uint8_t { none, resume, workbench, author, quit };
MenuChoice show_pause_menu(Session& session);

} // namespace gambol::app
