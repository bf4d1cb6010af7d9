#pragma once

#include "animation/rig/proportions.hpp"

#include <gambol/model/state.hpp>
#include <gambol/motor/output.hpp>
#include <gambol/world/world.hpp>

namespace gambol::animation {

/// Plants feet on the ground, keeps them where they were put, and lowers the body so that they reach.
/// It works in metres along the world's axes, about the body's position.
class Feet {
public:
    struct Frame {
        const World& world;
        const State& state;
        Transform placement; ///< From model space.
        Vec3 travel{0};      ///< Of the body over its ground, since the last frame.
        float turn = 0;      ///< Degrees by which the ground turned it.
        float stepped = 0;   ///< The part of the travel that was up steps.
        bool stands = false;
        Vec2 contact{0};                            ///< As the pose has it: see `Footfalls`.
        std::array<std::optional<Contact>, 2> legs; ///< Where leg springs bear.
        float dt = 0;
    };

    /// Bends the legs of `local`, and keeps `model` matching all else. Returns how far model space must move up.
    float update(const Proportions& proportions, const Frame& frame, std::span<Transform> local,
                 std::span<Transform> model);
    void cut() { *this = {}; }

    [[nodiscard]] bool is_planted(int side) const { return feet_[side].planted; }
    /// 1 while it stands, to 0.
    [[nodiscard]] float weight() const { return weight_; }

private:
    struct Foot {
        bool planted = false;
        Vec3 anchor{0};  ///< Where its ball was put down.
        Vec3 shift{0};   ///< Level, from where the pose has it.
        float rise = 0;  ///< Of the ground under it, above the plane that the body stands on.
        float floor = 0; ///< Likewise, above the body's position.
        float pull = 0;  ///< How far it is drawn down from the pose, to bear weight.
        Quat tilt = no_rotation;
        float step_left = 0; ///< Seconds of a step of its own, which takes it back to where the pose has it.
        // This frame's goal.
        Vec3 ankle{0};
        float spare = 0; ///< How much lower it could swing.
        Quat rotation = no_rotation;
    };

    void aim_foot(int index, const Proportions& proportions, const Frame& frame, const Transform& posed);
    /// Returns how far the foot is above the ground under it, given its `clearance` over the floor that it follows.
    float follow_ground(int index, const Proportions& proportions, const Frame& frame, const Vec3& ball,
                        float clearance);
    void roll_pelvis(const Proportions& proportions, const Frame& frame, std::span<Transform> local,
                     std::span<Transform> model);
    void settle_pelvis(const Proportions& proportions, const Frame& frame, std::span<const Transform> model);

    std::array<Foot, 2> feet_{};
    float weight_ = 0;
    float pelvis_ = 0;
    float climb_ = 0;     ///< m/s up a flight of steps, on average.
    float narrowing_ = 0; ///< The share by which a stance is drawn in, where a foot could not reach the ground.
    float roll_ = 0;      ///< Degrees by which the right hip is up.
    bool fresh_ = true;
};

} // namespace gambol::animation
