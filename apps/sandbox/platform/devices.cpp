#include "sandbox/platform/devices.hpp"

#include <SDL.h>

#include <algorithm>
#include <limits>
#include <utility>

namespace gambol::app {
namespace {

// Gambol numbers these as SDL does.
static_assert(static_cast<int>(PadButton::right) == SDL_CONTROLLER_BUTTON_DPAD_RIGHT);
static_assert(static_cast<int>(PadAxis::right_trigger) == SDL_CONTROLLER_AXIS_TRIGGERRIGHT);
static_assert(static_cast<int>(MouseButton::forward) == SDL_BUTTON_X2 - SDL_BUTTON_LEFT);

void turn_wheel(const SDL_MouseWheelEvent& wheel, InputMapper& mapper) {
    const MouseButton way = wheel.y > 0 ? MouseButton::wheel_up : MouseButton::wheel_down;
    for (int notch = 0; notch < std::abs(wheel.y); ++notch) {
        mapper.set_control(way, true);
        mapper.set_control(way, false);
    }
}

} // namespace

Devices::Devices() {
    // If this fails there are no gamepads, and the keyboard still works. Those already plugged in arrive as events.
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
}

void Devices::handle(const SDL_Event& event, InputMapper& mapper) {
    switch (event.type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        if (event.key.repeat == 0 && event.key.keysym.scancode <= std::numeric_limits<std::uint8_t>::max()) {
            mapper.set_control(static_cast<Key>(event.key.keysym.scancode), event.type == SDL_KEYDOWN);
        }
        break;
    case SDL_MOUSEMOTION:
        if (mouse_captured_) {
            mapper.move_mouse(Vec2(event.motion.xrel, event.motion.yrel));
        }
        break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        if (event.button.button >= SDL_BUTTON_LEFT && event.button.button <= SDL_BUTTON_X2) {
            mapper.set_control(static_cast<MouseButton>(event.button.button - SDL_BUTTON_LEFT),
                               event.type == SDL_MOUSEBUTTONDOWN);
        }
        break;
    case SDL_MOUSEWHEEL:
        turn_wheel(event.wheel, mapper);
        break;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        set_button(event.cbutton.which, event.cbutton.button, event.type == SDL_CONTROLLERBUTTONDOWN, mapper);
        break;
    case SDL_CONTROLLERDEVICEADDED:
        plug(event.cdevice.which);
        break;
    case SDL_CONTROLLERDEVICEREMOVED:
        unplug(event.cdevice.which, mapper);
        break;
    default:
        break;
    }
}

void Devices::plug(int device_index) {
    Gamepad gamepad{{SDL_GameControllerOpen(device_index), SDL_GameControllerClose}};
    if (gamepad.device) {
        gamepads_.try_emplace(SDL_JoystickGetDeviceInstanceID(device_index), std::move(gamepad));
    }
}

void Devices::unplug(int instance, InputMapper& mapper) {
    for (int button = 0; button <= SDL_CONTROLLER_BUTTON_DPAD_RIGHT; ++button) {
        set_button(instance, button, false, mapper);
    }
    gamepads_.erase(instance);
}

void Devices::set_button(int instance, int button, bool down, InputMapper& mapper) {
    const auto found = gamepads_.find(instance);
    if (found == gamepads_.end() || button > SDL_CONTROLLER_BUTTON_DPAD_RIGHT || found->second.down[button] == down) {
        return;
    }
    found->second.down[button] = down;
    mapper.set_control(static_cast<PadButton>(button), std::ranges::any_of(gamepads_, [&](const auto& entry) {
                           return entry.second.down.test(button);
                       }));
}

void Devices::read_axes(InputMapper& mapper) const {
    for (int axis = 0; axis <= SDL_CONTROLLER_AXIS_TRIGGERRIGHT; ++axis) {
        int furthest = 0;
        for (const auto& [instance, gamepad] : gamepads_) {
            const int value =
                SDL_GameControllerGetAxis(gamepad.device.get(), static_cast<SDL_GameControllerAxis>(axis));
            furthest = std::abs(value) > std::abs(furthest) ? value : furthest;
        }
        const bool points_down = axis == SDL_CONTROLLER_AXIS_LEFTY || axis == SDL_CONTROLLER_AXIS_RIGHTY;
        mapper.set_axis(static_cast<PadAxis>(axis),
                        static_cast<float>(points_down ? -furthest : furthest) / SDL_JOYSTICK_AXIS_MAX);
    }
}

void Devices::capture_mouse(bool captured) {
    if (captured != mouse_captured_) {
        mouse_captured_ = captured;
        SDL_SetRelativeMouseMode(captured ? SDL_TRUE : SDL_FALSE);
    }
}

void Devices::rumble(float strength) {
    constexpr Uint32 lasts = 150; // Milliseconds.
    const auto level = static_cast<Uint16>(std::lround(strength * std::numeric_limits<Uint16>::max()));
    if (std::exchange(rumbling_, level > 0) || level > 0) {
        for (const auto& [instance, gamepad] : gamepads_) {
            SDL_GameControllerRumble(gamepad.device.get(), level, level, lasts);
        }
    }
}

std::string Devices::gamepad_name() const {
    if (gamepads_.empty()) {
        return {};
    }
    const char* name = SDL_GameControllerName(gamepads_.rbegin()->second.device.get());
    return name != nullptr && *name != '\0' ? name : "Gamepad";
}

} // namespace gambol::app
