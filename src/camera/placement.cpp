#include "camera/placement.hpp"

#include "camera/parameters.hpp"

#include <gambol/character/body_shape.hpp>
#include <gambol/math/easing.hpp>
#include <gambol/math/portable.hpp>
#include <gambol/math/rotation.hpp>

#include <glm/ext/quaternion_common.hpp>

#include <algorithm>

namespace gambol::detail {
namespace {

namespace keys = parameters::camera;

/// Of `camera.look_ahead`: how long the boom takes to settle on its way in, and how far ahead the neck looks.
constexpr float hurried_share = 0.4F;

/// A point that is sure to be in the open. Between the legs of a body on limbs there may be a rock.
DVec3 root_of(const Profile& profile, const State& state) {
    const std::optional<BodyShape> hull = body_shape(profile, state);
    return hull ? hull->center : state.position + DVec3(state.up * (state.height / 2));
}

float height_of(const DVec3& point, const State& state) {
    return glm::dot(Vec3(point - state.position), state.up);
}

} // namespace

/// Smoothing can leave the pivot above the body, and it must be down before a lintel that the body will pass under.
float Placement::room_to_duck(const Wish& wish, const Clearway& way, const DVec3& root, float dt) const {
    const State& state = wish.state;
    const float base = height_of(root, state);
    const float inside = std::max(state.height - wish.framing.pivot_depth, base);
    const float shown = std::min(neck_.length(), wish.framing.pivot_height + wish.eased);
    if (shown <= inside || dt == forever || dt <= 0) {
        return forever;
    }
    const float time = wish.profile.tuning[keys::look_ahead] * hurried_share;
    const Vec3 travel = flatten(state.velocity - state.ground.velocity, state.up) * time;
    const auto point_at = [&](float height) { return root + DVec3(wish.up * (height - base)); };
    const float free = way.free_share(point_at(shown), travel);
    if (free == 1) {
        return forever;
    }
    const Vec3 to_lintel = travel * free + glm::normalize(travel) * way.radius;
    const DVec3 under = point_at(inside) + DVec3(to_lintel * way.free_share(point_at(inside), to_lintel));
    const float too_high = (shown - inside) * (1 - way.free_share(under, wish.up * (shown - inside)));
    return too_high > 0 ? shown - too_high * dt / (free * time + dt) : forever;
}

Vec3 Placement::stoop(const Wish& wish, const Clearway& way, const DVec3& pivot, const Vec3& arm, float dt) {
    // Degrees. Any more would take the character out of the picture.
    constexpr float deepest = 22;
    constexpr float falling_rate = 9; // 1/s
    constexpr float rising_rate = 3;
    const float rise = glm::dot(arm, wish.up);
    const Vec3 axis = direction_or(glm::cross(wish.up, arm), Vec3(0));
    if (rise <= 0 || axis == Vec3(0)) {
        stoop_ = 0;
        return arm;
    }
    const auto elevation = [&](float height) { return static_cast<float>(portable::asin(height / glm::length(arm))); };
    const auto lowered = [&](float degrees) { return turn_about(axis, degrees) * arm; };
    const float room = way.free_share(pivot, wish.up * rise, wish.state.passes);
    float wanted = room < 1 ? std::min(elevation(rise) - elevation(rise * room * 0.9F), deepest) : 0;
    // Once the character is out, it stays down until it has come out too.
    if (stoop_ > wanted && way.free_share(pivot, lowered(wanted)) < way.free_share(pivot, lowered(stoop_))) {
        wanted = stoop_;
    }
    stoop_ += (wanted - stoop_) * (dt == forever ? 1 : smoothing(wanted > stoop_ ? falling_rate : rising_rate, dt));
    stoop_ = stoop_ < 0.01F && wanted == 0 ? 0 : std::min(stoop_, elevation(rise));
    return stoop_ > 0 ? lowered(stoop_) : arm;
}

float Placement::stride(const Wish& wish, const DVec3& free_pivot, float dt) const {
    const Vec3 travel = Vec3(free_pivot - free_pivot_) - wish.state.ground.velocity * dt;
    const float length = std::max(static_cast<float>(glm::distance(last_.eye, last_.pivot)), boom_.length());
    const Quat turn = wish.rotation * glm::conjugate(rotation_);
    const float chord = 2 * glm::length(Vec3(turn.x, turn.y, turn.z));
    return wish.profile.tuning[keys::pull_speed] * dt + glm::length(travel) + chord * length;
}

const Placement::Result& Placement::update(const Wish& wish, float dt) {
    const State& state = wish.state;
    const Tuning& tuning = wish.profile.tuning;
    const Query query{state.tick, state.controls.filter};
    const Clearway way{wish.world,
                       query,
                       wish.up,
                       wish.clearance,
                       tuning[keys::thin_width],
                       {wish.world, query, state.position, state.velocity, cache_}};
    const DVec3 root = root_of(wish.profile, state);
    const float base = height_of(root, state);
    const float wanted_height = wish.framing.pivot_height + wish.eased;
    const Vec3 neck = wish.up * (wanted_height - base);
    const float neck_share = way.free_share(root, neck, state.passes);
    float height = wanted_height - (wanted_height - base) * (1 - neck_share);
    if (wanted_height > base) {
        const float room = std::min(height, room_to_duck(wish, way, root, dt));
        height = std::max(neck_.update({wanted_height, room}, {tuning[keys::return_time] / 2}, dt), base);
    } else {
        neck_ = {};
    }
    const DVec3 pivot = root + DVec3(wish.up * (height - base));

    const Vec3 arm = stoop(wish, way, pivot,
                           wish.rotation * Vec3(wish.framing.side, 0, wish.framing.distance) + wish.framing.trail, dt);
    const Clearway::Run run = way.run(pivot, arm);
    foresight_.watch(wish.look, dt);
    const float advised =
        foresight_.advise(way, state, {root, pivot, arm, wish.rotation * Vec3(1, 0, 0)}, tuning[keys::look_ahead]);
    const bool forced = neck_share < 1 || (run.blocker && run.length < boom_.length());
    const float length = boom_.update(
        {glm::length(arm), run.length, advised},
        {tuning[keys::return_time], tuning[keys::look_ahead] * hurried_share, tuning[keys::pull_speed]}, dt);

    const Detour::Goal goal{root, pivot, way.place(run, length), forced};
    const DVec3 free_pivot = root + DVec3(neck);
    if (dt == forever) {
        detour_.forget();
    }
    const float elapsed = dt == forever ? 0 : dt;
    const Clearway::Place place =
        detour_.follow(way, goal, state.ground.velocity * elapsed, stride(wish, free_pivot, elapsed));
    free_pivot_ = free_pivot;
    rotation_ = wish.rotation;
    last_ = {pivot, place.position, wish.clearance * (place.squeezed ? Clearway::core_share : 1)};
    return last_;
}

} // namespace gambol::detail
