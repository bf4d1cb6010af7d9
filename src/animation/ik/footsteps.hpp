#pragma once

#include "animation/rig/proportions.hpp"

#include <gambol/animation/animator.hpp>

namespace gambol::animation {

/// Notices each foot that comes down, and finds what it is on.
class Footsteps {
public:
    /// `balls` are those of the feet, in the world.
    void update(const World& world, const State& state, const std::array<bool, 2>& bear,
                const std::array<DVec3, 2>& balls, float size, float dt);
    void cut() { *this = {}; }

    FixedList<Footstep, 2> latest;

private:
    std::array<float, 2> seconds_up_{};
};

} // namespace gambol::animation
