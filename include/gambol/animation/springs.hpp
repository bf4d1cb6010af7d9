#pragma once

#include <gambol/animation/chain.hpp>

namespace gambol::animation {

/// Secondary motion for one character. `Animator` has its own.
class Springs {
public:
    /// What the body did in one frame.
    struct Motion {
        Transform placement{}; ///< From model space to the world's axes, about the body's position.
        Vec3 travel{0};        ///< Metres that this position moved.
        float speed = 0;       ///< m/s, for the curves.
        bool diving = false;
        float dt = 0;
    };

    /// `skeleton` must outlive it.
    Springs(const Skeleton& skeleton, std::span<const Chain> chains, const SpringSettings& settings);

    /// Bends the sprung joints of `local`, and fills all of `model` from it.
    void update(const Motion& motion, std::span<Transform> local, std::span<Transform> model);
    /// Makes the next `update` start at rest.
    void cut() { fresh_ = true; }

private:
    /// A point that trails a target.
    struct Follower {
        Vec3 target{0};
        Vec3 offset{0};
        Vec3 velocity{0}; ///< In the world.
    };
    struct Link {
        int joint = no_joint;
        Spring spring;
        Vec3 tip{0};
        Follower root{};
        Follower end{};
        Quat rotation = no_rotation; ///< Of its target, in the world.
        float twist = 0;             ///< Radians about the bone.
        float spin = 0;
    };
    struct Step;

    void bend(Link& link, const Step& step, const Motion& motion, Transform& joint) const;

    const Skeleton* skeleton_;
    SpringSettings settings_;
    std::vector<Link> links_; ///< In the order of their joints.
    bool fresh_ = true;
};

} // namespace gambol::animation
