#include "sandbox/session/respawning.hpp"

namespace gambol::app {

std::optional<std::size_t> claimed_checkpoint(const Level& level, const DVec3& position,
                                              std::optional<std::size_t> last) {
    const auto distance_to = [&](std::size_t index) {
        return glm::distance(level.checkpoints[index].position, position);
    };
    for (std::size_t index = 0; index < level.checkpoints.size(); ++index) {
        if (distance_to(index) <= level.checkpoints[index].radius &&
            (!last || distance_to(index) < distance_to(*last))) {
            last = index;
        }
    }
    return last;
}

bool has_fallen_out(const Level& level, const Bounds& extent, const State& state) {
    constexpr double depth = 12; // Metres below the lowest point.
    if (level.gravity_center || state.grounded()) {
        return false;
    }
    const DVec3 down = glm::normalize(DVec3(level.gravity_direction));
    const DVec3 lowest_corner = glm::mix(extent.min, extent.max, glm::greaterThan(down, DVec3{0}));
    return glm::dot(state.position - lowest_corner, down) > depth;
}

} // namespace gambol::app
