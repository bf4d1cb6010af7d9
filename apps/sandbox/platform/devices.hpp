#pragma once

#include <gambol/input/mapper.hpp>

#include <bitset>
#include <map>
#include <memory>
#include <string>

union SDL_Event;            // NOLINT(readability-identifier-naming)
struct _SDL_GameController; // NOLINT(readability-identifier-naming, bugprone-reserved-identifier)

namespace gambol::app {

/// Reports SDL's keyboard, mouse and gamepads to an input mapper. All gamepads steer the one player.
class Devices {
public:
    Devices();

    void handle(const SDL_Event& event, InputMapper& mapper);
    /// Call once a frame, after the events.
    void read_axes(InputMapper& mapper) const;
    /// While it is captured, the mouse is hidden and turns the view.
    void capture_mouse(bool captured);
    /// Sets every gamepad's rumble, from 0 to 1. Call it each frame: it dies away by itself, as during a pause.
    void rumble(float strength);

    /// Empty if there is no gamepad.
    [[nodiscard]] std::string gamepad_name() const;

private:
    struct Gamepad {
        std::unique_ptr<_SDL_GameController, void (*)(_SDL_GameController*)> device;
        std::bitset<16> down{};
    };

    void plug(int device_index);
    void unplug(int instance, InputMapper& mapper);
    void set_button(int instance, int button, bool down, InputMapper& mapper);

    std::map<int, Gamepad> gamepads_; ///< By SDL's instance id.
    bool mouse_captured_ = false;
    bool rumbling_ = false;
};

} // namespace gambol::app
