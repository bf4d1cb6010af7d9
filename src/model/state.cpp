#include "math/hashing.hpp"

#include <gambol/math/rotation.hpp>
#include <gambol/model/state.hpp>

#include <algorithm>

namespace gambol {
namespace {

float mix_degrees(float from, float to, float amount) {
    return wrap_degrees(from + wrap_degrees(to - from) * amount);
}

/// Exact where both are the same, so that a value at rest does not shimmer. `glm::mix` is not.
template <class Quantity, class Scalar> Quantity between(const Quantity& from, const Quantity& to, Scalar amount) {
    return from + (to - from) * amount;
}

} // namespace

Quat orientation(const State& state) {
    return state.frame * look_rotation(state.facing);
}

Quat view_rotation(const State& state, const Look& look) {
    return state.frame * look_rotation(look.yaw + state.turn, look.pitch);
}

std::uint64_t hash(const State& state) {
    return detail::mix_bytes(0, state);
}

State blend(const State& previous, const State& current, float alpha) {
    State drawn = current;
    if (previous.teleports != current.teleports || !(alpha < 1)) {
        return drawn;
    }
    const float amount = std::max(alpha, 0.0F);
    drawn.velocity = between(previous.velocity, current.velocity, amount);
    drawn.ground.velocity = between(previous.ground.velocity, current.ground.velocity, amount);
    drawn.stepped = between(previous.stepped, current.stepped, static_cast<double>(amount));
    drawn.height = between(previous.height, current.height, amount);
    drawn.turn = mix_degrees(previous.turn, current.turn, amount);
    drawn.facing = mix_degrees(previous.facing, current.facing, amount);
    drawn.look = {mix_degrees(previous.look.yaw, current.look.yaw, amount),
                  between(previous.look.pitch, current.look.pitch, amount)};
    drawn.position = between(previous.position, current.position, static_cast<double>(amount));
    if (previous.up != current.up) {
        // The body turns about its middle, so its feet swing round instead of cutting across.
        drawn.frame = mix_rotations(previous.frame, current.frame, amount);
        drawn.up = drawn.frame * Vec3(0, 1, 0);
        drawn.position += DVec3((between(previous.up, current.up, amount) - drawn.up) * (drawn.height / 2));
    }
    if (previous.attitude != current.attitude) {
        drawn.attitude = mix_rotations(previous.attitude, current.attitude, amount);
    }
    drawn.grip.point = previous.gripping() && previous.move == current.move
                           ? between(previous.grip.point, current.grip.point, amount)
                           : current.grip.point + Vec3(current.position - drawn.position);
    if (previous.move == current.move && previous.move_time <= current.move_time) {
        drawn.move_time = between(previous.move_time, current.move_time, amount);
    }
    return drawn;
}

} // namespace gambol
