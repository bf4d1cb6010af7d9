#include "sandbox/render/lens.hpp"

#include <gambol/math/rotation.hpp>

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/gtc/quaternion.hpp>

namespace gambol::app {

Lens::Lens(const View& view, Size size)
    : eye(view.position), forward(view.rotation * Vec3{0, 0, -1}), near_plane(view.near_plane),
      to_world(glm::mat4_cast(view.rotation)) {
    constexpr float fov_aspect = 16.0F / 9;
    const float half_height = static_cast<float>(std::tan(view.fov / 2 * radians_per_degree)) / fov_aspect;
    spread = {half_height * size.aspect(), half_height};
    const Vec2 corner = spread * near_plane;
    to_clip = glm::frustum(-corner.x, corner.x, -corner.y, corner.y, near_plane, far_plane) * glm::transpose(to_world);
}

} // namespace gambol::app
