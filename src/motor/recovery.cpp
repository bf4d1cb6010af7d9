#include "motor/recovery.hpp"
#include "motor/plane_solver.hpp"
#include "motor/pushing.hpp"

#include <algorithm>

namespace gambol::detail {
namespace {

constexpr double longest_escape = 25;
/// The search for a way out is costly, so a stuck body repeats it only this often (s).
constexpr float retry_interval = 0.25F;

bool is_overlapping(const Touches& touches) {
    return !touches.empty() && overlapping(touches[0].gap);
}

bool is_clear(Mover& mover) {
    return !is_overlapping(mover.touches) && !mover.around.is_in_hull(mover.middle());
}

/// Pushes the body straight out, which works while its axis is still outside. Leaves it where it was if that fails.
bool push_out(Mover& mover) {
    constexpr int max_pushes = 8;
    // A push much longer than the overlap means a narrow wedge, which crushes rather than shoots the body out.
    constexpr double max_squeeze_gain = 4;
    const DVec3 start = mover.feet;
    for (int i = 0; i < max_pushes && is_overlapping(mover.touches); ++i) {
        Planes planes;
        bool pierced = false;
        for (const Touch& touch : mover.touches) {
            planes.push_back({touch.normal, -touch.gap});
            pierced = pierced || touch.pierced;
        }
        const std::optional<DVec3> push = nearest_allowed(DVec3(0), planes);
        if (pierced || !push || glm::length(*push) > -mover.touches[0].gap * max_squeeze_gain) {
            break;
        }
        mover.advance(*push);
    }
    if (is_clear(mover)) {
        return true;
    }
    mover.feet = start;
    mover.feel();
    return false;
}

using Directions = FixedList<DVec3, 64>;

/// Up comes first, and so wins a tie.
void list_ways_out(Mover& mover, Directions& directions) {
    const auto add = [&](const DVec3& direction) {
        constexpr double same_cosine = 0.9999;
        if (std::none_of(directions.begin(), directions.end(),
                         [&](const DVec3& known) { return glm::dot(known, direction) > same_cosine; })) {
            directions.push_back(direction);
        }
    };
    add(mover.up);
    for (const Touch& touch : mover.touches) {
        add(touch.normal);
    }
    if (!mover.touches.empty()) {
        const Axes axes = mover.body_of(mover.touches[0]).axes;
        for (const DVec3& axis : {axes.x, axes.y, axes.z}) {
            add(axis);
            add(-axis);
        }
    }
    const Axes frame(mover.state.frame);
    for (const double y : {0.0, 1.0, -1.0}) {
        for (const double x : {0.0, 1.0, -1.0}) {
            for (const double z : {0.0, 1.0, -1.0}) {
                add(direction_or(frame.turn({x, y, z}), mover.up));
            }
        }
    }
}

/// The least distance along `direction` at which the body fits, given that it does at `fits` and not at `overlaps`.
double narrow_down(Mover& mover, const DVec3& direction, double overlaps, double fits) {
    while (fits - overlaps > slop / 2) {
        const double between = (overlaps + fits) / 2;
        (mover.fits(mover.feet + direction * between, mover.state.height) ? fits : overlaps) = between;
    }
    return fits;
}

/// Tries ever longer steps in every direction.
bool escape(Mover& mover, double reach) {
    constexpr double first_step = 0.05;
    constexpr double growth = 1.3;
    constexpr double thread_radius = 0.001;
    Directions directions;
    list_ways_out(mover, directions);
    const Rod thread{mover.middle(), mover.middle(), thread_radius};
    double tried = 0;
    while (tried < reach) {
        const double distance = std::min(reach, std::max(tried * growth, tried + first_step));
        std::optional<DVec3> best;
        for (DVec3& direction : directions) {
            if (direction == DVec3(0) || !mover.fits(mover.feet + direction * distance, mover.state.height)) {
                continue;
            }
            const DVec3 way = direction * narrow_down(mover, direction, tried, distance);
            // The body's middle may leave the solids that it is in, but not pass through anything else.
            if (mover.around.sweep(thread, way) < 1) {
                direction = DVec3(0);
            } else if (!best || glm::length(way) < glm::length(*best) - slop) {
                best = way;
            }
        }
        if (best) {
            mover.feet += *best;
            mover.feel();
            return true;
        }
        tried = distance;
    }
    return false;
}

/// Makes the body pass through the moving bodies that it is caught in. Returns the one with the lowest id.
BodyId ignore_crushers(Mover& mover) {
    BodyId crusher = no_body;
    const std::size_t body_count = mover.around.bodies().size();
    for (std::uint32_t index = 0; index < body_count; ++index) {
        if (mover.around.bodies()[index].body.kind != BodyKind::kinematic) {
            continue;
        }
        Touches touches;
        mover.around.touching(mover.rod(), mover.up, touches, Scope::only(index));
        if (is_overlapping(touches) || mover.around.is_in_hull(mover.middle(), Scope::only(index))) {
            mover.around.bodies()[index].ignored = true;
            crusher = std::min(crusher, mover.around.bodies()[index].body.id);
        }
    }
    mover.feel();
    return crusher;
}

/// Whether a kinematic body's motion in this tick explains its overlap, as it would not after a teleport into it.
bool is_being_crushed(Mover& mover, const DVec3& carry) {
    return std::any_of(mover.touches.begin(), mover.touches.end(), [&](const Touch& touch) {
        const PlacedBody& placed = mover.body_of(touch);
        const double travel = glm::length(placed.velocity_at(touch.point)) * mover.settings.dt + glm::length(carry);
        return placed.body.kind == BodyKind::kinematic && overlapping(touch.gap) &&
               !overlapping(touch.gap + 2 * travel);
    });
}

/// Pushes back the dynamic bodies that overlap. Returns whether nothing else does.
bool hold_off_dynamic_bodies(Mover& mover) {
    bool only_dynamic = is_overlapping(mover.touches) && !mover.around.is_in_hull(mover.middle());
    for (const Touch& touch : mover.touches) {
        if (overlapping(touch.gap)) {
            hold_off(mover, touch);
            only_dynamic = only_dynamic && mover.body_of(touch).body.kind == BodyKind::dynamic;
        }
    }
    return only_dynamic;
}

bool get_free(Mover& mover) {
    State& state = mover.state;
    if (state.crushed_by != no_body) {
        state.crushed_by = ignore_crushers(mover);
    }
    if (is_clear(mover) || push_out(mover)) {
        return true;
    }
    if (is_being_crushed(mover, DVec3(state.ground.velocity) * mover.settings.dt)) {
        state.crushed_by = ignore_crushers(mover);
        mover.output.events.push_back({events::crushed, 0, state.crushed_by});
        if (is_clear(mover) || push_out(mover)) {
            return true;
        }
    }
    if (hold_off_dynamic_bodies(mover)) {
        return true;
    }
    const auto dt = static_cast<float>(mover.settings.dt);
    const bool due = state.stuck_time == 0 || std::fmod(state.stuck_time, retry_interval) < dt;
    if (due && escape(mover, longest_escape)) {
        state.ground = {};
        return true;
    }
    return false;
}

} // namespace

bool recover(Mover& mover) {
    State& state = mover.state;
    if (get_free(mover)) {
        state.stuck_time = 0;
        return true;
    }
    if (state.stuck_time == 0) {
        mover.output.events.push_back({events::stuck, 0, mover.touches.empty() ? no_body : mover.touches[0].id});
    }
    state.stuck_time += static_cast<float>(mover.settings.dt);
    return false;
}

bool make_room(Mover& mover, double reach) {
    return is_clear(mover) || push_out(mover) || escape(mover, reach);
}

} // namespace gambol::detail
