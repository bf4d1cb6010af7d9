#include "animation/weight/lean.hpp"

#include "animation/algebra.hpp"

#include <utility>

namespace gambol::animation {

void Lean::update(const Vec3& velocity, bool leans, float dt) {
    // For each m/s². It is far less than balance would ask, since a game's character changes speed as no person can.
    constexpr float degrees_per_change = 1.1F;
    constexpr float deepest = 20;
    constexpr float frequency = 14; // Radians a second.
    constexpr float damping = 0.38F;
    if (dt <= 0) {
        return;
    }
    const Vec3 change = velocity - std::exchange(velocity_, velocity).value_or(velocity);
    // Frames may be shorter than ticks, and see all of a tick's change at once.
    urge_ += ((leans ? change * (degrees_per_change / dt) : Vec3{0}) - urge_) * closing(30, dt);
    const Vec3 wanted = limit_length(urge_, deepest);
    const float swing = frequency * std::sqrt(1 - damping * damping);
    const Vec3 offset = degrees_ - wanted;
    const Vec3 other = (speed_ + offset * (damping * frequency)) / swing;
    const float decay = std::exp(-damping * frequency * dt);
    const Vec3 after = (offset * std::cos(swing * dt) + other * std::sin(swing * dt)) * decay;
    speed_ = (other * std::cos(swing * dt) - offset * std::sin(swing * dt)) * (swing * decay) -
             after * (damping * frequency);
    degrees_ = wanted + after;
    if (constexpr float unseen = 1e-3F; glm::length(degrees_) + glm::length(speed_) + glm::length(urge_) < unseen) {
        degrees_ = speed_ = urge_ = Vec3{0};
    }
}

} // namespace gambol::animation
