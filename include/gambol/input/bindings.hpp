#pragma once

#include <gambol/input/control.hpp>
#include <gambol/math/vector.hpp>

#include <string>
#include <vector>

namespace gambol {

struct Binding {
    /// One of `character_actions`, or any other name for an action of the application's, such as "pause".
    std::string action;
    std::vector<Control> controls;
};

enum class Stick : std::uint8_t { none, left, right };

struct StickSettings {
    Stick stick = Stick::none;
    float dead_zone = 0.15F; ///< A tilt up to this, in any direction, counts as none.
    float full_zone = 0.95F; ///< A tilt from this on counts as full, so that a worn stick still matches the keys.
    float response = 1;      ///< The power of the tilt between the two: over 1 gives finer control near the centre.
};

/// How devices become `Input`. `load_bindings` reads them from a file.
struct Bindings {
    std::vector<Binding> actions;
    StickSettings move_stick{.stick = Stick::left};
    StickSettings look_stick{.stick = Stick::right, .response = 2};
    /// Degrees of yaw and pitch for each count of the mouse. A negative value inverts its axis.
    Vec2 mouse_sensitivity{0.1F, 0.1F};
    /// Degrees a second of yaw and pitch at full tilt, or with a look key held. A negative value inverts its axis.
    Vec2 look_speed{220, 150};
    float trigger_threshold = 0.3F; ///< How far a trigger is pulled when it counts as down.

    /// Empty if nothing is bound to `action`.
    [[nodiscard]] std::span<const Control> controls(std::string_view action) const;
};

/// The actions that make up `Input`: `forward`, `back`, `left`, `right`, the four `look_*` and every button's name.
std::span<const std::string_view> character_actions();

} // namespace gambol
