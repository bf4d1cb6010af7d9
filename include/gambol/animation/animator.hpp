#pragma once

#include <gambol/animation/character.hpp>
#include <gambol/animation/chooser.hpp>
#include <gambol/world/world.hpp>

namespace gambol::animation {

/// Which stages follow the clips and procedural poses.
struct AnimatorOptions {
    bool foot_ik = true;
    bool hand_ik = true;
    bool springs = true;
};

/// Where model space is in the world.
struct Placement {
    DVec3 position{0};
    Quat rotation = no_rotation;
    float scale = 1;

    [[nodiscard]] DVec3 operator*(const Vec3& point) const { return position + DVec3(rotation * (scale * point)); }
};

/// Poses one character. It only reads the state, so it is no part of rewinding, and it allocates only as it is made.
class Animator {
public:
    /// `character` must pass its `check`, and outlive the animator unchanged.
    explicit Animator(const Character& character, const AnimatorOptions& options = {});
    Animator(Animator&& other) noexcept;
    Animator& operator=(Animator&& other) noexcept;
    ~Animator();

    /// Call after each step.
    void notice(const Output& output);
    /// Call once a frame, with the blended state.
    void update(const Profile& profile, const World& world, const State& state, float frame_dt);
    /// Makes the next `update` start afresh, as a teleport does.
    void cut();

    /// Goes with `shift_origin` of the state.
    void shift_origin(const DVec3& offset);

    [[nodiscard]] const Placement& placement() const;
    [[nodiscard]] std::span<const Transform> local_pose() const;
    [[nodiscard]] std::span<const Transform> model_pose() const;
    [[nodiscard]] const ClipMix& mix() const;
    /// In the world. For a bone that the character lacks, the middle of its body.
    [[nodiscard]] DVec3 position_of(Bone bone) const;

private:
    struct Stages;
    std::unique_ptr<Stages> stages_;
};

} // namespace gambol::animation
