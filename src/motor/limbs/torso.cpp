#include "motor/limbs/torso.hpp"

#include <gambol/math/rotation.hpp>

#include <algorithm>

namespace gambol::detail {
namespace {

/// The point of `other` that stands where `point` does in `own`, had both hulls the same proportions.
const DVec3& partner_of(const DVec3& point, const Anatomy::Form& own, const Anatomy::Form& other) {
    const DVec3 direction = point / ((own.half + own.rounding) * (other.half + other.rounding));
    return *std::ranges::max_element(other.points, {}, [&](const DVec3& one) { return glm::dot(one, direction); });
}

double girth_of(const Anatomy::Form& form) {
    return std::min({form.half.x, form.half.y, form.half.z}) + form.rounding;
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

void Torso::shape(const Anatomy::Form& from, const Anatomy::Form& to, const Posture& posture, double scale) {
    const double share = &from == &to ? 1 : shown_share(posture.change_left / double{LimbMemory::whole_change});
    const auto blended = [&](const auto& first, const auto& last) {
        return (last + (first - last) * (1 - share)) * scale;
    };
    const Axes axes(look_rotation(posture.facing) * posture.attitude);
    const Axes frame(posture.frame);
    points.clear();
    extent = {};
    above = below = 0;
    const auto add = [&](const DVec3& local) {
        const DVec3 upright = axes.turn(local);
        const DVec3 point = frame.turn(upright);
        points.push_back(point);
        extent = {glm::min(extent.min, point), glm::max(extent.max, point)};
        above = std::max(above, upright.y);
        below = std::max(below, -upright.y);
    };
    for (const DVec3& point : to.points) {
        add(blended(share < 1 ? partner_of(point, to, from) : point, point));
    }
    for (const DVec3& point : std::span(from.points).first(share < 1 ? from.points.size() : 0)) {
        add(blended(point, partner_of(point, from, to)));
    }
    rounding = blended(from.rounding, to.rounding);
    above += rounding;
    below += rounding;
    rest = blended(from.rest, to.rest);
    clearance = blended(from.clearance, to.clearance);
    girth = blended(girth_of(from), girth_of(to));
}

void Torso::shape(const Anatomy& anatomy, const State& state, const Posture& posture, double scale) {
    const Anatomy::Form& to = anatomy.forms[anatomy.find(state.stance)];
    const Anatomy::Change* change = anatomy.change_of(state);
    shape(change != nullptr ? anatomy.forms[change->from] : to, to, posture, scale);
}

RoundedHull Torso::core(const DVec3& center, double give) const {
    // A small body keeps enough rounding for sweeps to have their slop.
    constexpr double least_share = 0.25;
    constexpr double least_radius = 0.005;
    return {points, extent, center, std::max({rounding - give, rounding * least_share, least_radius})};
}

} // namespace gambol::detail
