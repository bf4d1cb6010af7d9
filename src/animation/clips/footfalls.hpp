#pragma once

#include "animation/rig/proportions.hpp"

#include <gambol/animation/clip.hpp>

namespace gambol::animation {

/// When a clip's feet bear weight, and how it travels over them.
class Footfalls {
public:
    Footfalls() = default;
    Footfalls(const Proportions& proportions, const Clip& clip);

    /// For the left and right foot: 1 on the ground, 0 off it.
    [[nodiscard]] Vec2 contact(float time) const;
    /// m/s in model space; 0 for a clip that stays where it is.
    [[nodiscard]] const Vec3& velocity() const { return velocity_; }
    /// The share of the clip at which the left foot is half-way through its contact.
    [[nodiscard]] float phase() const;

private:
    static constexpr int steps = 96;

    std::array<Vec2, steps + 1> contacts_{};
    Vec3 velocity_{0};
    float duration_ = 0;
};

} // namespace gambol::animation
