#include "motor/capsule/walk.hpp"

#include <algorithm>

namespace gambol::detail {
namespace {

/// One query, for ground that goes on much as it was: sinks the body a little below the old ground's plane, and
/// lifts it by as much as it then overlaps.
std::optional<Support> follow_smooth_ground(Mover& mover, const Walk& walk, double distance) {
    constexpr double bend = 0.1; // The change of slope that it allows for.
    const double allowance = mover.tolerance.slop / 2 + distance * bend;
    const DVec3 along = onto_plane(walk.approach.heading, DVec3(walk.old_ground.normal), mover.up);
    const DVec3 sunk = walk.start + along - mover.up * allowance;
    mover.around.touching(mover.rod_at(sunk, mover.state.height + 2 * allowance), mover.up, mover.touches);
    const Touch* highest = nullptr;
    double lift = 0;
    for (const Touch& touch : mover.touches) {
        if (!mover.is_walkable(touch.normal)) {
            return std::nullopt;
        }
        if (const double needed = lift_to_rest(mover, touch); highest == nullptr || needed > lift + rest_tolerance) {
            highest = &touch;
            lift = needed;
        }
    }
    if (highest == nullptr || !highest->on_face || lift > 2 * allowance) {
        return std::nullopt;
    }
    mover.feet = sunk + mover.up * lift;
    Support support{*highest, highest->normal};
    support.touch.gap = 0;
    support.touch.point = mover.rod().bottom - highest->normal * mover.radius();
    return support;
}

/// For steps and sharp bends: lowers the foot from the height of a step.
std::optional<Support> lower_foot(Mover& mover, const Walk& walk) {
    const double step = mover.settings.step_height;
    const DVec3 raised = walk.start + walk.approach.heading + mover.up * step;
    const DVec3 center = raised + mover.up * mover.radius();
    const DVec3 drop = mover.up * (-2 * step);
    const double free = mover.around.sweep({center, center, mover.radius()}, drop);
    if (free <= 0 || free >= 1) {
        return std::nullopt;
    }
    mover.feet = raised + drop * free;
    mover.feel();
    if (mover.touches.empty() || mover.touches[0].gap < -rest_tolerance) {
        return std::nullopt;
    }
    const std::optional<Support> support = find_support(mover, walk.approach);
    const bool fits = support && !support->wedged && mover.height_of(support->touch.point) <= walk.approach.base + step;
    return fits ? support : std::nullopt;
}

} // namespace

std::optional<Support> take_fast_path(Mover& mover, const Walk& walk) {
    const double distance = glm::length(walk.approach.heading);
    if (distance == 0 || distance > mover.radius() / 2) {
        return std::nullopt;
    }
    std::optional<Support> support;
    if ((walk.old_ground.notes & ground_notes::on_edge) == 0) {
        support = follow_smooth_ground(mover, walk, distance);
    }
    if (!support) {
        support = lower_foot(mover, walk);
    }
    if (support && !mover.around.is_in_hull(mover.middle())) {
        return support;
    }
    mover.feet = walk.start;
    return std::nullopt;
}

} // namespace gambol::detail
