#include "motor/contact/mover.hpp"
#include "motor/contact/barriers.hpp"

#include <algorithm>

namespace gambol::detail {

namespace {

DVec3 unit(const Vec3& direction) {
    const DVec3 wide(direction);
    return length_squared(wide) == 1 ? wide : glm::normalize(wide);
}

} // namespace

Mover::Mover(const World& world, State& character, const MotorSettings& tuned, CacheData& cache, Output& out)
    : state(character), output(out), settings(tuned), tolerance(tuned.scale), origin(character.position),
      up(unit(character.up)),
      around(world, {character.tick, character.controls.filter}, character.position, cache, tolerance),
      push_left(tuned.push_force * tuned.dt) {
    around.pass_through(character.passes);
    around.passer.rod = rod();
    around.passer.up = up;
    around.passer.step = character.grounded() ? tuned.step_height : 0;
    around.passer.dropping = character.memory.drop_depth;
    around.passer.dt = tuned.dt;
}

void Mover::lock_to_plane(const DVec3& normal) {
    lock_normal_ = normal;
    keep_in_plane(touches);
}

// A path in the plane leads into a wall exactly when it leads into the wall's trace on the plane.
void Mover::keep_in_plane(Touches& found) const {
    constexpr double least_sine = 0.02;
    for (Touch& touch : found) {
        if (const DVec3 trace = flatten(touch.normal, lock_normal_);
            trace != touch.normal && !is_walkable(touch.normal) && glm::length(trace) > least_sine) {
            touch.normal = glm::normalize(trace);
        }
    }
}

double Mover::advance(const DVec3& path, const Scope& scope, std::optional<double> thinning) {
    if (path == DVec3(0)) {
        return 1;
    }
    double fraction = sweep(feet, path, scope, thinning);
    if (fences != nullptr) {
        for (const Plane& fence : *fences) {
            const double room = std::max(glm::dot(feet, fence.normal) - fence.least, 0.0);
            const double inward = -glm::dot(path, fence.normal);
            fraction = inward * fraction > room + rest_tolerance ? room / inward : fraction;
        }
    }

    feet += path * fraction;
    touching(feet, touches, scope);
    return fraction;
}

void Mover::slide(DVec3 path, const Scope& scope) {
    constexpr int max_slides = 6;
    const bool ordinary = scope.kind == Scope::Kind::ordinary;
    if (!ordinary) {
        touching(feet, touches, scope);
    }
    for (int i = 0; i < max_slides; ++i) {
        Barriers barriers(tolerance);
        barriers.add(touches);
        path = barriers.clip_path(path);
        const double fraction = advance(path + barriers.correction(), scope);
        if (fraction >= 1) {
            break;
        }
        path *= 1 - fraction;
    }
    if (!ordinary) {
        feel();
    }
}

bool Mover::fits(const DVec3& position, double height) {
    if (hull == nullptr) {
        const Rod there = rod_at(position, height);
        return !around.overlaps(there, up) && !around.is_in_hull(there.bottom);
    }
    Touches found;
    touching(position, found);
    return (found.empty() || !tolerance.overlapping(found[0].gap)) && !around.is_in_hull(position + hull->center);
}

void Mover::report_touches() {
    constexpr float same_normal_cosine = 0.99F;
    for (const Touch& touch : touches) {
        const Vec3 normal(touch.normal);
        const bool known = std::any_of(output.contacts.begin(), output.contacts.end(), [&](const Contact& contact) {
            return contact.body == touch.id && glm::dot(contact.normal, normal) > same_normal_cosine;
        });
        if (!known) {
            output.contacts.push_back({touch.id, touch.surface, origin + touch.point, normal});
        }
    }
}

} // namespace gambol::detail
