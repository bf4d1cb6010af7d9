#include "sandbox/session/last_tick.hpp"

#include <gambol/math/rotation.hpp>

namespace gambol::app {

bool moves_by_itself(const LevelBody& body) {
    return body.velocity != Vec3{0} || body.spin != Vec3{0} || body.swing.offset != Vec3{0} || !body.path.links.empty();
}

void LastTick::remember(Playback& playback) {
    const std::vector<LevelBody>& bodies = playback.scenario().level.bodies;
    state_ = playback.state();
    poses_.resize(bodies.size());
    for (std::size_t body = 0; body < bodies.size(); ++body) {
        if (bodies[body].mass > 0 || moves_by_itself(bodies[body])) {
            poses_[body] = playback.stage().pose(body);
        }
    }
}

BodyPose LastTick::blended_pose(Playback& playback, std::size_t body, float alpha) const {
    const LevelBody& described = playback.scenario().level.bodies[body];
    if (described.mass <= 0 && !moves_by_itself(described)) {
        return {described.position, described.rotation};
    }
    const BodyPose now = playback.stage().pose(body);
    return {glm::mix(poses_[body].position, now.position, double{alpha}),
            mix_rotations(poses_[body].rotation, now.rotation, alpha)};
}

} // namespace gambol::app
