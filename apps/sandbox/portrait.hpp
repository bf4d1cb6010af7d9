#pragma once

#include "sandbox/features/puppet.hpp"

#include <gambol/camera/camera.hpp>

namespace gambol::app {

/// A camera that looks at a character from nearby.
struct Portrait {
    Look look{112, -8}; ///< Relative to the character: at yaw 0 it is behind, and at -90 on its left.
    float zoom = 1;     ///< At 1 the whole character fits the height of the picture.

    [[nodiscard]] View view_of(const Puppet& puppet, const State& state) const;
};

/// The best of a few portraits that has nothing in the way.
Portrait clear_portrait(const Puppet& puppet, const Profile& profile, const World& world, const State& state);

} // namespace gambol::app
