#include "animation/ik/targets.hpp"

#include "animation/algebra.hpp"
#include "animation/ik/ik.hpp"

#include <gambol/math/easing.hpp>

namespace gambol::animation {

void Targets::set(Limb limb, const std::optional<Target>& target) {
    Aim& aim = limbs_.at(static_cast<std::size_t>(limb));
    const bool is_usable = target && is_finite(target->position) && target->weight > 0;
    aim.wanted = is_usable ? saturate(target->weight) : 0;
    if (is_usable) {
        const bool turns = target->rotation && is_finite(*target->rotation);
        aim.shown = {target->position, turns ? std::optional(glm::normalize(*target->rotation)) : std::nullopt,
                     aim.shown.weight};
    }
}

bool Targets::any() const {
    return std::ranges::any_of(limbs_, [](const Aim& aim) { return aim.wanted > 0 || aim.shown.weight > 0; });
}

void Targets::update(const Proportions& proportions, const Placement& placement, float dt, std::span<Transform> local,
                     std::span<const Transform> model) {
    constexpr float reach_time = 0.15F;
    for (std::size_t index = 0; index < limbs_.size(); ++index) {
        Target& target = limbs_[index].shown;
        target.weight = approach(target.weight, limbs_[index].wanted, dt / reach_time);
        if (target.weight <= 0) {
            continue;
        }
        const LimbBones& limb = limb_bones[index];
        const int end = proportions.joints[limb.end];
        const Transform posed = local[end];
        const Quat rotation = target.rotation ? glm::conjugate(placement.rotation) * *target.rotation *
                                                    proportions.straight[limb.end].rotation
                                              : model[end].rotation;
        // Far away, a point would lose its precision.
        const Vec3 way = limit_length(relative(placement, target.position) - model[end].position, 4 * standard_height);
        reach(proportions, limb, model[end].position + way * target.weight,
              nlerp(model[end].rotation, rotation, target.weight), local, model);
        if (!target.rotation && limb.fold > 0) {
            local[end].rotation = posed.rotation;
        }
    }
}

void Targets::shift_origin(const DVec3& offset) {
    for (Aim& aim : limbs_) {
        aim.shown.position += offset;
    }
}

} // namespace gambol::animation
