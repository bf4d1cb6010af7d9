#pragma once

#include <gambol/math/vector.hpp>

namespace gambol::detail {

/// The frame that the view is level in. It keeps up with the body round a planet, and eases after a sudden turn.
class Horizon {
public:
    Quat update(const Quat& body_frame, float settle_time, float dt);

private:
    Quat body_frame_ = no_rotation;
    Quat shown_ = no_rotation;
    float gap_speed_ = 0; ///< Degrees a second; negative as the gap closes.
};

} // namespace gambol::detail
