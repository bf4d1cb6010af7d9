#pragma once

#include "animation/rig/proportions.hpp"

#include <optional>

namespace gambol::animation {

/// Angles are in degrees from hanging straight down, and mean the same on both sides.
struct LimbPosture {
    float swing = 0;  ///< Forward.
    float spread = 0; ///< Outward.
    float bend = 0;   ///< Of the knee or elbow.
    float twist = 0;  ///< Outward.
    float tip = 0;    ///< Points the toes, or bends the wrist back. With a `target`, a foot's is against the floor.
    /// Where the wrist, or the floor under the ball of the foot, is. It stands in for `swing`, `spread` and `bend`.
    std::optional<Vec3> target{};
    Vec3 pole{0}; ///< With a `target`: where the knee or elbow points, if not its usual way.
};

/// Degrees.
struct Bend {
    float forward = 0;
    float left = 0; ///< A turn about the upright axis.
    float lean_left = 0;

    [[nodiscard]] Quat rotation(float share = 1) const;
};

/// A pose that any humanoid can take.
struct Posture {
    enum class Anchor : std::uint8_t {
        pelvis, ///< `place` is the pelvis.
        middle, ///< `place` is the middle of the body's mass, which a tumble turns about.
        floor,  ///< Likewise, but at the height where the body rests on the floor.
    };

    Transform frame{}; ///< All the rest is relative to this, which is in model space.
    Vec3 place{0};
    Anchor anchor = Anchor::pelvis;
    Quat body = no_rotation;
    Bend trunk{}; ///< Against the hips.
    Bend head{};  ///< Against the chest.
    std::array<LimbPosture, 2> legs{};
    std::array<LimbPosture, 2> arms{};
    Vec2 contact{0}; ///< As in `Footfalls`.
    bool glides = false;

    /// Swaps left and right, for limbs that are posed by angles.
    void mirror();
};

/// Fills a local pose. `model` is scratch space of the same size.
void take_posture(const Proportions& proportions, const Posture& posture, std::span<Transform> local,
                  std::span<Transform> model);

} // namespace gambol::animation
