#include "motor/contact/carrying.hpp"
#include "motor/contact/footing.hpp"
#include "motor/contact/pushing.hpp"
#include "motor/contact/shoving.hpp"
#include "motor/geometry/plane_solver.hpp"

#include <gambol/math/portable.hpp>
#include <gambol/math/rotation.hpp>

#include <algorithm>
#include <tuple>

namespace gambol::detail {
namespace {

/// Turns the character as far about its up as its ground has turned since the last tick.
void turn_with(Mover& mover, const PlacedBody& placed) {
    State& state = mover.state;
    const Quat& old = state.ground.body_rotation;
    const DQuat change = DQuat(placed.body.rotation) * DQuat(old.w, -old.x, -old.y, -old.z);
    const double twist = mover.height_of({change.x, change.y, change.z});
    const auto degrees = static_cast<float>(2 * portable::atan2(change.w < 0 ? -twist : twist, std::abs(change.w)) *
                                            turning_share(mover, placed));
    state.turn = wrap_degrees(state.turn + degrees);
    state.facing = wrap_degrees(state.facing + degrees);
    state.velocity = turn_about(state.up, degrees) * state.velocity;
}

/// Returns how far the frame takes the body. On the ground it uses that body's two poses rather than its velocity, so
/// that no error adds up over a long ride.
DVec3 ride(Mover& mover) {
    State& state = mover.state;
    Ground& ground = state.ground;
    const DVec3 drift = DVec3(mover.around.frame_velocity()) * mover.settings.dt;
    const auto bodies = mover.around.bodies();
    const auto found = std::ranges::find(bodies, ground.body, [](const PlacedBody& placed) { return placed.body.id; });
    const bool is_caught = state.grounded() && ground.body == state.crushed_by;
    if (found == bodies.end() && !is_caught) {
        return drift;
    }
    const DVec3 belt = is_caught ? DVec3(0) : found->belt_velocity(DVec3(ground.normal));
    if (is_caught || !found->moves()) {
        mover.around.shift_frame(Vec3(belt) - mover.around.frame_velocity());
        return belt * mover.settings.dt;
    }
    // The centre of the foot keeps its distance from a floor that tilts; the lowest point would not.
    const DVec3 foot = mover.rod().bottom;
    DVec3 carry{0};
    if (found->body.position != ground.body_position || found->body.rotation != ground.body_rotation) {

        const DVec3 in_body = Axes(ground.body_rotation).unturn(foot + (mover.origin - ground.body_position));
        carry = found->position + found->axes.turn(in_body) - foot;
    }
    if (found->body.rotation != ground.body_rotation) {
        turn_with(mover, *found);
    }
    ground.body_position = found->body.position;
    ground.body_rotation = found->body.rotation;
    if ((ground.notes & ground_notes::slips) != 0) {
        return drift;
    }
    if (yields(*found)) {
        const double firm = firmness(mover, *found, mover.feet + carry, carry - drift);
        mover.around.shift_frame(Vec3(keep_up_with(mover, *found, mover.feet + carry)));
        return drift + (carry - drift) * firm;
    }
    mover.around.shift_frame(Vec3(found->velocity_at(mover.feet + carry) + belt));
    return carry + belt * mover.settings.dt;
}

} // namespace

std::optional<Pad> find_pad(Mover& mover) {
    constexpr double least_facing = 0.3; // A cosine: the rim of a pad throws nobody.
    const State& state = mover.state;
    std::optional<Pad> found;
    for (const PlacedBody& placed : mover.around.bodies()) {
        if (placed.body.effects.launch == Vec3(0) || (found && found->id < placed.body.id)) {
            continue;
        }
        const DVec3 launch = placed.axes.turn(DVec3(placed.body.effects.launch));
        const DVec3 own = placed.velocity_at(mover.feet);
        const auto presses = [&](const Contact& contact) {
            const DVec3 normal(contact.normal);
            return contact.body == placed.body.id && glm::dot(normal, launch) > least_facing * glm::length(launch) &&
                   glm::dot(DVec3(state.velocity) - own, normal) < glm::dot(launch, normal) / 10;
        };
        if (state.ground.body == placed.body.id || std::ranges::any_of(mover.output.contacts, presses)) {
            found = {placed.body.id, Vec3(own + launch)};
        }
    }
    return found;
}

DVec3 follow_moving_bodies(Mover& mover) {
    mover.enter_frame();
    const DVec3 start = mover.feet;
    const DVec3 carry = ride(mover);
    if (carry == DVec3(0)) {
        mover.feel();
    } else {
        mover.slide(carry, Scope::fixed_bodies());
    }
    if (mover.state.crushed_by == no_body) {
        give_way_to_fast_bodies(mover, start);
    }
    mover.held_back = glm::distance(mover.feet, start + carry);
    return carry;
}

} // namespace gambol::detail
