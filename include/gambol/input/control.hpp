#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

namespace gambol {

enum class Device : std::uint8_t { keyboard, mouse, gamepad };

/// A key's place on the keyboard, whatever the layout prints on it: its USB HID usage, which is also its SDL scancode.
enum class Key : std::uint8_t {};

/// A wheel's notch is a press and a release.
enum class MouseButton : std::uint8_t { left, middle, right, back, forward, wheel_up, wheel_down };

/// By place: `south` is A on an Xbox pad and cross on a PlayStation one.
enum class PadButton : std::uint8_t {
    south,
    east,
    west,
    north,
    back,
    guide,
    start,
    left_stick,
    right_stick,
    left_shoulder,
    right_shoulder,
    up,
    down,
    left,
    right,
    // These two are pressed by their axes.
    left_trigger = 128,
    right_trigger,
};

/// Sticks run from -1 to 1, positive to the right and up. Triggers run from 0 to 1.
enum class PadAxis : std::uint8_t { left_x, left_y, right_x, right_y, left_trigger, right_trigger };

/// Anything that is either down or up.
struct Control {
    Device device = Device::keyboard;
    std::uint8_t code = 0;

    constexpr Control() = default;
    constexpr Control(Key key) : code(static_cast<std::uint8_t>(key)) {}
    constexpr Control(MouseButton button) : device(Device::mouse), code(static_cast<std::uint8_t>(button)) {}
    constexpr Control(PadButton button) : device(Device::gamepad), code(static_cast<std::uint8_t>(button)) {}

    friend constexpr bool operator==(Control, Control) = default;
};

struct ControlName {
    std::string_view name;
    Control control;
};

/// Every control that files can name, such as "w", "left_shift", "mouse_right" and "pad_south".
std::span<const ControlName> control_names();
std::optional<Control> find_control(std::string_view name);
/// Empty if it has none.
std::string_view control_name(Control control);

} // namespace gambol
