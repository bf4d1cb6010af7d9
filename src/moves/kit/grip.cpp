#include <gambol/moves/context.hpp>

#include <glm/ext/quaternion_common.hpp>

namespace gambol::kit {
namespace {

/// Metres around a point that is known to be on a body, or just over its edge.
constexpr double touch_reach = 0.75;
/// A body that is held is looked for as far as it can have gone at this speed (m/s).
constexpr double fastest_held_body = 100;

/// Asks for no shapes.
class BodyFinder final : public Gatherer {
public:
    explicit BodyFinder(BodyId id) : id_(id) {}
    ~BodyFinder() = default;

    std::optional<Bounds> add_body(const Body& body) override {
        if (body.id == id_) {
            found = body;
        }
        return std::nullopt;
    }
    void add_triangles(std::span<const Triangle> /*triangles*/) override {}
    void add_hull(std::span<const Triangle> /*surface*/) override {}
    void add_box(const Vec3& /*center*/, const Quat& /*rotation*/, const Vec3& /*half_size*/) override {}
    void add_capsule(const Vec3& /*start*/, const Vec3& /*end*/, float /*radius*/) override {}

    std::optional<Body> found;

private:
    BodyId id_;
};

} // namespace

std::optional<Body> find_body(const MoveContext& context, BodyId id, const DVec3& near, double reach) {
    const CollisionFilter& filter = context.state.controls.filter;
    const Bounds region{near - reach, near + reach};
    BodyFinder finder(id);
    context.world.gather({context.state.tick, filter}, region, finder);
    if (!finder.found) {
        context.world.gather_scenery(region, finder);
    }
    return finder.found && filter.accepts(id, finder.found->groups) ? finder.found : std::nullopt;
}

Vec3 velocity_of(const Body& body, const DVec3& point) {
    return body.kind == BodyKind::fixed ? Vec3(0) : body.velocity + glm::cross(body.spin, Vec3(point - body.position));
}

void take_grip(MoveContext& context, const Hit& hit) {
    State& state = context.state;
    state.grip = {hit.body, state.move, Vec3(hit.point - state.position), hit.normal};
    if (const std::optional<Body> body = find_body(context, hit.body, hit.point, touch_reach)) {
        state.grip.on_body = Vec3(glm::conjugate(glm::normalize(DQuat(body->rotation))) * (hit.point - body->position));
    }
}

std::optional<Vec3> follow_grip(MoveContext& context) {
    State& state = context.state;
    const DVec3 last = state.position + DVec3(state.grip.point);
    const std::optional<Body> body = find_body(context, state.grip.body, last, search_reach(context));
    if (!body) {
        return std::nullopt;
    }
    const DVec3 point = body->position + glm::normalize(DQuat(body->rotation)) * DVec3(state.grip.on_body);
    state.grip.point = Vec3(point - state.position);
    return velocity_of(*body, point);
}

void pull_on_grip(MoveContext& context, const Vec3& impulse) {
    const State& state = context.state;
    const DVec3 point = state.position + DVec3(state.grip.point);
    const std::optional<Body> body = find_body(context, state.grip.body, point, touch_reach);
    if (body && body->kind == BodyKind::dynamic) {
        context.output.impulses.push_back({body->id, body->handle, point, impulse});
    }
}

double search_reach(const MoveContext& context) {
    return touch_reach + fastest_held_body * context.dt;
}

Vec3 velocity_at(const MoveContext& context, const Hit& hit) {
    const std::optional<Body> body = find_body(context, hit.body, hit.point, touch_reach);
    return body ? velocity_of(*body, hit.point) : Vec3(0);
}

} // namespace gambol::kit
