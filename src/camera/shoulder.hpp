#pragma once

#include "camera/filters.hpp"
#include "camera/framing.hpp"

#include <gambol/model/state.hpp>
#include <gambol/model/tuning.hpp>

namespace gambol::detail {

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
