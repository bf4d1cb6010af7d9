#pragma once

#include <cstdint>

namespace gambol {

/// The part of `SharedMemory` that stances and limbs use. It is for the library's own use.
struct LimbMemory {
    static constexpr std::uint8_t ducking = 1U << 0U; ///< See `StanceCondition::ducking`.
    static constexpr std::uint16_t whole_change = 0xFFFF;

    float rise_speed = 0;          ///< m/s of the torso on its legs, relative to the ground.
    float stature = 0;             ///< The `body.height` that it has had room to grow to; 0 for the profile's.
    std::uint16_t change_left = 0; ///< Of the change of stance, out of `whole_change`.
    std::uint8_t change = 0;       ///< Which change that is.
    std::uint8_t flags = 0;

    [[nodiscard]] constexpr bool has(std::uint8_t flag) const { return (flags & flag) != 0; }
    constexpr void set(std::uint8_t flag, bool on) {
        flags = static_cast<std::uint8_t>(on ? flags | flag : flags & ~flag);
    }
};

} // namespace gambol
