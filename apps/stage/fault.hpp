#pragma once

#include <gambol/io/scenario.hpp>

#include <algorithm>

namespace gambol::app {

namespace faults {
/// Does not compile for a word that files cannot name.
consteval std::string_view kind(std::string_view word) {
    return fault_kinds.at(static_cast<std::size_t>(std::ranges::find(fault_kinds, word) - fault_kinds.begin()));
}

inline constexpr std::string_view passed_through = kind("passed-through");
inline constexpr std::string_view sank = kind("sank");
inline constexpr std::string_view hovered = kind("hovered");
inline constexpr std::string_view stuck = kind("stuck");
inline constexpr std::string_view gained_energy = kind("gained-energy");
inline constexpr std::string_view gained_speed = kind("gained-speed");
inline constexpr std::string_view overran = kind("overran");
inline constexpr std::string_view camera_jumped = kind("camera-jumped");
} // namespace faults

struct Fault {
    std::string_view kind;
    std::string description; ///< What the player did, as in "passed through body 3".
};

} // namespace gambol::app
