#include "motor/limbs/torso.hpp"
#include "motor/geometry/bounds.hpp"

#include <gambol/math/rotation.hpp>

#include <algorithm>

namespace gambol::detail {
namespace {

/// How far each axis of the hull has got from `from` to `to`. The one that changes most keeps to `share`. The others
/// grow late and shrink early, so that a body in a tight place can always make itself smaller.
DVec3 axis_shares(const Anatomy::Form& from, const Anatomy::Form& to, double share) {
    constexpr double growing_part = 0.35;
    const DVec3 growth = (to.half + to.rounding) - (from.half + from.rounding);
    const double most = std::max({std::abs(growth.x), std::abs(growth.y), std::abs(growth.z)});
    DVec3 shares(share);
    for (int axis = 0; axis < 3; ++axis) {
        if (growth[axis] != 0 && std::abs(growth[axis]) < most) {
            shares[axis] =
                growth[axis] > 0 ? 1 - std::min((1 - share) / growing_part, 1.0) : std::min(share / growing_part, 1.0);
        }
    }
    return shares;
}

} // namespace

Posture mix(const Posture& from, const Posture& to, float amount) {
    if (amount <= 0 || amount >= 1) {
        return amount <= 0 ? from : to;
    }
    const auto mixed = [&](const Quat& a, const Quat& b) { return a == b ? a : mix_rotations(a, b, amount); };
    const int change = static_cast<int>(static_cast<float>(to.change_left - from.change_left) * amount);
    return {mixed(from.frame, to.frame), wrap_degrees(from.facing + wrap_degrees(to.facing - from.facing) * amount),
            mixed(from.attitude, to.attitude), static_cast<std::uint16_t>(from.change_left + change)};
}

void Torso::shape(const Anatomy::Form& from, const Anatomy::Form& to, const Posture& posture, double scale,
                  std::span<const Anatomy::Path> paths) {
    const double share = &from == &to ? 1 : shown_share(posture.change_left / double{LimbMemory::whole_change});
    const auto blended = [&](double first, double last) { return (last + (first - last) * (1 - share)) * scale; };
    const DVec3 unshown = share < 1 ? 1.0 - axis_shares(from, to, share) : DVec3(0);
    const auto moved = [&](const DVec3& first, const DVec3& last) { return (last + (first - last) * unshown) * scale; };
    const Axes axes(look_rotation(posture.facing) * posture.attitude);
    const Axes frame(posture.frame);
    points.clear();
    // In locals, which the compiler knows that `points` does not overwrite.
    Bounds around{};
    double highest = 0;
    double lowest = 0;
    const auto add = [&](const DVec3& local) {
        const DVec3 upright = axes.turn(local);
        const DVec3 point = frame.turn(upright);
        points.push_back(point);
        around = joined(around, {point, point});
        highest = std::max(highest, upright.y);
        lowest = std::max(lowest, -upright.y);
    };
    if (share < 1) {
        for (const Anatomy::Path& path : paths) {
            add(moved(path.first, path.last));
        }
    } else {
        for (const DVec3& point : to.points) {
            add((point + 0.0) * scale);
        }
    }
    rounding = blended(from.rounding, to.rounding);
    extent = around;
    above = highest + rounding;
    below = lowest + rounding;
    rest = blended(from.rest, to.rest);
    clearance = blended(from.clearance, to.clearance);
    const DVec3 half = moved(from.half, to.half);
    girth = std::min({half.x, half.y, half.z}) + rounding;
}

void Torso::shape(const Anatomy& anatomy, const State& state, const Posture& posture, double scale) {
    const Anatomy::Form& to = anatomy.forms[anatomy.find(state.stance)];
    const Anatomy::Change* change = anatomy.change_of(state);
    change != nullptr ? shape(anatomy.forms[change->from], to, posture, scale, change->paths)
                      : shape(to, to, posture, scale);
}

RoundedHull Torso::core(const DVec3& center, double give, const Tolerances& tolerance) const {
    // A small body keeps enough rounding for sweeps to have their slop.
    constexpr double least_share = 0.25;
    const double least_radius = 2.5 * tolerance.slop;
    return {points, extent, center, std::max({rounding - give, rounding * least_share, least_radius})};
}

} // namespace gambol::detail
