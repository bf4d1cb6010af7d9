#include "motor/crowd/crowding.hpp"
#include "motor/contact/pushing.hpp"
#include "motor/geometry/plane_solver.hpp"
#include <gambol/motor/parameters.hpp>

#include <gambol/math/easing.hpp>

#include <algorithm>

namespace gambol::detail {

DVec3 make_way(Mover& mover, const Tuning& tuning, const Neighbours& neighbours, const DVec3& path, Planes& fences) {
    // Bodies may overlap by this share of their radii. Each takes half of the room that is left, so however they
    // move, they do not go deeper.
    constexpr double softness = 0.25;
    constexpr double most_deference = 0.9;
    State& state = mover.state;
    const DVec3 heading = direction_or(mover.level(path), DVec3(0));
    const double share = smoothing(tuning[parameters::separation_rate], static_cast<float>(mover.settings.dt)) / 2.0;
    Planes paths;
    Planes limits; ///< On the path and the push together.
    Planes velocities;
    DVec3 push{0};
    for (const Neighbour& neighbour : neighbours) {
        // It presses least on whoever is ahead of it, or a crowd would lock in a doorway. The lower id only breaks a
        // tie: one that is behind must not pin another to the door's edge.
        const double ahead = std::max(-glm::dot(heading, neighbour.away), 0.0);
        const double squared = ahead * ahead;
        const double deference = most_deference * squared * squared * (state.id < neighbour.id ? squared : 1);
        const double room = std::max(neighbour.gap + softness * (1 - deference) * neighbour.radii, 0.0) / 2;
        paths.push_back({neighbour.away, -room});
        // Those that were put inside each other must be free to push their way out.
        if (neighbour.gap > -1.25 * softness * neighbour.radii) {
            limits.push_back({neighbour.away, -room});
            fences.push_back({neighbour.away, glm::dot(mover.feet, neighbour.away) - room});
        }
        velocities.push_back({neighbour.away, -room / mover.settings.dt});
        if (neighbour.gap < -mover.tolerance.touch) {
            push -= neighbour.away * (neighbour.gap * share);
            mover.output.contacts.push_back({neighbour.id,
                                             {},
                                             mover.origin + mover.middle() - neighbour.away * mover.radius(),
                                             Vec3(neighbour.away)});
        }
    }
    mover.fences = &fences;
    // It goes on between a wall and a neighbour, where the wall alone would turn it into a fence.
    for (const Touch& touch : mover.touches) {
        if (std::abs(mover.height_of(touch.normal)) < mover.settings.walkable_cosine && !yields(mover.body_of(touch)) &&
            mover.height_of(touch.point - mover.feet) >
                mover.tolerance.step + std::min(mover.settings.step_height, mover.radius() / 2)) {
            paths.push_back({direction_or(mover.level(touch.normal), DVec3(0)), 0});
            limits.push_back(paths[paths.size() - 1]);
        }
    }
    const DVec3 velocity(state.velocity);
    state.velocity += Vec3(nearest_allowed(velocity, velocities).value_or(velocity) - velocity);
    // The push comes on top of its own path, so that a crowd keeps some give.
    return nearest_allowed(nearest_allowed(path, paths).value_or(DVec3(0)) + push, limits).value_or(DVec3(0));
}

} // namespace gambol::detail
