#include "input/avoidance.hpp"

#include <gambol/math/rotation.hpp>
#include <gambol/moves/kit/on_foot.hpp>

#include <algorithm>

namespace gambol::detail {

Avoidance avoid(const Profile& profile, const Crowd& crowd, const State& state, const Vec3& wish, float distance) {
    constexpr float horizon = 0.8F; // Seconds.
    constexpr float most_turn = 70; // Degrees.
    const Vec3 heading = direction_or(wish, Vec3(0));
    const Vec3 right = glm::cross(heading, state.up);
    const float speed = std::max(glm::length(flatten(state.velocity - state.ground.velocity, state.up)),
                                 profile.tuning[parameters::walk_speed] * glm::length(wish));
    Avoidance result;
    float turn = 0;
    for (const Bystander& other : crowd.around(state, std::min(2 * speed * horizon, 4 * state.height))) {
        const bool stands = profile.has(other.move, Trait::standing);
        result.queues = result.queues || (!stands && other.gap < state.radius);
        const Vec3 closing = heading * speed - flatten(other.velocity - state.ground.velocity, state.up);
        const float ahead = glm::dot(other.offset, heading);
        // Behind one who goes the same way it keeps its place, or a queue would spread along the wall.
        if (ahead <= 0 || ahead > distance + state.radius || (!stands && glm::dot(other.facing, heading) > 0.5F) ||
            glm::dot(closing, other.offset) <= 0) {
            continue;
        }
        const float time = glm::dot(other.offset, closing) / glm::dot(closing, closing);
        const Vec3 miss = other.offset - closing * time;
        const float room = 1.3F * (state.radius + other.radius);
        const float urgency = std::max(1 - glm::length(miss) / room, 0.0F) * std::max(1 - time / horizon, 0.0F);
        const bool goes_right = glm::dot(miss, right) < room * (stands ? 0.02F : 0.4F);
        turn += (goes_right ? -2.0F : 2.0F) * most_turn * urgency;
    }
    result.wish = turn_about(state.up, std::clamp(turn, -most_turn, most_turn)) * wish;
    return result;
}

} // namespace gambol::detail
