#include "reach/planning_stage.hpp"

#include "stage/engine.hpp"

namespace gambol::app {
namespace {

double radius_of(const Level& level, std::size_t index) {
    const LevelBody& body = level.bodies[index];
    if (const auto* box = std::get_if<BoxShape>(&body.shape)) {
        return glm::length(box->size) / 2;
    }
    if (const auto* sphere = std::get_if<SphereShape>(&body.shape)) {
        return sphere->radius;
    }
    float radius = 0;
    for (const std::shared_ptr<const Mesh> mesh = triangles_of(level, index); const Vec3& vertex : mesh->vertices) {
        radius = std::max(radius, glm::length(vertex));
    }
    return radius;
}

template <class Thing> bool travels(const Thing& thing) {
    return thing.velocity != Vec3(0) || thing.swing.offset != Vec3(0) || !thing.path.links.empty();
}

} // namespace

PlanningStage::PlanningStage(const Scenario& scenario, Backend backend)
    : stage_(scenario, backend), dt_(1 / scenario.tick_rate) {
    const Level& level = scenario.level;
    const Profile& profile = scenario.profile;
    // As far as a step may look, at any speed.
    const double sight =
        9 * tuned(profile, "body.height") + (profile.is_on(moves::swing) ? tuned(profile, "swing.range") : 0);
    for (std::size_t index = 0; index < level.bodies.size(); ++index) {
        if (const LevelBody& body = level.bodies[index]; kind_of(body) == BodyKind::kinematic) {
            const bool roams = body.velocity != Vec3(0) || !body.path.links.empty();
            ranges_.push_back({index, body.position,
                               roams ? INFINITY : radius_of(level, index) + glm::length(body.swing.offset) + sight});
        }
    }
    has_moving_volumes_ =
        std::ranges::any_of(level.lines, travels<LevelLine>) ||
        std::ranges::any_of(level.volumes, [](const LevelVolume& one) { return travels(one) || one.spin != Vec3(0); });
}

const World& PlanningStage::world_at(Tick tick, const DVec3& place) {
    near_.clear();
    for (const Range& range : ranges_) {
        if (glm::distance(place, range.center) < range.radius) {
            near_.push_back(range.body);
        }
    }
    if (!near_.empty() || has_moving_volumes_) {
        stage_.seek(tick, dt_, near_);
    }
    return stage_.world();
}

RouteOptions PlanningStage::options() {
    RouteOptions options{.dt = static_cast<float>(dt_)};
    if (!ranges_.empty() || has_moving_volumes_) {
        options.world_at = [this](Tick tick, const DVec3& place) -> const World& { return world_at(tick, place); };
    }
    return options;
}

} // namespace gambol::app
