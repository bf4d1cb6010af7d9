#include <gambol/moves/context.hpp>

namespace gambol::kit {
namespace {

// Shares of the body's radius. Both feelers start inside the body, which is known to be in the open.
constexpr float feeler_size = 0.25F;
constexpr float feeler_spread = 0.7F;
/// The body keeps this far off (m), so that trim and uneven seams pass by.
constexpr float standoff = 0.05F;

/// A wall from `offset` along `toward`, with its normal made level.
std::optional<Hit> feel(const MoveContext& context, const Vec3& offset, const Vec3& toward, float distance) {
    const State& state = context.state;
    const DVec3 start = state.position + DVec3(offset);
    const float radius = state.radius * feeler_size;
    std::optional<Hit> hit = context.motor.sweep({start, start, radius}, toward * (distance - radius));
    if (!hit ||
        std::abs(glm::dot(hit->normal, state.up)) > portable::sin(context.tuning[parameters::wall_lean] + 0.02)) {
        return std::nullopt;
    }
    hit->normal = direction_or(flatten(hit->normal, state.up), Vec3(0));
    return glm::dot(hit->normal, toward) <= -corner_cosine ? hit : std::nullopt;
}

/// The line through two points of the wall gives a normal that turns smoothly over facets, but not round an edge.
std::optional<Wall> measure(const MoveContext& context, const Vec3& normal, float extra) {
    const State& state = context.state;
    const float distance = state.radius + context.tuning[parameters::wall_reach] + extra;
    const Vec3 middle = middle_of(state);
    const Vec3 side = glm::cross(state.up, normal) * (state.radius * feeler_spread);
    const std::optional<Hit> first = feel(context, middle + side, -normal, distance);
    const std::optional<Hit> second = feel(context, middle - side, -normal, distance);
    if (!first && !second) {
        return std::nullopt;
    }
    Hit hit = first ? *first : *second;
    hit.normal = normal;
    if (first && second) {
        hit.normal = direction_or(glm::cross(Vec3(first->point - second->point), state.up), normal);
    }
    return Wall{hit, glm::dot(middle - Vec3(hit.point - state.position), hit.normal) - state.radius};
}

/// Whether there is wall all along the line from the last grip to `point`.
bool is_unbroken(const MoveContext& context, const Vec3& point) {
    constexpr float spacing = 0.5F; // Metres.
    constexpr float most_samples = 32;
    const State& state = context.state;
    const Vec3 line = point - state.grip.point;
    const Vec3 out = state.grip.normal * state.radius;
    const int samples = static_cast<int>(std::min(glm::length(line) / spacing, most_samples));
    for (int i = 1; i < samples; ++i) {
        const DVec3 start =
            state.position + DVec3(point + out - line * (static_cast<float>(i) / static_cast<float>(samples)));
        if (!context.motor.sweep({start, start, state.radius / 2}, out * -2.0F)) {
            return false;
        }
    }
    return true;
}

} // namespace

std::optional<Wall> find_wall(const MoveContext& context, const Vec3& toward, float extra) {
    constexpr float shoulder_share = 0.8F;
    const State& state = context.state;
    const float distance = state.radius + context.tuning[parameters::wall_reach] + extra;
    const std::optional<Hit> hip = feel(context, middle_of(state), toward, distance / corner_cosine);
    if (!hip || !feel(context, state.up * (state.height * shoulder_share), -hip->normal, distance + state.radius)) {
        return std::nullopt;
    }
    return measure(context, hip->normal, extra);
}

Vec3 hold_wall(MoveContext& context, const Wall& wall) {
    take_grip(context, wall.hit);
    context.state.memory.on_wall = 1;
    context.state.memory.wall_jumped = 0;
    return velocity_at(context, wall.hit);
}

std::optional<Wall> follow_wall(MoveContext& context, float extra) {
    const State& state = context.state;
    // On a curve, the last tick's straight path has left the wall behind.
    const std::optional<Wall> wall = measure(context, direction_or(flatten(state.grip.normal, state.up), Vec3(0)),
                                             extra + glm::length(state.velocity) * context.dt);
    set_crouched(context, false);
    if (!wall) {
        end_move(context, context.dt);
    }
    return wall;
}

void drive_on_wall(MoveContext& context, const Wall& wall, const Vec3& wall_velocity, const Vec3& velocity,
                   const Vec3& travel) {
    constexpr float drawing_speed = 3; // m/s
    const Vec3& normal = wall.hit.normal;
    // The wall has made this tick's move already, so the gap includes it.
    const float moved = glm::dot(wall_velocity, normal) * context.dt;
    const float most = drawing_speed * context.dt;
    const float outward = std::clamp(standoff - wall.gap, moved - most, moved + most);
    context.drive(wall_velocity + velocity, flatten(wall_velocity, normal) * context.dt + travel + normal * outward);
}

bool is_last_wall(const MoveContext& context, const Wall& wall) {
    constexpr float other_wall_cosine = 0.26F; // 75 degrees.
    constexpr float flat_cosine = 0.978F;      // 12 degrees, since a seam can tilt either normal.
    constexpr float other_wall_offset = 0.5F;  // Metres.
    const Grip& last = context.state.grip;
    const Vec3 point(wall.hit.point - context.state.position);
    const Vec3 line = point - last.point;
    const float alike = glm::dot(last.normal, wall.hit.normal);
    if (alike < other_wall_cosine) {
        return false;
    }
    // Any two points of a circle lie square to the mean of their normals.
    const float offset = std::abs(glm::dot(line, glm::normalize(last.normal + wall.hit.normal)));
    return (alike < flat_cosine && offset <= other_wall_offset) || is_unbroken(context, point);
}

} // namespace gambol::kit
