#include <gambol/moves/context.hpp>

namespace gambol::kit {
namespace {

// Shares of the body's radius. Both feelers start inside the body, which is known to be in the open.
constexpr float feeler_size = 0.25F;
constexpr float feeler_spread = 0.7F;
/// The body keeps this far off (m), so that trim and uneven seams pass by.
constexpr float standoff = 0.05F;

/// How much nearer a wall that has `lean` is to the body's foot or head than it is at `height`.
float overhang(const State& state, float lean, float height) {
    const float inset = state.radius / 2;
    return lean * (height - (lean > 0 ? inset : state.height - inset));
}

/// A wall from `offset` along `toward`, at most `distance` from the body's axis. Its gap is not set.
std::optional<Wall> feel(const MoveContext& context, const Vec3& offset, const Vec3& toward, float distance) {
    const State& state = context.state;
    const float radius = state.radius * feeler_size;
    const float height = glm::dot(offset, state.up);
    const auto most = static_cast<float>(portable::sin(context.tuning[parameters::wall_lean] + 0.02));
    const float length = distance - radius + overhang(state, most / std::sqrt(1 - most * most), height) + radius / 2;
    std::optional<Hit> hit = sweep_ball(context, offset, radius, toward * length);
    if (!hit || std::abs(glm::dot(hit->normal, state.up)) > most) {
        return std::nullopt;
    }
    const Vec3 level = flatten(hit->normal, state.up);
    const float lean = glm::dot(hit->normal, state.up) / glm::length(level);
    hit->normal = glm::normalize(level);
    const bool is_near = hit->fraction * length + radius - std::max(overhang(state, lean, height), 0.0F) <= distance;
    return is_near && glm::dot(hit->normal, toward) <= -corner_cosine ? std::optional(Wall{*hit, 0, lean})
                                                                      : std::nullopt;
}

std::optional<Wall> feel_at_shoulder(const MoveContext& context, const Vec3& normal, float distance) {
    constexpr float shoulder_share = 0.8F;
    const State& state = context.state;
    return feel(context, state.up * (state.height * shoulder_share), -normal, distance + state.radius);
}

/// The lean that two feelers agree on, since the edge of trim tilts one.
float lesser_lean(float first, float second) {
    return std::clamp(first, std::min(second, 0.0F), std::max(second, 0.0F));
}

/// The line through two points of the wall gives a normal that turns smoothly over facets, but not round an edge.
std::optional<Wall> measure(const MoveContext& context, const Vec3& normal, float extra) {
    constexpr float least_lean = 1e-3F;
    const State& state = context.state;
    const float distance = state.radius + context.tuning[parameters::wall_reach] + extra;
    const Vec3 middle = middle_of(state);
    const Vec3 side = glm::cross(state.up, normal) * (state.radius * feeler_spread);
    const std::optional<Wall> first = feel(context, middle + side, -normal, distance);
    const std::optional<Wall> second = feel(context, middle - side, -normal, distance);
    if (!first && !second) {
        return std::nullopt;
    }
    Wall wall = first ? *first : *second;
    Hit& hit = wall.hit;
    hit.normal = normal;
    if (first && second) {
        hit.normal = direction_or(glm::cross(Vec3(first->hit.point - second->hit.point), state.up), normal);
        wall.lean = lesser_lean(first->lean, second->lean);
    }
    if (std::abs(wall.lean) < least_lean) {
        wall.lean = 0;
    } else if (const std::optional<Wall> higher = feel_at_shoulder(context, hit.normal, distance)) {
        wall.lean = lesser_lean(wall.lean, higher->lean);
    }
    const Vec3 point(hit.point - state.position);
    wall.gap =
        glm::dot(middle - point, hit.normal) - state.radius - overhang(state, wall.lean, glm::dot(point, state.up));
    return wall;
}

/// Whether there is wall all along the line from the last grip to `point`.
bool is_unbroken(const MoveContext& context, const Vec3& point) {
    const float spacing = context.scaled(0.5F); // Metres.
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
    const State& state = context.state;
    const float distance = state.radius + context.tuning[parameters::wall_reach] + extra;
    const std::optional<Wall> hip = feel(context, middle_of(state), toward, distance / corner_cosine);
    if (!hip || !feel_at_shoulder(context, hip->hit.normal, distance)) {
        return std::nullopt;
    }
    return measure(context, hip->hit.normal, extra);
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
    const float drawing_speed = context.scaled(3); // m/s
    const Vec3& normal = wall.hit.normal;
    // The wall has made this tick's move already, so the gap includes it.
    const float moved = glm::dot(wall_velocity, normal) * context.dt;
    // It gives way to a push first.
    const float most = std::max(drawing_speed - 3 * glm::length(context.state.memory.pushed), 0.0F) * context.dt;
    const float outward = std::clamp(context.scaled(standoff) - wall.gap, moved - most, moved + most);
    const auto along_lean = [&](const Vec3& vector) {
        return vector - normal * (wall.lean * glm::dot(vector, context.state.up));
    };
    context.drive(wall_velocity + along_lean(velocity),
                  flatten(wall_velocity, normal) * context.dt + along_lean(travel) + normal * outward);
}

bool is_last_wall(const MoveContext& context, const Wall& wall) {
    constexpr float other_wall_cosine = 0.26F;            // 75 degrees.
    constexpr float flat_cosine = 0.978F;                 // 12 degrees, since a seam can tilt either normal.
    const float other_wall_offset = context.scaled(0.5F); // Metres.
    const Grip& last = context.state.grip;
    const Vec3 point(wall.hit.point - context.state.position);
    const Vec3 line = point - last.point;
    const float alike = glm::dot(last.normal, wall.hit.normal);
    // No hollow wall that can be run round turns so far in so short a way.
    const bool is_past_a_corner = alike < corner_cosine && glm::dot(line, last.normal) > 0 &&
                                  glm::length(flatten(line, context.state.up)) < 3 * other_wall_offset;
    if (alike < other_wall_cosine || is_past_a_corner) {
        return false;
    }
    // Any two points of a circle lie square to the mean of their normals.
    const float offset = std::abs(glm::dot(line, glm::normalize(last.normal + wall.hit.normal)));
    return (alike < flat_cosine && offset <= other_wall_offset) || is_unbroken(context, point);
}

} // namespace gambol::kit
