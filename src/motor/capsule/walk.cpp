#include "motor/capsule/walk.hpp"
#include "motor/capsule/travel.hpp"
#include "motor/contact/barriers.hpp"
#include "motor/contact/pushing.hpp"

#include <algorithm>

namespace gambol::detail {
namespace {

Walk begin_walk(const Mover& mover, const DVec3& path) {
    const Ground& ground = mover.state.ground;
    const double base = mover.height_of(mover.feet + DVec3(ground.point));
    return {.old_ground = ground,
            .start = mover.feet,
            .velocity = mover.level(DVec3(mover.state.velocity) - DVec3(ground.velocity)),
            .approach = {.base = base,
                         .heading = mover.level(path),
                         .walking = true,
                         .step_body = (ground.notes & ground_notes::on_step) != 0 ? ground.body : no_body,
                         .step_height = base}};
}

DVec3 own_velocity(const Mover& mover, const Walk& walk) {
    return onto_plane(walk.velocity, DVec3(walk.old_ground.normal), mover.up);
}

/// Lowers the body by up to `depth`, sliding on what is steep, until something holds it.
std::optional<Support> descend(Mover& mover, double depth, const Approach& approach) {
    constexpr int max_slides = 4;
    // First at its full radius, or a slow body would slip back past an edge that it has only just cleared.
    const double free = mover.advance(mover.up * -depth, {}, rest_tolerance / 2);
    if (std::optional<Support> support = find_support(mover, approach); support || free >= 1) {
        return support;
    }
    DVec3 path = mover.up * (-depth * (1 - free));
    for (int i = 0; i < max_slides; ++i) {
        Barriers barriers(mover.tolerance);
        barriers.add(mover.touches);
        path = barriers.clip_path(path);
        const double fraction = mover.advance(path);
        if (std::optional<Support> support = find_support(mover, approach); support || fraction >= 1) {
            return support;
        }
        path *= 1 - fraction;
    }
    return std::nullopt;
}

/// Whether the body flies on rather than follow the ground down to `support`: off a ledge that it is too fast to
/// roll round, or off a ramp if the move asks for that. If an edge turns out to be a step's, it notes that.
bool takes_off(Mover& mover, const Walk& walk, const Motion& motion, Support& support) {
    const double least_launch_speed = 1.5 * mover.settings.scale; // m/s, so that bumps are still followed.
    const double least_leaving_speed = 0.01 * mover.settings.scale;
    const Touch& touch = support.touch;
    if (touch.on_face && !motion.coasting) {
        return false;
    }
    const DVec3 velocity = own_velocity(mover, walk);
    const bool leaving_edge = !touch.on_face && glm::dot(velocity, touch.normal) > least_leaving_speed;
    if (motion.coasting && !walk.lifted && mover.height_of(velocity) > least_launch_speed) {
        const double away = glm::dot(velocity, support.normal);
        if (away > least_launch_speed || (leaving_edge && away < least_leaving_speed)) {
            return true;
        }
    }
    if (!leaving_edge || support.on_step) {
        return false;
    }
    // Only the speed across the edge counts: along it, gravity would bring the foot straight back down.
    const double across = glm::dot(walk.velocity, direction_or(mover.level(touch.normal), DVec3(0)));
    if (across * across <= mover.settings.gravity * mover.radius()) {
        return false;
    }
    support.on_step = has_floor_beyond(mover, touch, walk.approach.heading);
    return !support.on_step;
}

std::optional<Support> find_ground(Mover& mover, Walk& walk, const Motion& motion) {
    std::optional<Support> support = find_support(mover, walk.approach);
    if (support) {
        // An edge that it still touches is not leapt from yet, or the next tick would land on it.
        return motion.coasting && takes_off(mover, walk, motion, *support) ? std::nullopt : support;
    }
    // The ground may have fallen away by a step, and by the steepest slope over the distance gone.
    const DVec3 aloft = mover.feet;
    const double distance = glm::length(mover.level(aloft - walk.start));
    const double step_down = mover.settings.step_height + mover.tolerance.slop + mover.tolerance.seam;
    const auto fall_of = [&](double cosine) {
        const double walkable = std::clamp(cosine, mover.settings.walkable_cosine, 1.0);
        return distance * std::sqrt(1 - walkable * walkable) / walkable;
    };
    const double risen = std::max(mover.height_of(aloft - walk.start), 0.0);
    support = descend(mover, risen + step_down + fall_of(0), walk.approach);
    // A longer slide would be a jump in position. It has to be a fall.
    const DVec3 slid = mover.level(mover.feet - aloft);
    if (glm::length(slid) > 2 * mover.tolerance.slop + distance / 2) {
        walk.slipped_back = support && glm::dot(slid, walk.approach.heading) < 0;
    } else if (support) {
        const double cosine =
            std::min(mover.height_of(support->touch.normal), mover.height_of(DVec3(walk.old_ground.normal)));
        if (mover.height_of(walk.start - mover.feet) <= step_down + fall_of(cosine) &&
            !takes_off(mover, walk, motion, *support)) {
            return support;
        }
    }
    mover.feet = aloft;
    mover.feel();
    return std::nullopt;
}

/// Adds the rise that the slope of neither the old ground nor the new explains.
void count_steps(Mover& mover, const Walk& walk, const DVec3& normal) {
    const DVec3 gone = mover.feet - walk.start;
    const double above_new = glm::dot(gone, normal);
    const double above_old = glm::dot(gone, DVec3(walk.old_ground.normal));
    if (above_new * above_old > 0 && std::min(std::abs(above_new), std::abs(above_old)) > rest_tolerance) {
        mover.state.stepped += std::abs(above_new) < std::abs(above_old)
                                   ? above_new / mover.height_of(normal)
                                   : above_old / mover.height_of(DVec3(walk.old_ground.normal));
    }
}

void stand(Mover& mover, const Walk& walk, const Motion& motion, const Support& support) {
    State& state = mover.state;
    mover.report_touches();
    rest_on(mover, support);
    record_ground(mover, support);
    tread_on(mover, support.touch);
    const double stepped = state.stepped;
    count_steps(mover, walk, support.normal);
    if (state.ground.normal == walk.old_ground.normal && state.ground.velocity == walk.old_ground.velocity &&
        (!motion.coasting || state.stepped == stepped)) {
        state.velocity = Vec3(own_velocity(mover, walk)) + state.ground.velocity;
        return;
    }
    DVec3 velocity = own_velocity(mover, walk);
    if (state.ground.body != walk.old_ground.body) {
        velocity += mover.level(DVec3(walk.old_ground.velocity) - DVec3(state.ground.velocity));
    }
    // Speed is kept as the ground bends.
    const DVec3 along = direction_or(onto_plane(mover.level(velocity), support.normal, mover.up), DVec3(0));
    double speed_squared = length_squared(velocity);
    if (motion.coasting) {
        // The move has reckoned with the old ground's slope, but not with bends or stairs.
        const DVec3 old_normal(walk.old_ground.normal);
        const double above_old = glm::dot(mover.feet - walk.start, old_normal) / mover.height_of(old_normal);
        speed_squared -= 2 * mover.settings.gravity * above_old;
    }
    state.velocity = Vec3(along * std::sqrt(std::max(speed_squared, 0.0))) + state.ground.velocity;
}

/// The move's plan was for a whole tick on the ground. For the part after the ground ended, this swaps the plan's
/// friction and pull for a free fall, so that a ramp throws the body the same at any tick rate.
void fall_since_edge(Mover& mover, const DVec3& planned_change) {
    Rod foot = mover.rod();
    foot.top = foot.bottom;
    foot.radius += mover.tolerance.touch;
    const DVec3 own(mover.state.velocity - mover.state.ground.velocity);
    const double share = mover.around.sweep(foot, (planned_change / 2.0 - own) * mover.settings.dt);
    if (share < 1) {
        const DVec3 change = (mover.up * (-mover.settings.gravity * mover.settings.dt) - planned_change) * share;
        mover.slide(change * (mover.settings.dt * share / 2));
        mover.state.velocity += Vec3(change);
    }
}

} // namespace

bool walk_in_the_open(Mover& mover, const DVec3& path, const Motion& motion) {
    const Walk walk = begin_walk(mover, path);
    std::optional<Support> support = take_fast_path(mover, walk);
    if (support && !takes_off(mover, walk, motion, *support)) {
        stand(mover, walk, motion, *support);
        return true;
    }
    mover.feet = walk.start;
    return false;
}

void walk(Mover& mover, const DVec3& path, const Motion& motion) {
    State& state = mover.state;
    Walk walk = begin_walk(mover, path);
    const DVec3 planned_velocity = own_velocity(mover, walk);
    stride(mover, walk);
    std::optional<Support> support = find_ground(mover, walk, motion);
    // Rather than climb and slip back for ever, it takes the step for a wall, or failing that stays where it was.
    const auto start_again = [&] {
        mover.feet = walk.start;
        mover.feel();
        walk = begin_walk(mover, path);
        walk.may_step = false;
    };
    if (walk.slipped_back && walk.lifted) {
        start_again();
        stride(mover, walk);
        support = find_ground(mover, walk, motion);
    }
    if (walk.slipped_back) {
        start_again();
        walk.velocity = DVec3(0);
        support = find_support(mover, walk.approach);
    }
    if (support) {
        stand(mover, walk, motion, *support);
    } else if (state.crushed_by == no_body) {
        state.velocity = Vec3(own_velocity(mover, walk)) + walk.old_ground.velocity;
        // Not for the rest of a tick that began in the air, nor once a wall or a step has changed the plan.
        if (motion.coasting && path == DVec3(motion.travel) && !walk.lifted &&
            own_velocity(mover, walk) == planned_velocity) {
            fall_since_edge(mover, (planned_velocity - path / mover.settings.dt) * 2.0);
        }
        state.ground = {};
        mover.output.events.push_back({events::fall});
    } else {
        // What crushes it may be its own floor, so it is held in place rather than dropped through.
        state.velocity = Vec3(walk.velocity);
        state.ground = {.body = state.crushed_by, .normal = state.up};
    }
}

} // namespace gambol::detail
