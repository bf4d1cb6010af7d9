#include "motor/contact/carrying.hpp"
#include "motor/geometry/plane_solver.hpp"

#include <gambol/math/portable.hpp>
#include <gambol/math/rotation.hpp>

#include <algorithm>
#include <tuple>

namespace gambol::detail {
namespace {

/// Uses the ground's two poses rather than its velocity, so that no error adds up over a long ride.
DVec3 ride(Mover& mover) {
    State& state = mover.state;
    Ground& ground = state.ground;
    const auto bodies = mover.around.bodies();
    const auto found = std::ranges::find(bodies, ground.body, [](const PlacedBody& placed) { return placed.body.id; });
    if (found == bodies.end() || !found->moves() || ground.body == state.crushed_by ||
        (found->body.position == ground.body_position && found->body.rotation == ground.body_rotation)) {
        return DVec3(0);
    }
    // The centre of the foot keeps its distance from a floor that tilts; the lowest point would not.
    const DVec3 foot = mover.rod().bottom;
    const DVec3 in_body = Axes(ground.body_rotation).unturn(foot + (mover.origin - ground.body_position));
    const DVec3 carry = found->position + found->axes.turn(in_body) - foot;

    Vec3 own_velocity = state.velocity - ground.velocity;
    if (found->body.rotation != ground.body_rotation) {
        const Quat& old = ground.body_rotation;
        const DQuat change = DQuat(found->body.rotation) * DQuat(old.w, -old.x, -old.y, -old.z);
        const double twist = mover.height_of({change.x, change.y, change.z});
        const auto degrees = static_cast<float>(2 * portable::atan2(change.w < 0 ? -twist : twist, std::abs(change.w)));
        state.turn = wrap_degrees(state.turn + degrees);
        state.facing = wrap_degrees(state.facing + degrees);
        own_velocity = turn_about(state.up, degrees) * own_velocity;
    }
    ground.body_position = found->body.position;
    ground.body_rotation = found->body.rotation;
    ground.velocity = Vec3(found->velocity_at(mover.feet + carry));
    state.velocity = own_velocity + ground.velocity;
    return carry;
}

/// The shove from bodies that moved so far that overlap alone would not tell which side the character was on.
DVec3 shove(Mover& mover, const DVec3& carry) {
    Planes planes;
    const std::size_t body_count = mover.around.bodies().size();
    for (std::uint32_t index = 0; index < body_count; ++index) {
        const PlacedBody& placed = mover.around.bodies()[index];
        if (!placed.moves() || placed.body.id == mover.state.ground.body) {
            continue;
        }
        // Seen from the body at the end of the tick, the character began here and came along this path.
        const DVec3 body_travel = placed.velocity_at(mover.middle()) * mover.settings.dt;
        const DVec3 path = carry - body_travel;
        if (glm::length(path) < (mover.hull != nullptr ? mover.hull->radius : mover.radius()) / 2) {
            continue;
        }
        const DVec3 start = mover.feet + body_travel;
        const double fraction = mover.sweep(start, path, Scope::only(index));
        if (fraction < 1) {
            Touches touches;
            mover.touching(start + path * fraction, touches, Scope::only(index));
            for (const Touch& touch : touches) {
                planes.push_back({touch.normal, -glm::dot(path, touch.normal) * (1 - fraction) - touch.gap});
            }
        }
    }
    std::sort(planes.begin(), planes.end(), [](const Plane& a, const Plane& b) {
        return std::tie(a.least, a.normal.x, a.normal.y, a.normal.z) <
               std::tie(b.least, b.normal.x, b.normal.y, b.normal.z);
    });
    const DVec3 needed = nearest_allowed(DVec3(0), planes).value_or(DVec3(0));
    constexpr double max_squeeze_gain = 4;
    return planes.empty() || glm::length(needed) > max_squeeze_gain * planes[planes.size() - 1].least ? DVec3(0)
                                                                                                      : needed;
}

} // namespace

DVec3 follow_moving_bodies(Mover& mover) {
    const DVec3 carry = ride(mover);
    const DVec3 path = mover.state.crushed_by == no_body ? carry + shove(mover, carry) : carry;
    if (path == DVec3(0)) {
        mover.feel();
    } else {
        mover.slide(path, Scope::fixed_bodies());
    }
    return carry;
}

} // namespace gambol::detail
