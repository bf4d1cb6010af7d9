#include <gambol/moves/context.hpp>
#include <gambol/world/body_finder.hpp>
#include <gambol/world/response.hpp>

#include <glm/ext/quaternion_common.hpp>

namespace gambol::kit {
namespace {

/// Metres around a point that is known to be on a body, or just over its edge.
constexpr double touch_reach = 0.75;
/// A body that is held is looked for as far as it can have gone at this speed (m/s).
constexpr double fastest_held_body = 100;

/// Over the character's.
double mass_ratio(const MoveContext& context, const Body& body, const DVec3& point, const Vec3& direction) {
    const DVec3 arm = point - body.position - DVec3(body.center_of_mass);
    return seeming_mass(body, arm, DVec3(direction_or(direction, context.state.up))) / context.tuning[parameters::mass];
}

/// What the two would have together. One that is lighter than the character lends none.
Vec3 velocity_lent(const MoveContext& context, const Body& body, const DVec3& point) {
    const Vec3 velocity = velocity_of(body, point);
    if (body.kind != BodyKind::dynamic) {
        return velocity;
    }
    const bool is_light = body.inverse_mass * context.tuning[parameters::mass] > 1;
    return is_light ? Vec3(0) : velocity / static_cast<float>(1 + 1 / mass_ratio(context, body, point, velocity));
}

DVec3 held_point(const State& state) {
    return state.position + DVec3(state.grip.point);
}

std::optional<Body> held_body(const MoveContext& context) {
    const State& state = context.state;
    return find_body(context, state.grip.body, held_point(state), search_reach(context));
}

} // namespace

std::optional<Body> find_body(const MoveContext& context, BodyId id, const DVec3& near, double reach) {
    const CollisionFilter& filter = context.state.controls.filter;
    const Bounds region{near - reach, near + reach};
    BodyFinder finder(id);
    context.world.gather({context.state.tick, filter}, region, finder);
    if (!finder.found) {
        context.world.gather_scenery(region, finder);
    }
    if (!finder.found || !filter.accepts(id, finder.found->groups)) {
        return std::nullopt;
    }
    Body body = *finder.found;
    if (body.kind == BodyKind::fixed) {
        body.velocity = body.spin = Vec3(0);
    }
    body.velocity -= context.frame_velocity;
    return body;
}

Vec3 velocity_of(const Body& body, const DVec3& point) {
    return body.velocity + glm::cross(body.spin, Vec3(point - body.position));
}

void take_grip(MoveContext& context, const Hit& hit) {
    State& state = context.state;
    state.grip = {hit.body, state.move, Vec3(hit.point - state.position), hit.normal};
    if (const std::optional<Body> body = find_body(context, hit.body, hit.point, touch_reach)) {
        state.grip.on_body = Vec3(glm::conjugate(glm::normalize(DQuat(body->rotation))) * (hit.point - body->position));
        context.hold_velocity = velocity_lent(context, *body, hit.point);
    }
}

std::optional<Vec3> follow_grip(MoveContext& context) {
    State& state = context.state;
    const std::optional<Body> body = held_body(context);
    if (!body) {
        return std::nullopt;
    }
    const DVec3 point = body->position + glm::normalize(DQuat(body->rotation)) * DVec3(state.grip.on_body);
    state.grip.point = Vec3(point - state.position);
    const Vec3 velocity = velocity_lent(context, *body, point);
    if (state.gripping()) {
        context.hold_velocity = velocity;
    }
    return velocity;
}

float grip_firmness(const MoveContext& context) {
    const std::optional<Body> body = held_body(context);
    if (!body || body->kind != BodyKind::dynamic) {
        return 1;
    }
    // It turns until the pull goes through its centre of mass.
    const DVec3 center = body->position + DVec3(body->center_of_mass);
    return static_cast<float>(std::min(mass_ratio(context, *body, center, context.state.grip.point), 1.0));
}

void pull_on_grip(MoveContext& context, const Vec3& impulse) {
    // Rigid-body solvers fling a light body that carries far more than its own weight.
    constexpr float max_load_ratio = 4;
    const State& state = context.state;
    if (const std::optional<Body> body = held_body(context);
        body && body->kind == BodyKind::dynamic && impulse != Vec3(0)) {
        const double mass = mass_ratio(context, *body, held_point(state), impulse) * context.tuning[parameters::mass];
        const auto most = static_cast<float>(max_load_ratio * mass * context.tuning[parameters::gravity] * context.dt);
        context.output.impulses.push_back(
            {body->id, body->handle, held_point(state), most > 0 ? limit_length(impulse, most) : impulse});
    }
}

double search_reach(const MoveContext& context) {
    return context.tuning.scale() * (touch_reach + fastest_held_body * context.dt) +
           glm::length(context.frame_velocity) * context.dt;
}

Vec3 velocity_at(const MoveContext& context, const Hit& hit) {
    const std::optional<Body> body = find_body(context, hit.body, hit.point, touch_reach);
    return body ? velocity_lent(context, *body, hit.point) : Vec3(0);
}

} // namespace gambol::kit
