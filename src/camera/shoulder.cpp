#include "camera/shoulder.hpp"
#include "camera/parameters.hpp"
#include <gambol/motor/parameters.hpp>

#include <algorithm>

namespace gambol::detail {
namespace {

using namespace parameters::camera;

float aim_level(const Tuning& tuning, const State& state) {
    if (!state.held.has(Button::aim)) {
        return 0;
    }
    return state.grounded() ? 1 : tuning[air_aim_share];
}

/// It comes from the velocity, not from chasing the position, so at a steady speed it cannot jitter.
Vec3 trail_for(const Tuning& tuning, const State& state) {
    const Vec3 velocity = state.velocity - state.ground.velocity;
    const float excess = std::max(glm::length(velocity) - tuning[trail_speed], 0.0F);
    return direction_or(velocity, Vec3(0)) * -std::min(excess * tuning[trail_lag], tuning[trail_limit]);
}

} // namespace

Framing Shoulder::update(const Tuning& tuning, const State& state, float dt) {
    const float standing = tuning[parameters::height];
    // A low roof keeps the body down after the button is let go.
    const bool low = state.held.has(Button::crouch) || state.height < standing;
    crouch_progress_ = advance(crouch_progress_, low ? 1 : 0, tuning[crouch_time], dt);
    const float share = 1 - (1 - tuning[crouch_share]) * quartic_in_out(crouch_progress_);
    const float side = side_.update(state.memory.other_shoulder != 0 ? -1 : 1, quartic_out, tuning[swap_time], dt);
    const float aim = aim_.update(aim_level(tuning, state), cubic_in_out, tuning[aim_time], dt);
    // On limbs the feet jump from stair to stair, so unless steps are smoothed, only the torso is steady.
    const bool on_torso = state.stance != 0 && tuning[step_time] == 0;
    const float top = on_torso ? state.height : standing;
    return {.pivot_height = std::max(top - tuning[pivot_depth], top / 2) * (on_torso ? 1 : share),
            .side = side * tuning[shoulder_offset],
            .trail = trail_.update(trail_for(tuning, state), tuning[catch_up_time], dt),
            .fov = tuning[fov] + (tuning[aim_fov] - tuning[fov]) * aim};
}

} // namespace gambol::detail
