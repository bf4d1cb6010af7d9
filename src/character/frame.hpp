#pragma once

#include <gambol/moves/move_context.hpp>

// A tick runs in the frame of what the character last stood on or held. Between ticks that is `Ground::velocity`.
namespace gambol::detail {

/// For a character in the air that has made its move: sets `Ground::velocity` to the change of frame that is due.
void follow_hold(MoveContext& context);

/// The velocity of what is below the character, if anything is near enough to matter.
std::optional<Vec3> velocity_below(const MoveContext& context);

/// Whether a character at `velocity` is more nearly at rest in `frame` than it is now.
inline bool suits(const Vec3& frame, const Vec3& velocity) {
    return glm::length(velocity - frame) < glm::length(velocity);
}

/// Makes the state's velocities those in the world again.
inline void leave_frame(State& state, const Vec3& frame_velocity) {
    if (frame_velocity != Vec3(0)) {
        state.velocity += frame_velocity;
        state.ground.velocity += frame_velocity;
    }
}

} // namespace gambol::detail
