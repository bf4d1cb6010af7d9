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
    bool weight = true; ///< It leans, skids, steps round and lengthens its stride.
    bool look = true;   ///< The head turns to where the player looks.
};

/// Where model space is in the world.
struct Placement {
    DVec3 position{0};
    Quat rotation = no_rotation;
    float scale = 1;

    [[nodiscard]] DVec3 operator*(const Vec3& point) const { return position + DVec3(rotation * (scale * point)); }
};

/// The point of model space that `placement` takes to `point`.
inline Vec3 relative(const Placement& placement, const DVec3& point) {
    return glm::conjugate(placement.rotation) * Vec3(point - placement.position) / placement.scale;
}

/// A foot that has come down.
struct Footstep {
    Limb foot = Limb::left_foot;
    Contact contact{};
    float speed = 0; ///< m/s of the body over that surface.

    /// For `Feedback`.
    [[nodiscard]] Event event() const { return {events::footstep, speed, contact.body}; }
};

/// Where a game wants a wrist or an ankle, in the world.
struct Target {
    DVec3 position{0};
    /// With no rotation, a foot is flat and points along -Z, and a hand hangs down with its thumb that way.
    std::optional<Quat> rotation{};
    float weight = 1;
};

/// What keeps a hand or a foot in its place.
struct Grasp {
    DVec3 point{0};
    float weight = 0;     ///< 0 for one that is free, to 1.
    bool is_rope = false; ///< The hand is on the line to `point`.
    Vec3 slide{0};        ///< Unit, along a ledge or a rung that it could hold elsewhere; or zero.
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
    /// With prediction, call this in its place, with the client's `take_events` and `output`.
    void notice(std::span<const TimedEvent> events, const Output& output);
    void notice(const Event& event);

    /// A humanoid's limb goes to it in a moment, and stays until it is set to nothing.
    void set_target(Limb limb, const std::optional<Target>& target);
    /// Until it is set to nothing, the head turns to this in place of where the player looks.
    void look_at(const std::optional<DVec3>& point);
    /// Blends a local pose of the game's own into the next `update`, before weight and IK: all of it, or the joint
    /// `from` and those that hang from it. Each call goes on top of the last.
    void add_pose(std::span<const Transform> pose, float weight = 1, int from = no_joint);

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
    /// Those of the last `update`, on the ground or on a wall. A creature has none.
    [[nodiscard]] std::span<const Footstep> footsteps() const;
    [[nodiscard]] Grasp grasp(Limb limb) const;

private:
    struct Stages;
    std::unique_ptr<Stages> stages_;
};

} // namespace gambol::animation
