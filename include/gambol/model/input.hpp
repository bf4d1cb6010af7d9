#pragma once

#include <gambol/math/vector.hpp>

#include <array>
#include <cstdint>
#include <initializer_list>
#include <string_view>

namespace gambol {

enum class Button : std::uint8_t {
    jump,
    sprint,
    crouch,
    aim,
    dodge,
    grapple,
    dive,
    prone,
    slow,
    swap_shoulder,
    // Free for a game's own moves.
    game_1 = 12,
    game_2,
    game_3,
    game_4,
};

struct ButtonName {
    Button button;
    std::string_view name;
};

/// Every button, as files spell it.
inline constexpr std::array<ButtonName, 14> button_names{{
    {Button::jump, "jump"},
    {Button::sprint, "sprint"},
    {Button::crouch, "crouch"},
    {Button::aim, "aim"},
    {Button::dodge, "dodge"},
    {Button::grapple, "grapple"},
    {Button::dive, "dive"},
    {Button::prone, "prone"},
    {Button::slow, "slow"},
    {Button::swap_shoulder, "swap_shoulder"},
    {Button::game_1, "game_1"},
    {Button::game_2, "game_2"},
    {Button::game_3, "game_3"},
    {Button::game_4, "game_4"},
}};

/// A set of buttons.
struct Buttons {
    std::uint16_t bits = 0;

    constexpr Buttons() = default;
    constexpr Buttons(std::initializer_list<Button> buttons) {
        for (const Button button : buttons) {
            set(button);
        }
    }

    static constexpr Buttons all() { return of(~0); }

    [[nodiscard]] constexpr bool has(Button button) const { return (bits & bit(button)) != 0; }
    constexpr void set(Button button, bool down = true) {
        bits = static_cast<std::uint16_t>(down ? bits | bit(button) : bits & ~bit(button));
    }

    friend constexpr Buttons operator|(Buttons a, Buttons b) { return of(a.bits | b.bits); }
    friend constexpr Buttons operator&(Buttons a, Buttons b) { return of(a.bits & b.bits); }
    /// Those of `a` that are not in `b`.
    friend constexpr Buttons operator-(Buttons a, Buttons b) { return of(a.bits & ~b.bits); }
    friend constexpr bool operator==(Buttons, Buttons) = default;

private:
    static constexpr unsigned bit(Button button) { return 1U << static_cast<unsigned>(button); }
    static constexpr Buttons of(int bits) {
        Buttons buttons;
        buttons.bits = static_cast<std::uint16_t>(bits);
        return buttons;
    }
};

/// Where the player looks, in degrees, relative to `State::frame` and `State::turn`.
struct Look {
    float yaw = 0;   ///< 0 faces -Z and -90 faces +X.
    float pitch = 0; ///< -90 to 90; positive looks up.
};

/// What a player or an AI wants during one tick.
struct Input {
    Vec2 move{0}; ///< Right and forward, relative to the look's yaw. A length over 1 counts as 1.
    Look look{};
    Buttons held{}; ///< Down now. A button that was up in the last tick counts as pressed.
    /// Went down since the last tick, for taps that `held` cannot show. These count as held for this tick.
    Buttons pressed{};
};

} // namespace gambol
