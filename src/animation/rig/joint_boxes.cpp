#include "animation/rig/joint_boxes.hpp"

namespace gambol::animation {

std::vector<JointBox> joint_boxes(const Character& character) {
    constexpr float least_weight = 0.25F;
    std::vector<JointBox> boxes(character.skeleton.joints.size());
    for (const SkinPart& part : character.skin.parts) {
        for (const SkinVertex& vertex : part.hidden ? std::span<const SkinVertex>() : part.vertices) {
            for (int slot = 0; slot < 4; ++slot) {
                if (vertex.weights[slot] >= least_weight) {
                    const SkinBinding& binding = character.skin.bindings[vertex.bindings[slot]];
                    const Vec3 point(binding.to_joint * glm::vec4(vertex.position, 1));
                    JointBox& box = boxes[binding.joint];
                    box = {glm::min(box.low, point), glm::max(box.high, point)};
                }
            }
        }
    }
    return boxes;
}

Vec3 tip_of(const JointBox& box, const Transform& rest) {
    if (box.empty()) {
        return rest.position;
    }
    // A bone nearly always lies along one of its joint's axes.
    constexpr float axial_cosine = 0.85F;
    const Vec3 way = direction_or(box.low + box.high, Vec3{0});
    Vec3 along = way;
    for (int axis = 0; axis < 3; ++axis) {
        if (std::abs(way[axis]) > axial_cosine) {
            along = Vec3{0};
            along[axis] = std::copysign(1.0F, way[axis]);
        }
    }
    const Vec3 reaches = glm::max(box.low * along, box.high * along);
    return rest * (along * (reaches.x + reaches.y + reaches.z));
}

} // namespace gambol::animation
