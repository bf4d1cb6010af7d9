#pragma once

#include "camera/filters.hpp"

#include <gambol/character/profile.hpp>
#include <gambol/model/tuning.hpp>

namespace gambol::detail {

/// How the first-person view departs from an eye that is fixed to the body.
struct HeadMotion {
    float rise = 0;       ///< Metres.
    float roll = 0;       ///< Degrees; positive tilts the top of the view to the left.
    float widening = 0;   ///< Degrees of field of view.
    float step_share = 1; ///< How much of the glide over steps it keeps.
};

ParameterList first_person_parameters();

class Head {
public:
    /// `yaw` is the view's, in `State::frame`.
    HeadMotion update(const Profile& profile, const State& state, float yaw, float dt);

    void shift_origin(const DVec3& offset) { last_position_ += offset; }

private:
    void count_paces(const Profile& profile, const State& state, float dt);
    float dip(const Tuning& tuning, const State& state, float dt);

    DVec3 last_position_{0};
    double paces_ = 0; ///< From 0 to 2: the left foot's, then the right's.
    float fall_speed_ = 0;
    Follower<float> gait_;
    Follower<Vec3> wall_normal_;
    Follower<float> haste_;
    Spring<float> dip_;
};

} // namespace gambol::detail
