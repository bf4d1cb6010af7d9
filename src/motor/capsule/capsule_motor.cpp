#include "motor/capsule/capsule_motor.hpp"
#include "math/hashing.hpp"
#include "motor/cache/probe.hpp"
#include "motor/capsule/travel.hpp"
#include "motor/contact/carrying.hpp"
#include "motor/contact/footing.hpp"
#include "motor/contact/recovery.hpp"

#include <gambol/math/rotation.hpp>

#include <algorithm>

namespace gambol::detail {

void set_up(State& state, const Vec3& up) {
    // Upside down has no smallest turn. Rolling over keeps the view pointing where it was.
    const Vec3 forward = view_rotation(state, {state.look.yaw, 0}) * Vec3(0, 0, -1);
    state.frame = glm::normalize(turn_between(state.frame * Vec3(0, 1, 0), up, forward) * state.frame);
    state.up = up;
}

CapsuleMotor::CapsuleMotor(const MotorSetup& setup, State& state, CacheData& cache, Output& output)
    : setup_(setup), cache_(cache),
      mover_(setup.world, state, settings_for(setup, state.height - state.radius, cache), cache, output) {}

void CapsuleMotor::turn_to(const Vec3& up) {
    constexpr double least_turn = 1e-6;    // Radians.
    constexpr double gentle_cosine = 0.95; // Up to 18 degrees in a tick, the feet keep their ground.
    State& state = mover_.state;
    if (length_squared(DVec3(up - state.up)) < least_turn * least_turn) {
        return;
    }
    const State before = state;
    const DVec3 old_up = mover_.up;
    const DVec3 old_feet = mover_.feet;
    set_up(state, up);
    mover_.up = glm::normalize(DVec3(up));
    const bool gentle = glm::dot(old_up, mover_.up) > gentle_cosine;
    const DVec3 feet_shift = (old_up - mover_.up) * (gentle ? mover_.radius() : state.height / 2.0);
    mover_.feet += feet_shift;
    mover_.feel();
    if (gentle) {
        state.ground.point -= state.grounded() ? Vec3(feet_shift) : Vec3(0);
    } else {
        state.ground = {};
    }
    if (!make_room(mover_, state.height)) {
        // With no room to turn, it waits until there is.
        state = before;
        mover_.up = old_up;
        mover_.feet = old_feet;
        mover_.feel();
    }
}

void CapsuleMotor::grow() {
    State& state = mover_.state;
    const float wanted = setup_.tuning[parameters::radius];
    if (state.radius >= wanted) {
        return;
    }
    const DVec3 middle = mover_.middle();
    const float radius = std::exchange(state.radius, wanted);
    const float height = std::exchange(state.height, std::max(state.height, 2 * wanted));
    if (!make_room_to_grow(mover_, middle, 1.5 * (wanted - radius))) {
        state.radius = radius;
        state.height = height;
        mover_.feel();
    }
}

std::optional<RestKey> CapsuleMotor::rest_key() const {
    const State& state = mover_.state;
    if (!state.grounded() || state.velocity != Vec3(0) || state.crushed_by != no_body || state.stuck_time != 0 ||
        state.memory.drop_depth != 0) {
        return std::nullopt;
    }
    std::uint64_t bodies = 0;
    for (const ShapeStore::Entry& entry : cache_.others.entries()) {
        const Body& body = entry.body;
        if (body.kind != BodyKind::fixed || body.shape_version == 0) {
            return std::nullopt;
        }
        const std::uint64_t shape = mix_bytes(mix_hash(mix_hash(0, body.id), body.shape_version), body.surface);
        // A sum, since the order may vary.
        bodies += mix_bytes(mix_bytes(mix_bytes(shape, body.position), body.rotation), body.effects);
    }
    RestKey key{};
    std::size_t size = 0;
    const auto append = [&](const auto&... values) {
        static_assert((sizeof(values) + ...) <= sizeof(key));
        ((std::memcpy(reinterpret_cast<char*>(key.data()) + size, &values, sizeof(values)), size += sizeof(values)),
         ...);
    };
    append(bodies, state.velocity, cache_.revision, state.controls.filter, mover_.settings, state.position,
           state.ground, state.up, state.radius, state.height, state.passes);
    return key;
}

void CapsuleMotor::catch_up() {
    if (caught_up_) {
        return;
    }
    caught_up_ = true;
    const DVec3 carry = follow_moving_bodies(mover_);
    stuck_ = !recover(mover_);
    shoved_ = mover_.feet - carry;
}

void CapsuleMotor::begin(const Vec3& up) {
    State& state = mover_.state;
    gather_for_tick(mover_, bounds_of(mover_.rod()));
    first_spine_ = spine_of(state);
    const auto is_loose = [](const PlacedBody& placed) { return placed.body.kind == BodyKind::dynamic; };
    in_the_open_ = (state.ground.notes & ground_notes::in_the_open) != 0 && up == state.up &&
                   state.crushed_by == no_body && state.radius == setup_.tuning[parameters::radius] &&
                   std::ranges::none_of(mover_.around.bodies(), is_loose);
    // In the open among fixed bodies there is most likely nothing to catch up with, and `move` will see if there is.
    undisturbed_ = in_the_open_ && state.ground.velocity == Vec3(0) &&
                   std::ranges::none_of(mover_.around.bodies(), &PlacedBody::moves);
    if (undisturbed_) {
        return;
    }
    catch_up();
    if (!stuck_) {
        grow();
        turn_to(up);
    }
    state.position = mover_.origin + mover_.feet;
}

void CapsuleMotor::move(const Motion& motion) {
    DVec3 path = rest_of(motion.travel, shoved_);
    if (setup_.crowd != nullptr) {
        find_neighbours(*setup_.crowd, mover_.state, first_spine_, path, neighbours_);
    }
    if (!neighbours_.empty()) {
        catch_up();
        path = make_way(mover_, setup_.tuning, neighbours_, path, fences_);
    }
    if (undisturbed_ && path == DVec3(0) && neighbours_.empty()) {
        rest(motion);
    } else if (!walk_quickly(path, motion)) {
        travel(path, motion);
    }
    mover_.state.position = mover_.origin + mover_.feet;
}

// It rounds a corner a little differently from `walk`, so it must be taken on a train wherever it is on the platform.
bool CapsuleMotor::walk_quickly(const DVec3& path, const Motion& motion) {
    const State& state = mover_.state;
    if (!in_the_open_ || !state.grounded() || stuck_ || state.crushed_by != no_body || path == DVec3(0) ||
        length_squared(shoved_) > mover_.tolerance.slop * mover_.tolerance.slop) {
        return false;
    }
    if (walk_in_the_open(mover_, path, motion)) {
        return true;
    }
    if (caught_up_) {
        mover_.feel();
    }
    return false;
}

void CapsuleMotor::rest(const Motion& motion) {
    const std::optional<RestKey> key = rest_key();
    if (key && key == cache_.rest_key) {
        mover_.output.contacts = cache_.rest_contacts;
        return;
    }
    const double stepped = mover_.state.stepped;
    const std::size_t event_count = mover_.output.events.size();
    travel(DVec3(0), motion);
    if (key && mover_.feet == DVec3(0) && mover_.state.stepped == stepped &&
        mover_.output.events.size() == event_count && !mover_.around.has_strayed() && rest_key() == key &&
        !find_pad(mover_)) {
        cache_.rest_key = key;
        cache_.rest_contacts = mover_.output.contacts;
    }
}

void CapsuleMotor::travel(const DVec3& path, const Motion& motion) {
    State& state = mover_.state;
    catch_up();
    if (stuck_) {
        state.velocity = Vec3(0);
        state.ground = {};
        return;
    }
    if (state.crushed_by != no_body && !state.grounded()) {
        state.ground = {.body = state.crushed_by, .normal = state.up};
    }
    if (state.grounded()) {
        walk(mover_, path, motion);
    } else {
        travel_in_air(mover_, path, motion, leg_use_);
    }
}

void CapsuleMotor::find_first_ground() {
    mover_.feel();
    const std::optional<Support> support = find_support(mover_, {});
    if (!support || mover_.tolerance.overlapping(mover_.touches[0].gap)) {
        return;
    }
    if (starts_on(mover_, support->touch, support->normal)) {
        record_ground(mover_, *support);
    }
}

bool CapsuleMotor::set_height(float height) {
    State& state = mover_.state;
    const float wanted = std::max(2 * state.radius, height);
    if (wanted == state.height) {
        return true;
    }
    if (!std::isfinite(wanted) || (wanted > state.height && !mover_.fits(mover_.feet, wanted))) {
        return false;
    }
    state.height = wanted;
    if (caught_up_) {
        mover_.feel();
    }
    return true;
}

bool CapsuleMotor::tuck(float height) {
    State& state = mover_.state;
    const float wanted = std::max(2 * state.radius, height);
    if (wanted == state.height || state.grounded() || !std::isfinite(wanted)) {
        return set_height(height);
    }
    catch_up();
    const double lift = state.height - wanted;
    if (lift < 0 && !mover_.fits(mover_.feet + mover_.up * lift, wanted)) {
        return set_height(height);
    }
    mover_.feet += mover_.up * lift;
    state.position = mover_.origin + mover_.feet;
    state.grip.point -= state.grip.move != 0 ? Vec3(mover_.up * lift) : Vec3(0);
    state.height = wanted;
    state.stepped += lift;
    mover_.feel();
    return true;
}

bool CapsuleMotor::may_reach(std::uint32_t surface_flags) {
    constexpr double margin = 0.045; // Within that of each tick's gather.
    Rod around = mover_.rod();
    around.radius += margin * mover_.settings.scale;
    return mover_.around.touches_any(surface_flags, around);
}

bool CapsuleMotor::fits(const Vec3& offset, float height) {
    return is_finite(offset) && std::isfinite(height) &&
           mover_.fits(mover_.feet + DVec3(offset), std::max(height, 2 * mover_.state.radius));
}

void CapsuleMotor::pass_through(std::uint32_t surface_flags) {
    if (mover_.state.passes != surface_flags) {
        mover_.state.passes = surface_flags;
        mover_.around.pass_through(surface_flags);
        if (caught_up_) {
            mover_.feel();
        }
    }
}

std::optional<Hit> CapsuleMotor::sweep(const Capsule& shape, const Vec3& path) {
    return sweep_in(mover_.around, mover_.origin, shape, path);
}

bool CapsuleMotor::may_meet(std::uint32_t surface_flags, const Capsule& shape, const Vec3& path) {
    return may_meet_in(mover_.around, mover_.origin, surface_flags, shape, path);
}

std::optional<Hit> CapsuleMotor::cast_ray(const DVec3& origin, const Vec3& path) {
    return setup_.world.cast_ray({mover_.state.tick, mover_.state.controls.filter}, origin, path);
}

BodyMeasures CapsuleMotor::measures() const {
    // Shares of the standing height.
    constexpr float shoulder = 0.8F;
    constexpr float arm = 0.4F;
    const State& state = mover_.state;
    const float standing = setup_.tuning[parameters::height];
    return {.scale = standing / parameters::height.initial,
            .girth = state.radius,
            .lift = state.height / 2,
            .rise_speed = state.grounded() ? glm::dot(state.velocity, state.up) : 0,
            .arms = {{{{-state.radius, standing * shoulder, 0}, standing * arm},
                      {{state.radius, standing * shoulder, 0}, standing * arm}}},
            .attitude = state.attitude,
            .is_low = state.height < standing};
}

} // namespace gambol::detail
