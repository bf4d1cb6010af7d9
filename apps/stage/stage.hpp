#pragma once

#include <gambol/io/level.hpp>
#include <gambol/jolt/world.hpp>

#include <memory>

namespace gambol::app {

struct BodyPose {
    DVec3 position{0};
    Quat rotation = no_rotation;
};

/// A level, alive in a Jolt physics system of its own.
class Stage {
public:
    /// `gravity` (m/s²) pulls the dynamic bodies.
    explicit Stage(const Level& level, float gravity = 20);
    Stage(const Stage&) = delete;
    Stage& operator=(const Stage&) = delete;
    ~Stage();

    /// Moves kinematic and dynamic bodies through the next tick. Call it before characters step.
    void advance(double dt);

    [[nodiscard]] JoltWorld& world();
    [[nodiscard]] const JoltWorld& world() const;
    [[nodiscard]] JPH::PhysicsSystem& physics();
    /// Where `Level::bodies[index]` is now.
    [[nodiscard]] BodyPose pose(std::size_t index) const;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

} // namespace gambol::app
