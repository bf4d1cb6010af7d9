#include "memory/memory_world.hpp"

#include <algorithm>
#include <utility>

namespace gambol::test {
namespace {

DVec3 to_local(const Thing& thing, const DVec3& point) {
    return glm::conjugate(glm::normalize(DQuat(thing.body.rotation))) * (point - thing.body.position);
}

bool is_in_hull(const Thing& hull, const DVec3& point) {
    DVec3 middle{0};
    for (const Triangle& face : hull.triangles) {
        middle += DVec3(face[0] + face[1] + face[2]) / (3.0 * static_cast<double>(hull.triangles.size()));
    }
    return std::ranges::all_of(hull.triangles, [&](const Triangle& face) {
        const DVec3 across(glm::cross(face[1] - face[0], face[2] - face[0]));
        return glm::dot(across, point - DVec3(face[0])) * glm::dot(across, middle - DVec3(face[0])) > 0;
    });
}

/// From a line in the thing's own space. Exact below `limit`.
double distance_to(const Thing& thing, const DVec3& start, const DVec3& end, double limit) {
    const double half_length = glm::distance(start, end) / 2;
    double least = limit;
    const auto search = [&](const auto& distance) {
        if (distance((start + end) / 2.0) - half_length < least) {
            least = std::min(least, least_of([&](double share) { return distance(glm::mix(start, end, share)); }));
        }
    };
    const DVec3 half(thing.half);
    if (thing.kind == Thing::Kind::box) {
        search([&](const DVec3& point) { return glm::distance(point, glm::clamp(point, -half, half)); });
    } else if (thing.kind == Thing::Kind::capsule) {
        search([&](const DVec3& point) { return distance_to_segment(point, -half, half) - thing.radius; });
    } else if (thing.kind == Thing::Kind::hull && is_in_hull(thing, start)) {
        return 0;
    }
    for (const Triangle& face : thing.triangles) {
        search([&](const DVec3& point) { return distance_to_triangle(point, face[0], face[1], face[2]); });
    }
    return least;
}

template <class Item> void mix_up(std::vector<Item>& items, Dice& dice) {
    for (std::size_t i = items.size(); i > 1; --i) {
        std::swap(items[i - 1], items[dice.below(i)]);
    }
}

void add_shape(const Thing& thing, std::span<const Triangle> triangles, Gatherer& gatherer) {
    switch (thing.kind) {
    case Thing::Kind::box:
        gatherer.add_box(Vec3(0), no_rotation, thing.half);
        break;
    case Thing::Kind::capsule:
        gatherer.add_capsule(-thing.half, thing.half, thing.radius);
        break;
    case Thing::Kind::hull:
        gatherer.add_hull(triangles);
        break;
    case Thing::Kind::sheets:
        gatherer.add_triangles(triangles);
        break;
    }
}

} // namespace

std::uint64_t Dice::below(std::uint64_t limit) {
    state_ = state_ * 6364136223846793005U + 1442695040888963407U;
    return (((state_ ^ (state_ >> 32U)) * 0x9E3779B97F4A7C15U) >> 24U) % limit;
}

float Dice::between(float low, float high) {
    constexpr std::uint64_t steps = 1U << 24U;
    return low + (high - low) * (static_cast<float>(below(steps)) / steps);
}

Vec3 Dice::within(float reach) {
    // Braces fix the order in which the three are drawn.
    return Vec3{between(-reach, reach), between(-reach, reach), between(-reach, reach)};
}

Vec3 Dice::direction() {
    return direction_or(within(1), Vec3(0, 1, 0));
}

Quat Dice::rotation() {
    return glm::normalize(Quat{between(-1, 1), within(1)});
}

Thing& MemoryWorld::add(Thing thing, const DVec3& position, const Quat& rotation) {
    thing.body = {.id = things.size() + 1, .shape_version = 1, .position = position, .rotation = rotation};
    thing.extent = glm::length(thing.half) + thing.radius;
    for (const Triangle& face : thing.triangles) {
        thing.extent = std::max({thing.extent, glm::length(face[0]), glm::length(face[1]), glm::length(face[2])});
    }
    return things.emplace_back(std::move(thing));
}

Thing& MemoryWorld::box(const DVec3& center, const Vec3& half, const Quat& rotation) {
    return add({.kind = Thing::Kind::box, .half = half}, center, rotation);
}

Thing& MemoryWorld::capsule(const DVec3& center, const Vec3& half_axis, float radius) {
    return add({.kind = Thing::Kind::capsule, .half = half_axis, .radius = radius}, center, no_rotation);
}

Thing& MemoryWorld::hull(const DVec3& origin, std::vector<Triangle> surface, const Quat& rotation) {
    return add({.kind = Thing::Kind::hull, .triangles = std::move(surface)}, origin, rotation);
}

Thing& MemoryWorld::sheets(const DVec3& origin, std::vector<Triangle> triangles, const Quat& rotation) {
    return add({.kind = Thing::Kind::sheets, .triangles = std::move(triangles)}, origin, rotation);
}

void MemoryWorld::offer(bool as_scenery, const Query& query, const Bounds& region, Gatherer& gatherer) const {
    const Tick tick = query.tick;
    const auto body_of = [&](const Thing& thing) { return thing.script ? thing.script(tick) : thing.body; };
    const auto is_wanted = [&](const Thing& thing) {
        const Body body = body_of(thing);
        const bool is_scenery = body.kind == BodyKind::fixed && ((scenery >> (body.id % 64)) & 1U) != 0;
        return is_scenery == as_scenery &&
               glm::distance(body.position, glm::clamp(body.position, region.min, region.max)) <
                   thing.extent * 1.001 + glm::length(body.velocity) * query.dt;
    };
    std::vector<const Thing*> order; // Stays empty, and so off the heap, unless the world shuffles.
    for (const Thing& thing : things) {
        if (is_wanted(thing) && shuffle) {
            order.push_back(&thing);
        } else if (is_wanted(thing) && gatherer.add_body(body_of(thing))) {
            add_shape(thing, thing.triangles, gatherer);
        }
    }
    Dice dice(shuffle.value_or(0) + tick);
    mix_up(order, dice);
    for (const Thing* thing : order) {
        if (gatherer.add_body(body_of(*thing))) {
            std::vector<Triangle> triangles = thing->triangles;
            mix_up(triangles, dice);
            add_shape(*thing, triangles, gatherer);
        }
    }
}

void MemoryWorld::gather(const Query& query, const Bounds& region, Gatherer& gatherer) const {
    offer(false, query, region, gatherer);
}

void MemoryWorld::gather_scenery(const Bounds& region, Gatherer& gatherer) const {
    offer(true, {}, region, gatherer);
}

std::optional<Hit> MemoryWorld::cast_ray(const Query& query, const DVec3& origin, const Vec3& path) const {
    thread_local Cache cache;
    std::optional<Hit> hit = sweep(*this, query, {origin, origin, 0.001F}, path, cache);
    // On from the ball to the surface, unless the ray only grazes that.
    if (const float closing = hit ? -glm::dot(path, hit->normal) : 0; closing > glm::length(path) / 100) {
        hit->fraction = std::clamp(glm::dot(Vec3(origin - hit->point), hit->normal) / closing, 0.0F, 1.0F);
        hit->point = origin + DVec3(path) * double{hit->fraction};
    }
    return hit;
}

double MemoryWorld::gap(const Capsule& shape, double limit) const {
    double least = limit + shape.radius;
    for (const Thing& thing : things) {
        if (distance_to_segment(thing.body.position, shape.start, shape.end) - thing.extent < least) {
            least = distance_to(thing, to_local(thing, shape.start), to_local(thing, shape.end), least);
        }
    }
    return least - shape.radius;
}

Capsule capsule_of(const State& state) {
    const DVec3 up(state.up);
    return {state.position + up * double{state.radius}, state.position + up * double{state.height - state.radius},
            state.radius};
}

double distance_to_segment(const DVec3& point, const DVec3& start, const DVec3& end) {
    const DVec3 line = end - start;
    const double share = line == DVec3(0) ? 0 : glm::dot(point - start, line) / glm::dot(line, line);
    return glm::distance(point, start + line * std::clamp(share, 0.0, 1.0));
}

double distance_to_triangle(const DVec3& point, const DVec3& a, const DVec3& b, const DVec3& c) {
    const DVec3 across = glm::cross(b - a, c - a);
    const auto inside = [&](const DVec3& from, const DVec3& to) {
        return glm::dot(glm::cross(to - from, point - from), across) > 0;
    };
    constexpr double least_area = 1e-10;
    if (glm::length(across) > least_area && inside(a, b) && inside(b, c) && inside(c, a)) {
        return std::abs(glm::dot(point - a, glm::normalize(across)));
    }
    return std::min(
        {distance_to_segment(point, a, b), distance_to_segment(point, b, c), distance_to_segment(point, c, a)});
}

double least_of(const std::function<double(double)>& convex) {
    double low = 0;
    double high = 1;
    for (int i = 0; i < 48; ++i) {
        const double left = low + (high - low) * 0.4;
        const double right = low + (high - low) * 0.6;
        if (convex(left) < convex(right)) {
            high = right;
        } else {
            low = left;
        }
    }
    return convex((low + high) / 2);
}

Walker::Walker(Profile character) : profile(std::move(character)) {
    world.floor();
    state = spawn(profile, world);
}

std::vector<Event> Walker::run(int ticks, const Input& input) {
    std::vector<Event> events;
    for (int i = 0; i < ticks; ++i) {
        const Output output = tick(input);
        events.insert(events.end(), output.events.begin(), output.events.end());
    }
    return events;
}

} // namespace gambol::test
