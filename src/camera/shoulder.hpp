#pragma once

#include "camera/filters.hpp"

#include <gambol/model/state.hpp>
#include <gambol/model/tuning.hpp>

namespace gambol::detail {

/// Where a camera would be if nothing were in its way.
struct Framing {
    float pivot_height = 0; ///< Above the feet.
    float side = 0;         ///< Metres to the view's right.
    Vec3 trail{0};          ///< Metres, in world space.
    float fov = 0;
};

/// What the shoulder camera adds to the orbit camera.
class Shoulder {
public:
    Framing update(const Tuning& tuning, const State& state, float dt);

private:
    Tween side_;
    Tween aim_;
    float crouch_progress_ = 0;
    Follower<Vec3> trail_;
};

} // namespace gambol::detail
