#include "net/others/carrier.hpp"

#include <gambol/math/rotation.hpp>
#include <gambol/moves/kit/grip.hpp>
#include <gambol/world/body_finder.hpp>

#include <algorithm>
#include <utility>

namespace gambol::net::detail {
namespace {

constexpr float settling_time = 0.3F; // Seconds.
/// In heights of the character: how far it may jump from a carrier and keep it.
constexpr double jump_reach = 4;
/// Metres that a fast body may have gone since a character was with it.
constexpr double far_reach = 100;

std::optional<Body> body_near(const World& world, Tick tick, BodyId id, const DVec3& point, double reach) {
    BodyFinder finder(id);
    world.gather({.tick = tick}, {point - reach, point + reach}, finder);
    return finder.found;
}

DVec3 held_point_of(const State& state) {
    return state.position + DVec3(state.gripping() ? state.grip.point : Vec3(0));
}

/// Most are near, and a small region has few others.
std::optional<Body> body_once_near(const World& world, Tick tick, BodyId id, const State& state) {
    const std::optional<Body> near = body_near(world, tick, id, held_point_of(state), jump_reach * state.height);
    return near ? near : body_near(world, tick, id, held_point_of(state), far_reach);
}

Carrier carrier_of(const Body& body, bool may_ride) {
    // Whoever is on a ball or a tumbling crate does not stay on one spot of it.
    constexpr float tumbling = 2; // rad/s
    const bool tumbles = body.kind == BodyKind::dynamic && glm::length(body.spin) > tumbling;
    return {body.id, may_ride && !tumbles, body.position, body.rotation, body.velocity};
}

std::optional<Carrier> held_carrier(const State& state, const World& world) {
    const DVec3 point = held_point_of(state);
    const std::optional<Body> body = body_near(world, state.tick, state.grip.body, point, state.radius);
    // A hook or a line may have the id of a body.
    const bool holds_it =
        body && body->kind != BodyKind::fixed &&
        glm::distance(body->position + DVec3(body->rotation * state.grip.on_body), point) < state.radius;
    return holds_it ? std::optional(carrier_of(*body, true)) : std::nullopt;
}

std::optional<Carrier> pushed_carrier(const State& state, const World& world, BodyId id) {
    const DVec3 middle = state.position + DVec3(state.up * (state.height / 2));
    const std::optional<Body> body = body_near(world, state.tick, id, middle, state.height / 2);
    const float pace = std::max(glm::length(state.velocity - state.ground.velocity), state.height);
    const bool keeps_pace =
        body && body->kind == BodyKind::dynamic && glm::distance(body->velocity, state.velocity) < pace / 2;
    return keeps_pace ? std::optional(carrier_of(*body, false)) : std::nullopt;
}

void bring_up_to_date(Carrier& carrier, const State& state, const World* world, float seconds) {
    if (carrier.body == no_body) {
        return;
    }
    if (carrier.ridden && carrier.body == state.ground.body) {
        carrier.position = state.ground.body_position;
        carrier.rotation = state.ground.body_rotation;
    } else if (world == nullptr) {
        carrier.position += DVec3(state.ground.velocity * seconds);
    } else if (const std::optional<Body> body = body_once_near(*world, state.tick, carrier.body, state)) {
        carrier.position = body->position;
        carrier.rotation = body->rotation;
        carrier.velocity = body->velocity;
    }
}

} // namespace

float Carriers::share_of_former(const Timing& timing) const {
    return glm::smoothstep(0.0F, static_cast<float>(timing.ticks(settling_time)), static_cast<float>(settling));
}

Carrier CarrierTracker::choose(const State& state, std::span<const Impulse> impulses, const World* world) {
    const Carrier& present = carriers_.present;
    const Ground& ground = state.ground;
    if (world != nullptr) {
        std::optional<Carrier> found = state.gripping() ? held_carrier(state, *world) : std::nullopt;
        if (!found && present.body != no_body && !present.ridden && present.body != ground.body) {
            found = pushed_carrier(state, *world, present.body);
        }
        for (const Impulse& impulse : impulses) {
            found = found || impulse.body == ground.body ? found : pushed_carrier(state, *world, impulse.body);
        }
        if (found) {
            return *found;
        }
    }
    if (!state.grounded()) {
        const bool stays = !state.gripping() && present.ridden &&
                           (world == nullptr ||
                            body_near(*world, state.tick, present.body, state.position, jump_reach * state.height));
        return stays ? present : Carrier{};
    }
    const Ground last = std::exchange(last_ground_, ground);
    const bool has_moved = ground.body == last.body &&
                           (ground.body_position != last.body_position || ground.body_rotation != last.body_rotation);
    if (world != nullptr && (ground.body != last.body || has_moved || !ground_is_fixed_)) {
        const std::optional<Body> body =
            body_near(*world, state.tick, ground.body, state.position + DVec3(ground.point), state.radius);
        ground_is_fixed_ = !body || body->kind == BodyKind::fixed;
        if (!ground_is_fixed_) {
            return carrier_of(*body, true);
        }
    }
    return has_moved || ground.body == present.body
               ? Carrier{ground.body, true, ground.body_position, ground.body_rotation}
               : Carrier{};
}

void CarrierTracker::follow(const State& state, std::span<const Impulse> impulses, const World* world,
                            const Timing& timing, Tick elapsed) {
    const bool cuts = std::exchange(teleports_, state.teleports) != state.teleports;
    Carriers& now = carriers_;
    now = cuts ? Carriers{} : now;
    now.settling -= std::min(now.settling, elapsed);
    now.former = now.settling > 0 ? now.former : Carrier{};
    for (Carrier* carrier : {&now.present, &now.former}) {
        bring_up_to_date(*carrier, state, world, static_cast<float>(elapsed) * timing.dt);
    }
    // One blend ends before the next begins, so that nothing jumps.
    if (const Carrier wanted = choose(state, impulses, world);
        now.settling == 0 && (wanted.body != now.present.body || wanted.ridden != now.present.ridden)) {
        now = cuts ? Carriers{wanted} : Carriers{wanted, now.present, timing.ticks(settling_time)};
    }
}

void Moment::add(const Carriers& now, const Carriers& before) {
    const float fading = now.share_of_former(timing_);
    for (const auto& [carrier, share] : {std::pair(now.present, 1 - fading), std::pair(now.former, fading)}) {
        const Carrier& earlier = before.present.body == carrier.body  ? before.present
                                 : before.former.body == carrier.body ? before.former
                                                                      : carrier;
        const Quat turn = carrier.rotation * glm::conjugate(earlier.rotation);
        known_.push_back({carrier.body,
                          Body{.position = carrier.position,
                               .rotation = carrier.rotation,
                               .velocity = Vec3(carrier.position - earlier.position) / timing_.dt,
                               .spin = Vec3(turn.x, turn.y, turn.z) * ((turn.w < 0 ? -2.0F : 2.0F) / timing_.dt)},
                          share});
    }
}

const Moment::Known& Moment::find(BodyId id, const State& rider) {
    if (const auto known = std::ranges::find(known_, id, &Known::id); known != known_.end()) {
        return *known;
    }
    std::optional<Body> body = world_ != nullptr ? body_once_near(*world_, tick_, id, rider) : std::nullopt;
    if (body && smoother_ != nullptr) {
        smoother_->smooth(id, 1, body->position, body->rotation);
    }
    return known_.emplace_back(Known{id, body});
}

State Moment::carry(const State& state, const Carriers& carriers) {
    State carried = state;
    Quat turned = no_rotation;
    const float fading = carriers.share_of_former(timing_);
    for (const auto& [carrier, weight] :
         {std::pair(carriers.present, 1 - fading), std::pair(carriers.former, fading)}) {
        if (!carrier.ridden) {
            const float since = static_cast<float>(static_cast<std::int64_t>(tick_ - state.tick)) * timing_.dt - ago_;
            carried.position += DVec3(carrier.velocity * (weight * std::clamp(since, 0.0F, timing_.rewind)));
        }
        const Known* known = carrier.ridden ? &find(carrier.body, state) : nullptr;
        if (known == nullptr || !known->body) {
            continue;
        }
        const Body& body = *known->body;
        const float share = weight * known->share;
        const Quat back = turn_about(direction_or(body.spin, state.up),
                                     -ago_ * glm::length(body.spin) / static_cast<float>(radians_per_degree));
        const Quat turn = glm::normalize(back * body.rotation * glm::conjugate(carrier.rotation));
        const DVec3 arm = glm::normalize(DQuat(turn)) * (state.position - carrier.position);
        carried.position +=
            (body.position - DVec3(body.velocity * ago_) + arm - state.position) * static_cast<double>(share);
        const Vec3 below = kit::velocity_of(body, body.position + arm) + body.rotation * body.effects.surface_velocity;
        carried.ground.velocity += (below - state.ground.velocity) * share;
        turned = mix_rotations(no_rotation, turn, share) * turned;
    }
    if (turned != no_rotation) {
        // It stays upright, so only the part about its up turns it.
        const float yaw = yaw_of(glm::conjugate(state.frame) * turned * state.frame * Vec3(0, 0, -1));
        carried.facing = wrap_degrees(state.facing + yaw);
        carried.turn = wrap_degrees(state.turn + yaw);
        carried.grip.point = turned * state.grip.point;
        carried.grip.normal = turned * state.grip.normal;
        carried.ground.point = turned * state.ground.point;
        carried.ground.normal = turned * state.ground.normal;
    }
    carried.velocity = carried.ground.velocity + turned * (state.velocity - state.ground.velocity);
    return carried;
}

} // namespace gambol::net::detail
