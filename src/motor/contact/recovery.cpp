#include "motor/contact/recovery.hpp"
#include "motor/contact/footing.hpp"
#include "motor/contact/pushing.hpp"
#include "motor/geometry/plane_solver.hpp"

#include <algorithm>
#include <utility>

namespace gambol::detail {
namespace {

constexpr double longest_escape = 25;
/// The search for a way out is costly, so a stuck body repeats it only this often (s).
constexpr float retry_interval = 0.25F;

bool is_overlapping(const Mover& mover, const Touches& touches) {
    return !touches.empty() && mover.tolerance.overlapping(touches[0].gap);
}

bool is_clear(Mover& mover) {
    return !is_overlapping(mover, mover.touches) && !mover.around.is_in_hull(mover.middle());
}

/// Pushes the body straight out, which works while its axis is still outside. Leaves it where it was if that fails.
bool push_out(Mover& mover) {
    constexpr int max_pushes = 8;
    // A push much longer than the overlap means a narrow wedge, which crushes rather than shoots the body out.
    constexpr double max_squeeze_gain = 4;
    const DVec3 start = mover.feet;
    for (int i = 0; i < max_pushes && is_overlapping(mover, mover.touches); ++i) {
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

/// Whether a surface that the body is caught on would still cut through its middle, `offset` away. A ray needs no
/// gather, which among fine triangles is most of the cost of asking whether it fits.
bool is_still_cut(const Mover& mover, const DVec3& offset) {
    constexpr double sure_share = 0.8; // Of the rounding.
    const DVec3 middle = mover.middle() + offset;
    const double radius = mover.hull != nullptr ? mover.hull->radius : mover.radius();
    const double half = (mover.hull != nullptr ? 0 : mover.state.height / 2.0 - radius) + radius * sure_share -
                        2 * mover.tolerance.slop;
    const std::optional<Hit> hit =
        half > 0 ? mover.around.cast_ray(middle + mover.up * half, mover.up * (-2 * half)) : std::nullopt;
    return hit && hit->fraction > 0 && (hit->surface.flags & mover.state.passes) == 0 &&
           std::ranges::any_of(mover.touches, [&](const Touch& touch) {
               return touch.id == hit->body && (touch.surface.flags & Surface::one_way) == 0;
           });
}

bool fits_at(Mover& mover, const DVec3& offset) {
    return !is_still_cut(mover, offset) && mover.fits(mover.feet + offset, mover.state.height);
}

/// The least distance along `direction` at which the body fits, given that it does at `fits` and not at `overlaps`.
double narrow_down(Mover& mover, const DVec3& direction, double overlaps, double fits) {
    while (fits - overlaps > mover.tolerance.slop / 2) {
        const double between = (overlaps + fits) / 2;
        (fits_at(mover, direction * between) ? fits : overlaps) = between;
    }
    return fits;
}

/// Tries ever longer steps in every direction.
bool escape(Mover& mover, double reach) {
    const double first_step = 0.05 * mover.settings.scale;
    constexpr double growth = 1.3;
    const double thread_radius = mover.tolerance.seam;
    Directions directions;
    list_ways_out(mover, directions);
    const Rod thread{mover.middle(), mover.middle(), thread_radius};
    // What stops the middle at once stops it on any longer way.
    for (DVec3& direction : directions) {
        direction = mover.around.sweep(thread, direction * mover.tolerance.slop / 4.0) < 1 ? DVec3(0) : direction;
    }
    double tried = 0;
    while (tried < reach) {
        const double distance = std::min(reach, std::max(tried * growth, tried + first_step));
        std::optional<DVec3> best;
        for (DVec3& direction : directions) {
            // Only a shorter way is of use.
            const double most = best ? glm::length(*best) : distance;
            if (direction == DVec3(0) || !fits_at(mover, direction * most)) {
                continue;
            }
            const DVec3 way = direction * narrow_down(mover, direction, tried, most);
            // The body's middle may leave the solids that it is in, but not pass through anything else.
            if (mover.around.sweep(thread, way) < 1) {
                direction = DVec3(0);
            } else if (!best || glm::length(way) < glm::length(*best) - mover.tolerance.slop) {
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

/// Makes the body pass through the moving bodies that it is caught in, and pushes back the dynamic ones.
/// With `only`, no other than that one. Returns the one with the lowest id.
BodyId ignore_crushers(Mover& mover, BodyId only = no_body) {
    BodyId crusher = no_body;
    const std::size_t body_count = mover.around.bodies().size();
    for (std::uint32_t index = 0; index < body_count; ++index) {
        if (const PlacedBody& placed = mover.around.bodies()[index];
            !placed.moves() || placed.ignored || (only != no_body && placed.body.id != only)) {
            continue;
        }
        Touches touches;
        mover.touching(mover.feet, touches, Scope::only(index));
        if (is_overlapping(mover, touches) || mover.around.is_in_hull(mover.middle(), Scope::only(index))) {
            if (!touches.empty()) {
                hold_off(mover, touches[0]);
            }
            mover.around.bodies()[index].ignored = true;
            crusher = std::min(crusher, mover.around.bodies()[index].body.id);
        }
    }
    mover.feel();
    return crusher;
}

/// Passes through `crusher`, and through the other moving bodies that it overlaps only if that is not enough.
/// Returns whether the body is then clear.
bool give_way_to(Mover& mover, BodyId crusher) {
    BodyId& caught_in = mover.state.crushed_by;
    caught_in = std::min(caught_in, ignore_crushers(mover, crusher));
    if (is_clear(mover) || push_out(mover)) {
        return true;
    }
    caught_in = std::min(caught_in, ignore_crushers(mover));
    return is_clear(mover) || push_out(mover);
}

/// The touch with a body whose motion in this tick explains its overlap, as it would not after a teleport into it.
const Touch* find_crusher(Mover& mover) {

    for (const Touch& touch : mover.touches) {
        const double travel =
            glm::length(mover.body_of(touch).velocity_at(touch.point)) * mover.settings.dt + mover.held_back;
        // A dynamic body may have been stopped, by what lies beyond the character, in the tick in which it came.
        const bool came_in = mover.body_of(touch).body.kind == BodyKind::dynamic
                                 ? !touch.pierced || travel > 0
                                 : !mover.tolerance.overlapping(touch.gap + 2 * travel);
        if (touch.moving && mover.tolerance.overlapping(touch.gap) && came_in) {
            return &touch;
        }
    }
    return nullptr;
}

/// Ground that has swelled under the feet, as a wave does, lifts them straight up, and so does debris that has got
/// there. A push along its normal would drift.
void ride_swell(Mover& mover) {
    constexpr double least_upward = 0.5;
    const Touch& touch = mover.touches[0];
    if (touch.pierced) {
        return;
    }
    if (touch.id == mover.state.ground.body && !touch.moving && mover.is_walkable(touch.normal)) {
        mover.advance(mover.up * (-touch.gap / mover.height_of(touch.normal)));
    } else if (mover.hull == nullptr && mover.height_of(touch.normal) > least_upward &&
               is_debris(mover, mover.body_of(touch))) {
        const double lift = lift_to_rest(mover, touch);
        mover.state.stepped += lift * mover.advance(mover.up * lift);
    }
}

bool get_free(Mover& mover) {
    State& state = mover.state;
    if (state.crushed_by != no_body && give_way_to(mover, std::exchange(state.crushed_by, no_body))) {
        return true;
    }
    if (is_overlapping(mover, mover.touches)) {
        // Whatever has moved in on it is reported, though it may be clear of that by the end of the tick.
        if (mover.touches[0].moving) {
            mover.report_touches();
        }
        ride_swell(mover);
    }
    if (is_clear(mover) || push_out(mover)) {
        return true;
    }
    if (const Touch* crusher = find_crusher(mover)) {
        if (can_crush(mover, mover.body_of(*crusher))) {
            mover.output.events.push_back({events::crushed, 0, crusher->id});
        }
        if (give_way_to(mover, crusher->id)) {
            return true;
        }
    }
    const auto dt = static_cast<float>(mover.settings.dt);
    const bool due = state.stuck_time == 0 || std::fmod(state.stuck_time, retry_interval) < dt;
    if (due && escape(mover, longest_escape * mover.settings.scale)) {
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

bool make_room_to_grow(Mover& mover, const DVec3& middle, double reach) {
    const DVec3 start = mover.feet;
    mover.feel();
    if (push_out(mover) && glm::distance(start, mover.feet) <= reach &&
        mover.around.sweep({middle, middle, mover.tolerance.seam}, mover.middle() - middle) >= 1) {
        return true;
    }
    mover.feet = start;
    return false;
}

bool make_room(Mover& mover, double reach) {
    return is_clear(mover) || push_out(mover) || escape(mover, reach);
}

} // namespace gambol::detail
