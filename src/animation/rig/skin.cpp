#include <gambol/animation/skin.hpp>

#include <glm/gtc/quaternion.hpp>

namespace gambol::animation {

void Skin::fill_matrices(std::span<const Transform> model_pose, std::span<glm::mat4> matrices) const {
    for (std::size_t index = 0; index < bindings.size(); ++index) {
        const Transform& joint = model_pose[bindings[index].joint];
        glm::mat4 to_model = glm::mat4_cast(joint.rotation);
        for (int axis = 0; axis < 3; ++axis) {
            to_model[axis] *= joint.scale[axis];
        }
        to_model[3] = {joint.position, 1};
        matrices[index] = to_model * bindings[index].to_joint;
    }
}

Vec3 skinned_position(const SkinVertex& vertex, std::span<const glm::mat4> matrices) {
    glm::vec4 sum{0};
    for (int slot = 0; slot < 4; ++slot) {
        sum += matrices[vertex.bindings[slot]] * glm::vec4(vertex.position, 1) * vertex.weights[slot];
    }
    return sum;
}

} // namespace gambol::animation
