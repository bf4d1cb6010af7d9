#pragma once

#include <gambol/math/vector.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <initializer_list>
#include <string_view>
#include <type_traits>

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
    game_5,
    game_6,
    game_7,
    game_8,
    game_9,
    game_10,
    game_11,
    game_12,
    game_13,
    game_14,
    game_15,
    game_16,
};

struct ButtonName {
    Button button;
    std::string_view name;
};

/// Every button, as files spell it.
inline constexpr std::array<ButtonName, 26> button_names{{
    {Button::jump, "jump"},       {Button::sprint, "sprint"},
    {Button::crouch, "crouch"},   {Button::aim, "aim"},
    {Button::dodge, "dodge"},     {Button::grapple, "grapple"},
    {Button::dive, "dive"},       {Button::prone, "prone"},
    {Button::slow, "slow"},       {Button::swap_shoulder, "swap_shoulder"},
    {Button::game_1, "game_1"},   {Button::game_2, "game_2"},
    {Button::game_3, "game_3"},   {Button::game_4, "game_4"},
    {Button::game_5, "game_5"},   {Button::game_6, "game_6"},
    {Button::game_7, "game_7"},   {Button::game_8, "game_8"},
    {Button::game_9, "game_9"},   {Button::game_10, "game_10"},
    {Button::game_11, "game_11"}, {Button::game_12, "game_12"},
    {Button::game_13, "game_13"}, {Button::game_14, "game_14"},
    {Button::game_15, "game_15"}, {Button::game_16, "game_16"},

}};

/// A set of up to 32 buttons.
struct Buttons {
    std::uint32_t bits = 0;

    constexpr Buttons() = default;
    constexpr Buttons(std::initializer_list<Button> buttons) {
        for (const Button button : buttons) {
            set(button);
        }
    }

    static constexpr Buttons all() { return of(~0U); }

    [[nodiscard]] constexpr bool has(Button button) const { return (bits & bit(button)) != 0; }
    constexpr void set(Button button, bool down = true) { bits = down ? bits | bit(button) : bits & ~bit(button); }

    friend constexpr Buttons operator|(Buttons a, Buttons b) { return of(a.bits | b.bits); }
    friend constexpr Buttons operator&(Buttons a, Buttons b) { return of(a.bits & b.bits); }
    /// Those of `a` that are not in `b`.
    friend constexpr Buttons operator-(Buttons a, Buttons b) { return of(a.bits & ~b.bits); }
    friend constexpr bool operator==(Buttons, Buttons) = default;

    static constexpr Buttons of(std::uint32_t bits) {
        Buttons buttons;
        buttons.bits = bits;
        return buttons;
    }

private:
    static constexpr std::uint32_t bit(Button button) { return 1U << static_cast<unsigned>(button); }
};

/// Where the player looks, in degrees, relative to `State::frame` and `State::turn`.
struct Look {
    float yaw = 0;   ///< 0 faces -Z and -90 faces +X.
    float pitch = 0; ///< -90 to 90; positive looks up.
};

/// A game's own part of an `Input`, such as a weapon slot or a throttle. It arrives exactly, and costs nothing while it
/// is zeros. Like `Input::held` it is repeated in place of a lost input, so send what must happen once as a press.
struct GameInput {
    std::array<std::byte, 32> bytes{};

    /// Give `Own` no padding.
    template <class Own> static GameInput of(const Own& own) {
        static_assert(std::is_trivially_copyable_v<Own> && sizeof(Own) <= sizeof(bytes));
        GameInput input;
        std::memcpy(input.bytes.data(), &own, sizeof(Own));
        return input;
    }
    /// On a server these are whatever bytes a client chose: check them, and keep `bool` out of `Own`.
    template <class Own> [[nodiscard]] Own as() const {
        static_assert(std::is_trivially_copyable_v<Own> && sizeof(Own) <= sizeof(bytes));
        Own own;
        std::memcpy(static_cast<void*>(&own), bytes.data(), sizeof(Own));
        return own;
    }

    friend bool operator==(const GameInput&, const GameInput&) = default;
};

/// What a player or an AI wants during one tick.
struct Input {
    Vec2 move{0}; ///< Right and forward, relative to the look's yaw. A length over 1 counts as 1.
    Look look{};
    Buttons held{}; ///< Down now. A button that was up in the last tick counts as pressed.
    /// Went down since the last tick, for taps that `held` cannot show. These count as held for this tick.
    Buttons pressed{};
    GameInput game{};
};

} // namespace gambol
