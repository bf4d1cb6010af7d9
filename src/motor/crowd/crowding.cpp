#include "motor/crowd/crowding.hpp"
#include "motor/geometry/plane_solver.hpp"
#include <gambol/motor/parameters.hpp>

#include <gambol/math/easing.hpp>

#include <algorithm>

namespace gambol::detail {

DVec3 make_way(Mover& mover, const Tuning& tuning, const Neighbours& neighbours, const DVec3& path) {
    // Bodies may overlap by this share of their radii. Each takes half of the room that is left, so however they
    // move, they do not go deeper.
    constexpr double softness = 0.25;
    State& state = mover.state;
    const double share = smoothing(tuning[parameters::separation_rate], static_cast<float>(mover.settings.dt)) / 2.0;
    Planes paths;
    Planes velocities;
    DVec3 push{0};
    for (const Neighbour& neighbour : neighbours) {
        const double room = std::max(neighbour.gap + softness * neighbour.radii, 0.0) / 2;
        paths.push_back({neighbour.away, -room});
        velocities.push_back({neighbour.away, -room / mover.settings.dt});
        if (neighbour.gap < -mover.tolerance.touch) {
            push -= neighbour.away * (neighbour.gap * share);
            mover.output.contacts.push_back({neighbour.id,
                                             {},
                                             mover.origin + mover.middle() - neighbour.away * mover.radius(),
                                             Vec3(neighbour.away)});
        }
    }
    const DVec3 velocity(state.velocity);
    state.velocity += Vec3(nearest_allowed(velocity, velocities).value_or(velocity) - velocity);
    return nearest_allowed(path, paths).value_or(path) + push;
}

} // namespace gambol::detail
