#include "camera/first_person.hpp"
#include "camera/size.hpp"
#include <gambol/moves/kit/on_foot.hpp>

#include <gambol/math/rotation.hpp>
#include <gambol/moves/move.hpp>

#include <algorithm>

namespace gambol::detail {
namespace {

constexpr Toggle comfort{"first_person.comfort", false, "Turns off every effect of this table."};
constexpr Number bob{"first_person.bob", 0, "m", {0, 1}, "How far the head drops with each pace."};
constexpr Number tilt{"first_person.tilt", 0, "degrees", {0, 20}, "How far the view tilts to the side with each pace."};
constexpr Number pace{"first_person.pace", 2.2F, "m", {0.1F, 100}, "The distance covered in one pace."};
constexpr Number wall_roll{
    "first_person.wall_roll", 12, "degrees", {0, 60}, "How far the view rolls away from the wall in a wall run."};
constexpr Number roll_time{"first_person.roll_time", 0.45F, "s", {0, 10}, "How long that roll takes to settle."};
constexpr Number landing_dip{
    "first_person.landing_dip", 0, "m", {0, 2}, "How far the view dips after a landing at 10 m/s; at most twice this."};
constexpr Number dip_time{"first_person.dip_time", 0.5F, "s", {0.05F, 10}, "How long that dip takes to settle."};
constexpr Number widening{
    "first_person.widening", 0, "degrees", {0, 90}, "How much the field of view widens at `widest_speed`."};
constexpr Number widest_speed{"first_person.widest_speed",
                              20,
                              "m/s",
                              {0, 1000},
                              "The speed at which the view is widest; it starts to widen above a walk."};
constexpr Number step_glide{
    "first_person.step_glide", 1, "", {0, 1}, "How much of each step the view glides over instead of following."};
constexpr std::array<const Parameter*, 11> of_first_person{&comfort,   &bob,          &tilt,        &pace,
                                                           &wall_roll, &roll_time,    &landing_dip, &dip_time,
                                                           &widening,  &widest_speed, &step_glide};

// Seconds to settle.
constexpr float gait_time = 0.25F;
constexpr float widening_time = 0.8F;

bool takes_paces(const Profile& profile, const State& state) {
    return state.grounded() && profile.has(state.move, Trait::walking | Trait::crouching);
}

/// 0 at `from` and 1 at `to`, and no further.
float share_of_way(float value, float from, float to) {
    return value <= from ? 0 : value >= to ? 1 : (value - from) / (to - from);
}

} // namespace

ParameterList first_person_parameters() {
    return of_first_person;
}

void Head::count_paces(const Profile& profile, const State& state, float dt) {
    if (dt == forever) {
        paces_ = 0;
    } else if (takes_paces(profile, state)) {
        const Vec3 travel = Vec3(state.position - last_position_) - state.ground.velocity * dt;
        paces_ = std::fmod(paces_ + glm::length(flatten(travel, state.up)) / profile.tuning[pace], 2.0);
    }
    last_position_ = state.position;
}

float Head::dip(const Tuning& tuning, const State& state, float dt) {
    const float reference_speed = 10 * body_size(tuning); // m/s
    if (state.grounded()) {
        const float impact = fall_speed_ == 0 ? 0 : fall_speed_ + glm::dot(state.ground.velocity, state.up);
        dip_.kick(-tuning[landing_dip] * std::clamp(impact / reference_speed, 0.0F, 2.0F), tuning[dip_time]);
    }
    fall_speed_ = state.grounded() ? 0 : -glm::dot(state.velocity, state.up);
    dip_.follow(0, tuning[dip_time], dt);
    return dip_.gap;
}

HeadMotion Head::update(const Profile& profile, const State& state, float yaw, float dt) {
    const Tuning& tuning = profile.tuning;
    count_paces(profile, state, dt);
    const float speed = glm::length(flatten(state.velocity - state.ground.velocity, state.up));
    const float walk_speed = tuning[parameters::walk_speed];
    const float gait =
        gait_.update(takes_paces(profile, state) ? share_of_way(speed, 0, walk_speed) : 0, gait_time, dt);
    const auto swing = static_cast<float>(portable::sin(180 * paces_));
    // The wall is eased rather than the roll, so that turning the head changes the roll at once.
    const bool runs_on_wall =
        profile.has(state.move, Trait::on_wall) && !profile.has(state.move, Trait::up_wall | Trait::down_wall);
    const Vec3 wall = wall_normal_.update(runs_on_wall ? state.grip.normal : Vec3(0), tuning[roll_time], dt);
    const Vec3 right = state.frame * look_rotation(yaw) * Vec3(1, 0, 0);
    const float haste = haste_.update(share_of_way(speed, walk_speed, tuning[widest_speed]), widening_time, dt);
    const float dipped = dip(tuning, state, dt);
    if (tuning[comfort]) {
        return {.step_share = 0};
    }
    return {.rise = dipped - tuning[bob] * gait * swing * swing,
            .roll = tuning[tilt] * gait * swing - tuning[wall_roll] * glm::dot(wall, right),
            .widening = tuning[widening] * haste,
            .step_share = tuning[step_glide]};
}

} // namespace gambol::detail
