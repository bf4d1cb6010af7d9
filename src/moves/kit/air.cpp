#include <gambol/moves/context.hpp>

namespace gambol::kit {
namespace {

/// Holding forward must not take back the kick off a wall before it has crossed a corridor. Steering at the wall may.
bool undoes_wall_jump(const MoveContext& context, const Vec3& change) {
    constexpr float kick_time = 1; // Seconds.
    constexpr float steering_back = 0.3F;
    const State& state = context.state;
    return context.grip_has(Trait::on_wall) && state.move_time < kick_time && glm::dot(change, state.grip.normal) < 0 &&
           glm::dot(context.wish, state.grip.normal) > -steering_back;
}

/// Turns the level velocity toward the wish.
void bend(MoveContext& context) {
    // It comes in slowly, so that a wall jump or a slingshot leaves as it was aimed.
    constexpr float fade_in_time = 0.25F;
    State& state = context.state;
    const Vec3 level = flatten(state.velocity, state.up);
    const Vec3 heading = direction_or(level, Vec3(0));
    const Vec3 left = glm::cross(state.up, heading);
    const auto gap = static_cast<float>(portable::atan2(glm::dot(context.wish, left), glm::dot(context.wish, heading)));
    // Input that points back is for braking.
    const float sideways = std::clamp((135 - std::abs(gap)) / 45, 0.0F, 1.0F);
    const float faded = std::clamp((state.move_time + context.dt / 2) / fade_in_time, 0.0F, 1.0F);
    const float most =
        context.tuning[parameters::bend_rate] * glm::length(context.wish) * sideways * faded * context.dt;
    const Vec3 change = turn_about(state.up, std::clamp(gap, -most, most)) * level - level;
    if (undoes_wall_jump(context, change)) {
        return;
    }
    state.velocity += change;
    context.motion.travel += change * (context.dt / 2);
}

/// The normal of a slope under the body that is too steep to stand on, but no wall.
std::optional<Vec3> steep_slope_below(const MoveContext& context) {
    const float reach = context.scaled(0.1F);
    constexpr float wall_cosine = 0.1F;
    const State& state = context.state;
    const std::optional<Hit> hit = sweep_foot(context, 0.99F, state.up * -reach);
    const bool steep = hit && glm::dot(hit->normal, state.up) > wall_cosine && !is_walkable(context, hit->normal);
    return steep ? std::optional(hit->normal) : std::nullopt;
}

/// How much of its air control a falling body keeps. Any more would hold it on a steep slope or on the lip of a ledge.
float control_share(const MoveContext& context, const Vec3& direction, float rate) {
    constexpr float most_of_gravity = 0.6F;
    const State& state = context.state;
    const float most = most_of_gravity * context.gravity;
    const bool surfs = context.tuning[parameters::surf] || context.tuning[parameters::surf_control] > 1;
    if (rate <= most || most <= 0 || surfs || glm::dot(state.velocity, state.up) > 0) {
        return 1;
    }
    const std::optional<Vec3> normal = steep_slope_below(context);
    const float inward = normal ? -glm::dot(direction, *normal) / glm::length(flatten(*normal, state.up)) : 0;
    const float steepness = normal ? glm::length(flatten(*normal, state.up)) / glm::dot(*normal, state.up) : 0;
    return rate * inward > most * steepness ? most * steepness / (rate * inward) : 1;
}

/// The extra control slows any slide, but holds or lifts only a body that is faster along the slope than a sprint.
void press_into_slope(MoveContext& context, const Vec3& normal) {
    State& state = context.state;
    const Tuning& tuning = context.tuning;
    const Vec3 inward = -glm::normalize(flatten(normal, state.up));
    const float effort = glm::dot(context.wish, inward) * state.controls.speed_scale;
    const float along = std::abs(glm::dot(state.velocity, glm::cross(state.up, inward)));
    constexpr float lift_share = 0.4F;
    const float most_lift = context.scaled(1); // m/s
    const float lifting = std::min((along - tuning[parameters::sprint_speed]) * lift_share, most_lift * effort);
    const float holding = context.gravity * context.dt * -glm::dot(normal, inward) / glm::dot(normal, state.up);
    const float most =
        tuning[parameters::air_acceleration] * (tuning[parameters::surf_control] - 1) * effort * context.dt;
    const float change = std::min(lifting + holding - glm::dot(state.velocity, inward), most);
    if (change > 0) {
        state.velocity += inward * change;
        context.motion.travel += inward * (change * context.dt / 2);
    }
}

/// Whether the slope that the foot touches goes on up, as the lip of a ledge does not.
bool goes_on_up(const MoveContext& context, const Vec3& normal) {
    const State& state = context.state;
    const Vec3 uphill = glm::normalize(flatten(state.up, normal));
    return sweep_ball(context, (state.up + uphill * 2.0F) * state.radius, state.radius / 2, normal * -state.radius)
        .has_value();
}

/// Steering may hold the body on a steep slope, but speed along the slope pays for any height that it gains there.
/// `velocity` and `travel` are those without the steering.
void pay_for_climb(MoveContext& context, const Vec3& normal, const Vec3& velocity, const Vec3& travel) {
    constexpr float least_descent = 0.1F; // m/s
    State& state = context.state;
    const Vec3 inward = -glm::normalize(flatten(normal, state.up));
    const Vec3 side = glm::cross(state.up, inward);
    const float steepness = -glm::dot(normal, inward) / glm::dot(normal, state.up);
    const float before = glm::dot(velocity, inward);
    const float after = glm::dot(state.velocity, inward);
    const float free =
        std::max({before, context.gravity * context.dt * steepness, glm::dot(velocity, state.up) / steepness});
    const float along = glm::dot(state.velocity, side);
    const float brought = glm::dot(velocity, side) * glm::dot(velocity, side);
    const float least = context.tuning[parameters::sprint_speed] * context.tuning[parameters::sprint_speed];
    // Speed that it gained while it held its height would pay for the next climb.
    const bool sinks = glm::dot(velocity, state.up) + context.gravity * context.dt < -context.scaled(least_descent);
    const bool gains = !sinks && along * along > std::max(brought, least);
    if ((after <= free && !gains) || !goes_on_up(context, normal)) {
        return;
    }
    // Without `surf_control`, only a turn up the slope spends speed.
    const float kept = context.tuning[parameters::surf_control] > 1 ? least : std::max(least, along * along);
    const float paid = after > free ? std::clamp(brought - kept, 0.0F, after * after - free * free) : 0;
    const float allowed = std::min(after, std::sqrt(free * free + paid));
    const float left = std::min(along * along, std::max(brought - paid, least));
    state.velocity += inward * (allowed - after) + side * (std::copysign(std::sqrt(left), along) - along);
    context.motion.travel = flatten(context.motion.travel, inward) +
                            inward * (glm::dot(travel, inward) + (allowed - before) * context.dt / 2);
}

/// The fall of the ordinary moves, with its lighter top and its heavier way down.
Fall shaped_fall(const MoveContext& context, float rising) {
    const Tuning& tuning = context.tuning;
    const float limit = tuning[parameters::max_fall_speed];
    const float fastest = limit > 0 ? std::min(limit, context.max_fall_speed) : context.max_fall_speed;
    const float apex = tuning[parameters::apex_gravity];
    const float heavier = tuning[parameters::fall_gravity];
    if ((apex == 1 && heavier == 1) || context.fall_is_imposed || context.gravity <= 0) {
        return fall(rising, context.gravity, fastest, context.dt);
    }
    const float near = tuning[parameters::apex_speed];
    Fall whole{rising, 0};
    float left = context.dt;
    for (const auto& [until, share] : {std::pair{near, 1.0F},
                                       {0.0F, apex},
                                       {-near, apex * heavier},
                                       {-std::numeric_limits<float>::infinity(), heavier}}) {
        const float time = std::clamp((whole.rising - until) / (context.gravity * share), 0.0F, left);
        const Fall part = fall(whole.rising, context.gravity * share, fastest, time);
        whole = {part.rising, whole.rise + part.rise};
        left -= time;
    }
    return whole;
}

/// Takes speed from the level velocity, but for its part along `direction`, which steering deals with, and its part
/// down the wind.
void brake(MoveContext& context, const Vec3& direction) {
    State& state = context.state;
    const auto across = [&](const Vec3& vector) { return flatten(flatten(vector, state.up), direction); };
    const Vec3 blown = across(context.force);
    const Vec3 downwind = glm::length(blown) > context.scaled(0.01F) ? glm::normalize(blown) : Vec3(0);
    const Vec3 unwanted = across(state.velocity) - downwind * std::max(glm::dot(state.velocity, downwind), 0.0F);
    const Vec3 way = direction_or(unwanted, Vec3(0));
    const Ramp lost = ramp(glm::length(unwanted), context.tuning[parameters::air_braking], context.dt);
    state.velocity -= way * lost.change;
    context.motion.travel -= way * lost.distance;
}

} // namespace

Fall fall(float rising, float gravity, float max_fall_speed, float dt) {
    const float capped = std::max(rising, -max_fall_speed);
    // A layer that brakes a fall turns gravity round.
    const Ramp gain =
        gravity < 0 ? Ramp{gravity * dt, gravity * dt * dt / 2} : ramp(capped + max_fall_speed, gravity, dt);
    return {capped - gain.change, capped * dt - gain.distance};
}

void impose(MoveContext& context, const Fall& exact) {
    State& state = context.state;
    const float start = 2 * exact.rise / context.dt - exact.rising;
    state.velocity = flatten(state.velocity, state.up) + state.up * start;
    context.gravity = (start - exact.rising) / context.dt;
    context.fall_is_imposed = true;
}

void coast(MoveContext& context) {
    const State& state = context.state;
    const float rising = glm::dot(state.velocity, state.up);
    const Fall vertical = shaped_fall(context, rising);
    const Vec3 level = state.velocity - state.up * rising;
    context.drive(level + state.up * vertical.rising, level * context.dt + state.up * vertical.rise);
    context.motion.ride_slopes = context.tuning[parameters::surf];
}

void steer_and_fall(MoveContext& context) {
    State& state = context.state;
    const float effort = glm::length(context.wish) * state.controls.speed_scale;
    const Vec3 direction = direction_or(context.wish, Vec3(0));
    const float rate = context.tuning[parameters::air_acceleration] * effort;
    const Ramp steering =
        ramp(context.tuning[parameters::air_control_speed] * effort - glm::dot(state.velocity, direction),
             rate * control_share(context, direction, rate), context.dt);
    coast(context);
    if (context.tuning[parameters::air_braking] > 0 && state.memory.thrown == 0) {
        brake(context, direction);
    }
    const Vec3 unsteered_velocity = state.velocity;
    const Vec3 unsteered_travel = context.motion.travel;
    state.velocity += direction * steering.change;
    context.motion.travel += direction * steering.distance;
    if (effort > 0 && context.tuning[parameters::bend_rate] > 0) {
        bend(context);
    }
    const bool presses = context.tuning[parameters::surf_control] > 1;
    if (const std::optional<Vec3> normal =
            effort > 0 && (presses || context.motion.ride_slopes) ? steep_slope_below(context) : std::nullopt) {
        if (presses) {
            press_into_slope(context, *normal);
        }
        pay_for_climb(context, *normal, unsteered_velocity, unsteered_travel);
    }
    face(context, context.wish);
}

} // namespace gambol::kit
