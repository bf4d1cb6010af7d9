#include "io/scene/model_level.hpp"

#include <gambol/math/rotation.hpp>

namespace gambol::io {
namespace {

DVec3 point_in(const LevelBody& whole, const DVec3& point) {
    return whole.position + DQuat(whole.rotation) * point;
}

float yaw_in(const LevelBody& whole, float yaw) {
    return whole.rotation == no_rotation ? yaw : yaw_of(whole.rotation * look_rotation(yaw) * Vec3(0, 0, -1));
}

/// A body or a volume.
template <class Thing> Thing thing_in(const LevelBody& whole, Thing thing) {
    thing.position = point_in(whole, thing.position);
    thing.rotation = whole.rotation * thing.rotation;
    for (Vec3* vector : {&thing.velocity, &thing.spin, &thing.swing.offset}) {
        *vector = whole.rotation * *vector;
    }
    if (!thing.path.links.empty()) {
        glm::dmat4& parent = thing.path.links.front().parent;
        parent = Trs{.rotation = DQuat(whole.rotation)}.matrix() * parent;
    }
    return thing;
}

} // namespace

void place_contents(const ModelLevel& model, const LevelBody& whole, std::vector<LevelBody>& parts, Level& level) {
    for (const LevelBody& body : std::span(model.level.bodies).subspan(1)) {
        LevelBody& part = parts.emplace_back(thing_in(whole, body));
        part.surface = whole.surface.with(part.surface);
        part.color = part.color ? part.color : whole.color;
    }
    for (const LevelVolume& volume : model.level.volumes) {
        level.volumes.push_back(thing_in(whole, volume));
        level.volumes.back().traits.flow = whole.rotation * volume.traits.flow;
    }
    for (const DVec3& hook : model.level.hooks) {
        level.hooks.push_back(point_in(whole, hook));
    }
    for (const Checkpoint& one : model.level.checkpoints) {
        level.checkpoints.push_back({one.name, point_in(whole, one.position), yaw_in(whole, one.yaw), one.radius});
    }
    for (const Course& course : model.level.courses) {
        for (DVec3& gate : level.courses.emplace_back(course).gates) {
            gate = point_in(whole, gate);
        }
    }
}

Spawn placed(Spawn spawn, const LevelBody& whole) {
    spawn.position = point_in(whole, spawn.position);
    spawn.look.yaw = yaw_in(whole, spawn.look.yaw);
    return spawn;
}

} // namespace gambol::io
