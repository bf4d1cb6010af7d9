#pragma once

#include "animation/rig/proportions.hpp"

#include <gambol/animation/animator.hpp>

namespace gambol::animation {

/// Takes hands and feet to the targets that a game sets, and back.
class Targets {
public:
    void set(Limb limb, const std::optional<Target>& target);
    /// `model` must match `local`, and is out of date afterwards.
    void update(const Proportions& proportions, const Placement& placement, float dt, std::span<Transform> local,
                std::span<const Transform> model);
    void shift_origin(const DVec3& offset);

    /// Its weight is the one that has been reached.
    [[nodiscard]] const Target& of(Limb limb) const { return limbs_[static_cast<std::size_t>(limb)].shown; }
    [[nodiscard]] bool any() const;

private:
    struct Aim {
        Target shown{.weight = 0};
        float wanted = 0;
    };

    std::array<Aim, 4> limbs_{};
};

} // namespace gambol::animation
