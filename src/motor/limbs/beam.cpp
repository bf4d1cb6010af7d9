#include "motor/contact/footing.hpp"
#include "motor/limbs/legs.hpp"

#include <gambol/math/rotation.hpp>

namespace gambol::detail {

// A closed ring of balls is lowered around the foot. On a beam, all that they touch lies near one line.
std::optional<Beam> find_beam(LimbBody& body) {
    constexpr int ball_count = 8;
    const double ring = 0.32 * body.scale;
    const double radius = 0.125 * body.scale;
    const double widest = 0.22 * body.scale;
    Mover& mover = body.mover;
    // What is only a step above the floor is a kerb.
    const double depth = std::max(0.25 * body.scale, mover.settings.step_height + mover.tolerance.step);
    const DVec3 foot = body.feet() + DVec3(body.state.ground.point);
    FixedList<DVec3, ball_count + 1> points;
    points.push_back(DVec3(0));
    DVec3 sum{0};
    DVec3 along{0};
    for (int i = 0; i < ball_count; ++i) {
        const DVec3 outward(body.state.frame * look_rotation(360.0F * static_cast<float>(i) / ball_count) *
                            Vec3(1, 0, 0));
        const DVec3 from = foot + outward * ring + mover.up * (mover.settings.step_height + radius);
        if (const auto found = lower_ball(mover, from, radius, mover.height_of(foot) - depth, from)) {
            const DVec3 point = mover.level(found->touch.point - foot);
            points.push_back(point);
            sum += point;
            along = length_squared(point) > length_squared(along) ? point : along;
        }
    }
    if (points.size() == 1) {
        return std::nullopt;
    }
    const DVec3 mean = sum / static_cast<double>(points.size());
    // The direction in which the points spread most.
    for (int round = 0; round < 4; ++round) {
        DVec3 spread{0};
        for (const DVec3& point : points) {
            spread += (point - mean) * glm::dot(point - mean, along);
        }
        along = direction_or(spread, DVec3(0));
    }
    const DVec3 across = glm::cross(along, mover.up);
    const auto side_of = [&](const DVec3& point) { return glm::dot(point, across); };
    const auto [least, most] = std::ranges::minmax(points, {}, side_of);
    if (side_of(most - least) > widest) {
        return std::nullopt;
    }
    return Beam{Vec3(across * side_of(DVec3(body.state.ground.point) + (least + most) / 2.0)), Vec3(along)};
}

} // namespace gambol::detail
