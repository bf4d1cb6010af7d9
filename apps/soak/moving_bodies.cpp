#include "soak/moving_bodies.hpp"

#include "stage/survey.hpp"

#include <gambol/math/rotation.hpp>

#include <glm/ext/quaternion_common.hpp>
#include <glm/ext/quaternion_trigonometric.hpp>

#include <algorithm>

namespace gambol::app {
namespace {

double reach_of(const Mesh& mesh) {
    double reach = 0;
    for (const Vec3& vertex : mesh.vertices) {
        reach = std::max<double>(reach, glm::length(vertex));
    }
    return reach;
}

double reach_of(const LevelBody& body) {
    if (const auto* box = std::get_if<BoxShape>(&body.shape)) {
        return glm::length(box->size) / 2;
    }
    if (const auto* sphere = std::get_if<SphereShape>(&body.shape)) {
        return sphere->radius;
    }
    const auto* mesh = std::get_if<MeshShape>(&body.shape);
    return mesh != nullptr ? reach_of(*mesh->mesh) : reach_of(mesh_of(std::get<Heightfield>(body.shape)));
}

} // namespace

MovingBodies::MovingBodies(Playback& playback)
    : playback_(playback), poses_(playback.scenario().level.bodies.size()), reaches_(poses_.size()) {
    for (BodyId id = 0; id < poses_.size(); ++id) {
        if (moves(id)) {
            ids_.push_back(id);
            reaches_[id] = reach_of(described(id));
        }
    }
    remember();
}

void MovingBodies::remember() {
    for (const BodyId id : ids_) {
        poses_[id] = playback_.stage().pose(id);
    }
}

DVec3 MovingBodies::turn_of(BodyId body) const {
    // Two poses cannot show more than half a turn.
    if (!is_loose(body) && described(body).path.links.empty()) {
        return DVec3(described(body).spin) * (radians_per_degree / playback_.scenario().tick_rate);
    }
    return turn_vector(DQuat(playback_.stage().pose(body).rotation) * glm::conjugate(DQuat(poses_[body].rotation)));
}

DVec3 MovingBodies::carried(BodyId body, const DVec3& point, double share) const {
    const DVec3 now = playback_.stage().pose(body).position;
    const DVec3 turn = turn_of(body) * share;
    return now + glm::angleAxis(glm::length(turn), direction_or(turn, DVec3(0))) *
                     (point - glm::mix(now, poses_[body].position, share));
}

DVec3 MovingBodies::velocity_at(BodyId body, const DVec3& point) const {
    if (!moves(body)) {
        return DVec3(0);
    }
    const DVec3 now = playback_.stage().pose(body).position;
    return (now - poses_[body].position + glm::cross(turn_of(body), point - now)) * playback_.scenario().tick_rate;
}

double MovingBodies::top_speed(BodyId body) const {
    const double travel = glm::distance(playback_.stage().pose(body).position, poses_[body].position);
    return (travel + glm::length(turn_of(body)) * reaches_[body]) * playback_.scenario().tick_rate;
}

bool MovingBodies::may_touch(BodyId one, BodyId other) const {
    const Stage& stage = playback_.stage();
    return glm::distance(stage.pose(one).position, stage.pose(other).position) <= reaches_[one] + reaches_[other];
}

bool MovingBodies::swept_through(BodyId body, const Capsule& before, const Capsule& now) const {
    constexpr double most_samples = 1024;
    const double travel = top_speed(body) / playback_.scenario().tick_rate;
    const double own_travel = glm::distance(before.start, now.start);
    const double gap = glm::distance(now.start, playback_.stage().pose(body).position) - reaches_[body];
    if (gap > travel + own_travel + glm::distance(now.start, now.end) + now.radius) {
        return false;
    }
    // A body that changed its height was only ever sure to fill the shorter shape.
    const DVec3 axis = limit_length(now.end - now.start, glm::distance(before.start, before.end));
    const auto samples = static_cast<int>(std::min(std::ceil(2 * travel / now.radius), most_samples));
    for (int sample = 1; sample < samples; ++sample) {
        const double share = static_cast<double>(sample) / samples;
        const DVec3 start = glm::mix(now.start, before.start, share);
        const Capsule then{carried(body, start, share), carried(body, start + axis, share), now.radius};
        if (deepest_overlap(playback_.stage(), then, [&](BodyId other) { return other != body; }).depth >
            now.radius / 2 + own_travel) {
            return true;
        }
    }
    return false;
}

} // namespace gambol::app
