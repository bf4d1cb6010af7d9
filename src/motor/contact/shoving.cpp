#include "motor/contact/shoving.hpp"

#include "motor/contact/pushing.hpp"
#include "motor/geometry/plane_solver.hpp"

#include <gambol/math/rotation.hpp>

#include <algorithm>
#include <tuple>

namespace gambol::detail {
namespace {

/// Where one body needs the character to be.
struct Shove {
    Plane plane;
    std::uint32_t body;
    BodyId id;
    DVec3 point;
    Surface surface;
};

using Shoves = FixedList<Shove, 12>;

/// From the character's surface to where it would be pushed out of the far side.
double thickness_of(const Mover& mover) {
    return mover.hull != nullptr ? mover.hull->radius : mover.radius();
}

/// Keeps the hardest, in an order that does not depend on the world's.
void keep(const Shove& shove, Shoves& shoves) {
    const auto is_harder = [](const Shove& a, const Shove& b) {
        const auto key = [](const Shove& one) {
            return std::tie(one.plane.least, one.plane.normal.x, one.plane.normal.y, one.plane.normal.z, one.id);
        };
        return key(a) > key(b);
    };
    if (shoves.full() && is_harder(shove, shoves[shoves.size() - 1])) {
        shoves.pop_back();
    }
    if (shoves.push_back(shove)) {
        std::rotate(std::upper_bound(shoves.begin(), shoves.end() - 1, shove, is_harder), shoves.end() - 1,
                    shoves.end());
    }
}

/// Follows the character's way through the tick as one body saw it, which is curved if that spins.
void find_shoves(Mover& mover, std::uint32_t index, const DVec3& start, Shoves& shoves) {
    constexpr double longest_arc = 10; // Degrees.
    constexpr double most_arcs = 72;
    constexpr double longest_slide = 45; // Degrees. Past this it would slide off the body's plane, so it sticks.
    const double dt = mover.settings.dt;
    const PlacedBody placed = mover.around.bodies()[index];
    const DVec3 travel = DVec3(placed.body.velocity + mover.around.frame_velocity()) * dt;
    const DVec3 lift = mover.middle() - mover.feet;
    const DVec3 spun = placed.velocity_at(mover.middle()) * dt + DVec3(mover.around.frame_velocity()) * dt - travel;
    if (glm::length(start + travel + spun - mover.feet) < thickness_of(mover) / 2) {
        return;
    }
    const double degrees = glm::degrees(glm::length(DVec3(placed.body.spin)) * dt);
    const auto seen_with = [&](double left) {
        const DVec3 feet = mover.feet + (start + travel - mover.feet) * left;
        if (degrees == 0) {
            return feet;
        }
        const Axes turn(turn_about(direction_or(placed.body.spin, mover.state.up), static_cast<float>(degrees * left)));
        const DVec3 pivot = placed.position - lift;
        return pivot + turn.turn(feet - pivot);
    };
    const int arcs = static_cast<int>(std::clamp(std::ceil(degrees / longest_arc), 1.0, most_arcs));
    for (int arc = arcs; arc > 0; --arc) {
        const double left = static_cast<double>(arc) / arcs;
        const DVec3 from = seen_with(left);
        const DVec3 path = seen_with(static_cast<double>(arc - 1) / arcs) - from;
        const double fraction = mover.sweep(from, path, Scope::only(index));
        if (fraction >= 1) {
            continue;
        }
        Touches touches;
        mover.touching(from + path * fraction, touches, Scope::only(index));
        const DVec3 way = from + path * fraction - mover.feet;
        for (const Touch& touch : touches) {
            const DVec3 normal = degrees * left > longest_slide ? direction_or(way, touch.normal) : touch.normal;
            keep({{normal, glm::dot(way, normal) - touch.gap}, index, touch.id, touch.point, touch.surface}, shoves);
        }
        return;
    }
}

/// Slides past the bodies that shove, and past loose ones, which overlap deals with.
void make_way(Mover& mover, const Shoves& shoves, const DVec3& path) {
    for (PlacedBody& placed : mover.around.bodies()) {
        placed.ignored = placed.body.kind == BodyKind::dynamic;
    }
    for (const Shove& shove : shoves) {
        mover.around.bodies()[shove.body].ignored = true;
    }
    mover.feel();
    mover.slide(path);
    for (PlacedBody& placed : mover.around.bodies()) {
        placed.ignored = false;
    }
    mover.feel();
}

} // namespace

void give_way_to_fast_bodies(Mover& mover, const DVec3& start) {
    constexpr double max_squeeze_gain = 4;
    Shoves shoves;
    const std::size_t body_count = mover.around.bodies().size();
    for (std::uint32_t index = 0; index < body_count; ++index) {
        const PlacedBody& placed = mover.around.bodies()[index];
        // What is lighter could not sweep it along, and loose ground slips by underfoot.
        if (placed.moves() && can_crush(mover, placed) &&
            (!yields(placed) || placed.body.id != mover.state.ground.body)) {
            find_shoves(mover, index, start, shoves);
        }
    }
    if (shoves.empty()) {
        return;
    }
    Planes planes;
    for (const Shove& shove : shoves) {
        planes.push_back(shove.plane);
        mover.output.contacts.push_back(
            {shove.id, shove.surface, mover.origin + shove.point, Vec3(shove.plane.normal)});
    }
    const DVec3 first = mover.feet;
    if (const std::optional<DVec3> needed = nearest_allowed(DVec3(0), planes);
        needed && glm::length(*needed) <= max_squeeze_gain * shoves[0].plane.least) {
        make_way(mover, shoves, *needed);
    }
    for (const Shove& shove : shoves) {
        const double short_by = shove.plane.least - glm::dot(mover.feet - first, shove.plane.normal);
        if (short_by > thickness_of(mover) / 2) {
            mover.output.events.push_back({events::crushed, 0, shove.id});
            mover.state.crushed_by = shove.id;
            return;
        }
    }
}

} // namespace gambol::detail
