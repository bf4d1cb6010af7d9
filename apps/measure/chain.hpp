#pragma once

#include "measure/course.hpp"

#include <string>
#include <vector>

namespace gambol::app {

/// One thing that the player does.
enum class Action : std::uint8_t {
    jump,         ///< A tap, or held if that goes higher.
    charged_jump, ///< Letting go of a full charge.
    air_jump,
    wall_jump,
    slide,
    jump_kick,
    dodge,
    dash,
    bullet_jump,
    glide,
    leap,
};

/// A run-up, and then some actions in order. Forward is held throughout.
struct Chain {
    std::string name;
    std::vector<Action> actions{};
    Buttons gait{};
    bool from_rest = false;
    bool side_wall = false;
    bool strafes = false; ///< In the air it steers for speed, as the classic rule rewards.

    [[nodiscard]] bool has(Action action) const;
};

/// What the player is free to choose in a chain.
struct Timing {
    double place = 0; ///< The x at which the first action comes.
    double pitch = 0; ///< Degrees, for a bullet jump.
    /// Seconds from each action to the next. Of many air jumps, all after the second wait as it does.
    std::vector<double> waits{};
};

/// The index in `Timing::waits` of the wait before each action but the first.
std::vector<std::size_t> wait_slots(const Chain& chain);

/// Each jump, and each usual chain, that the profile allows.
std::vector<Chain> chains_of(const Subject& subject);

} // namespace gambol::app
