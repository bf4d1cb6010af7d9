#include "soak/speed_check.hpp"

#include "soak/figure.hpp"
#include "stage/expectations.hpp"

#include <gambol/moves/kit/air.hpp>
#include <gambol/moves/kit/on_foot.hpp>

#include <algorithm>

namespace gambol::app {
namespace {

/// Of its walking speed: how much may go unexplained.
constexpr double speed_tolerance = 0.1;

double greatest(const Tuning& tuning, const Parameter& parameter) {
    const Value value = tuning.get(parameter);
    if (const Curve* curve = std::get_if<Curve>(&value)) {
        return std::ranges::max(curve->points(), {}, &Curve::Point::y).y *
               std::pow(tuning.scale(), parameter.dimension);
    }
    return std::holds_alternative<double>(value) ? tuning.scaled(parameter) : 0;
}

double greatest(const Table* table, const Parameter& parameter, double least) {
    for (const Table::Row& row : table != nullptr ? std::span(table->rows) : std::span<const Table::Row>()) {
        least = std::max(least, greatest(row.tuning, parameter));
    }
    return least;
}

double pace_on_foot(const Profile& profile, bool sprinting) {
    const Tuning& tuning = profile.tuning;
    double pace = std::max({tuning[parameters::walk_speed], tuning[parameters::crouch_speed],
                            sprinting ? tuning[parameters::sprint_speed] : 0});
    for (const Parameter* speed : parameters::of_stance) {
        pace = std::max(pace, tuning.scale() * greatest(profile.table(parameters::stance_table), *speed, 0));
    }
    return pace * greatest(&profile.materials(), parameters::material_speed, 1) *
           std::max(greatest(tuning, parameters::slope_speed), 1.0);
}

/// These tell of speed that was lost, or was there already.
bool gives_no_speed(const Event& event) {
    constexpr std::array kinds{events::land,   events::skid,   events::enter,
                               events::splash, events::killed, events::zip_line};
    return std::ranges::count(kinds, event.kind) > 0 || event.kind.text.ends_with("_landing");
}

/// The bodies that it stood on, held or touched. The ground comes with the place of the feet.
std::vector<Contact> touched_in(const State& before, const Frame& now) {
    std::vector<Contact> touched(now.output.contacts.begin(), now.output.contacts.end());
    for (const State* state : {&before, &now.state}) {
        touched.push_back({.body = state->ground.body, .point = state->position});
        touched.push_back({.body = state->crushed_by, .point = state->position});
        if (state->gripping()) {
            touched.push_back({.body = state->grip.body, .point = state->position + DVec3(state->grip.point)});
        }
    }
    return touched;
}

} // namespace

std::optional<double> flow_speed(const Level& level, const State& state) {
    std::optional<double> fastest;
    for (const BodyId id : state.volumes) {
        if (const std::size_t index = id - level.bodies.size(); index < level.volumes.size()) {
            const LevelVolume& volume = level.volumes[index];
            if (volume.traits.kind == VolumeKind::water || volume.traits.kind == VolumeKind::wind) {
                fastest = std::max<double>(fastest.value_or(0), glm::length(volume.traits.flow + volume.velocity));
            }
        }
    }
    return fastest;
}

SpeedCheck::SpeedCheck(const Scenario& scenario, const MovingBodies& bodies, const State& start)
    : scenario_(scenario), bodies_(bodies), walking_pace_(pace_on_foot(scenario.profile, false)),
      sprinting_pace_(pace_on_foot(scenario.profile, true)), ground_velocity_(start.ground.velocity) {}

SpeedCheck::Means SpeedCheck::means_of(const State& before, const Frame& now) const {
    const Profile& profile = scenario_.profile;
    const Tuning& tuning = profile.tuning;
    const State& state = now.state;
    const double dt = 1 / scenario_.tick_rate;
    const double gravity = tuning[parameters::gravity] * state.controls.gravity_scale;
    const bool sprints = state.held.has(Button::sprint) || (state.layers & profile.mask(moves::sprint)) != 0;
    const double pace = sprints ? sprinting_pace_ : walking_pace_;
    Means means{.pace = pace, .gravity = gravity * std::max(tuning[parameters::fall_gravity], 1.0F)};

    const auto add_ability = [&](NameId ability, bool starts) {
        const MoveInfo* info = profile.info(ability);
        if (info == nullptr ||
            profile.has(ability, Trait::standing | Trait::walking | Trait::crouching | Trait::falling)) {
            return;
        }
        for (const Parameter* parameter : info->parameters) {
            if (parameter->unit == "m/s") {
                means.pace = std::max(means.pace, greatest(tuning, *parameter));
                means.kick += starts ? std::max(greatest(tuning, *parameter), 0.0) : 0;
            } else if (parameter->unit.starts_with("m/s²")) {
                means.kick += greatest(tuning, *parameter) * dt;
            } else if (parameter->key.text.ends_with("gravity")) {
                means.gravity *= std::max(greatest(tuning, *parameter), 1.0);
            }
        }
    };
    add_ability(state.move, state.move != before.move);
    if (before.move != state.move) {
        add_ability(before.move, false);
    }
    for (const Name& ability : state.layers != 0 ? profile.abilities() : std::vector<Name>()) {
        if (const MoveMask bit = profile.mask(ability); (state.layers & bit) != 0) {
            add_ability(ability.id, (before.layers & bit) == 0);
        }
    }
    // A move that gives speed all at once says how much in its event.
    for (const Event& event : now.output.events) {
        means.kick += gives_no_speed(event) ? 0 : std::abs(event.value);
    }
    // A jet and a vault drive it up to the speed of a leap to their height.
    const auto leap_to = [&](double height) { return std::sqrt(2 * gravity * height); };
    if (before.memory.jet_time > 0) {
        means.work += std::pow(leap_to(tuned(profile, "jump.height") * tuned(profile, "jump.air_share")), 2);
    }
    const auto lifts_itself = [&](const State& one) {
        return profile.has(one.move, Trait::on_ledge) || profile.appearance(one).pose == PoseKind::mantle;
    };
    if (lifts_itself(state) || lifts_itself(before)) {
        means.pace = std::max(means.pace, run_up_) + leap_to(2 * tuned(profile, "body.height"));
    }

    // Steering adds speed along the stick up to a limit, however fast it is going across that.
    const auto steer = [&](double limit, double acceleration) {
        means.work += now.input.move != Vec2(0) ? 2 * limit * std::min(acceleration * dt, limit) : 0;
    };
    if (!before.grounded() || !state.grounded()) {
        steer(tuning[parameters::air_control_speed],
              tuning[parameters::air_acceleration] * std::max(tuning[parameters::surf_control], 1.0F));
    }
    if ((before.grounded() || state.grounded()) &&
        parameters::ground_rules[tuning[parameters::ground_rule]] == "classic") {
        steer(pace, pace * tuning[parameters::classic_acceleration]);
    }
    means.pace *= std::max(state.controls.speed_scale, 1.0F);
    means.pace += std::max(flow_speed(scenario_.level, before), flow_speed(scenario_.level, state)).value_or(0);
    return means;
}

double SpeedCheck::speed_of_loose(std::span<const Contact> touched, double time) {
    constexpr double parting_time = 0.5; // Seconds apart, after which it is a new meeting.
    std::optional<double> fastest;
    for (const Contact& contact : touched) {
        if (bodies_.is_loose(contact.body)) {
            const auto [found, is_new] = meetings_.try_emplace(contact.body);
            Meeting& meeting = found->second;
            if (is_new || time - meeting.last > parting_time) {
                meeting.speed = glm::length(bodies_.velocity_at(contact.body, contact.point) - ground_velocity_);
            }
            meeting.last = time;
            fastest = std::max(fastest.value_or(0), meeting.speed);
        }
    }
    if (!fastest) {
        return 0;
    }
    // Something else may be driving them.
    for (const BodyId body : bodies_.all()) {
        const auto drives = [&](const Contact& contact) {
            return bodies_.is_loose(contact.body) && bodies_.may_touch(body, contact.body);
        };
        if (!meetings_.contains(body) && std::ranges::any_of(touched, drives)) {
            fastest = std::max(*fastest, bodies_.top_speed(body) + glm::length(ground_velocity_));
        }
    }
    return *fastest;
}

std::optional<Fault> SpeedCheck::judge(const State& before, const Frame& now) {
    const State& state = now.state;
    const Profile& profile = scenario_.profile;
    const Means means = means_of(before, now);
    const std::vector<Contact> touched = touched_in(before, now);
    const double loose_speed = speed_of_loose(touched, now.time);
    const DVec3 up = glm::normalize(DVec3(before.up + state.up));
    const double dt = 1 / scenario_.tick_rate;
    const double drop = std::max(glm::dot(before.position - state.position, up),
                                 glm::dot(center_of(profile, before) - center_of(profile, state), up));

    // On bent legs, the torso may still be falling.
    const float own_rise = glm::dot(before.velocity - before.ground.velocity, before.up);
    const DVec3 torso_velocity(before.velocity + before.up * (before.stance != 0 && before.grounded()
                                                                  ? before.memory.limbs.rise_speed - own_rise
                                                                  : 0));
    // By how much the square of the speed is too great, as seen from something whose velocity was `from` and is `to`.
    const auto excess = [&](const DVec3& from, const DVec3& to, double lent = 0) {
        const double speed = std::max(glm::length(DVec3(before.velocity) - from), glm::length(torso_velocity - from));
        const double fall = std::max(drop + glm::dot(to, up) * dt, 0.0);
        const double reached = std::sqrt(speed * speed + 2 * means.gravity * fall + means.work);
        const double explained = std::max(reached, means.pace + loose_speed + lent) + means.kick;
        return std::pow(glm::length(DVec3(state.velocity) - to), 2) - explained * explained;
    };
    double least = excess(ground_velocity_, ground_velocity_);
    // On a long flight it comes round to steering relative to what is below.
    if (constexpr float longest_jump = 1; state.air_time > longest_jump) {
        least = std::min(least, excess(DVec3(0), DVec3(0)));
    }
    for (const Contact& contact : touched) {
        if (contact.body != no_body && !bodies_.is_loose(contact.body)) {
            const DVec3 theirs = bodies_.velocity_at(contact.body, contact.point);
            least = std::min(least, excess(theirs, theirs));
            const DVec3 change = theirs - ground_velocity_;
            const DVec3 normal(contact.normal);
            // A wall has no friction, so it gives only its speed along its normal.
            const DVec3 facing_it = ground_velocity_ + normal * glm::dot(change, normal);
            least = std::min(least, excess(facing_it, facing_it));
            // In the air it steers relative to what it has held, and to what has hit it.
            if (!state.grounded()) {
                ground_velocity_ +=
                    state.gripping() && contact.body == state.grip.body ? change : normal * glm::dot(change, normal);
            }
        }
    }
    if (state.grounded() && !bodies_.is_loose(state.ground.body)) {
        const DVec3 under(state.ground.velocity);
        // It steps on to new ground at the pace that it had over the old.
        least = std::min(least, state.ground.body == ground_
                                    ? excess(ground_velocity_, under)
                                    : excess(under, under, glm::distance(under, ground_velocity_)));
        ground_ = state.ground.body;
        ground_velocity_ = under;
    }

    if (profile.has(state.move, Trait::swimming | Trait::on_line)) {
        ground_ = no_body;
        ground_velocity_ = state.ground.velocity;
    }
    const double speed = glm::length(DVec3(state.velocity) - ground_velocity_);
    constexpr double memory = 0.5; // Seconds.
    const bool saves = profile.has(state.move, Trait::on_ledge | Trait::up_wall);
    run_up_ = saves ? run_up_ : std::max(speed, run_up_ * std::exp(-dt / memory));
    unexplained_ = std::clamp(unexplained_ + least, 0.0, speed * speed);
    const double gained = speed - std::sqrt(speed * speed - unexplained_);
    if (gained <= speed_tolerance * walking_pace_) {
        return std::nullopt;
    }
    return Fault{faults::gained_speed, "was at " + rounded(speed) + " m/s over the ground, of which " +
                                           rounded(gained) + " came from nowhere"};
}

} // namespace gambol::app
