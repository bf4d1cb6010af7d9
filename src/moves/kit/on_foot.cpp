#include <gambol/moves/context.hpp>

#include <algorithm>

namespace gambol::kit {
namespace {

/// A time of zero means at once.
float rate_for(float speed, float time) {
    constexpr float instant = 1e-6F;
    return speed / std::max(time, instant);
}

void walk_directly(MoveContext& context, const Vec3& target, float gait_speed) {
    State& state = context.state;
    const Tuning& tuning = context.tuning;
    const Vec3 velocity = context.own_velocity();
    const float speed = glm::length(velocity);
    const float target_speed = glm::length(target);
    constexpr float same_speed = 1.001F;
    const bool slowing = speed > target_speed * same_speed;
    if (!slowing) {
        state.memory.gait_speed = gait_speed;
    }
    // Never less than from a walk, so that a slowed or rooted character still stops after a shove.
    const float least_brake_speed = context.scaled(1);
    const float brake_speed = std::max({state.memory.gait_speed, tuning[parameters::walk_speed], least_brake_speed});
    const float rate = slowing ? rate_for(brake_speed, tuning[parameters::stop_time]) *
                                     traction(context, parameters::material_friction)
                               : rate_for(gait_speed, tuning[parameters::start_time]) *
                                     traction(context, parameters::material_acceleration);

    const float gap = glm::length(target - velocity);
    const Vec3 direction = direction_or(target - velocity, Vec3(0));
    // Rounding must not leave a sliver of the change for one more tick.
    constexpr float sliver = 1e-4F;
    const Ramp step = ramp(gap, rate, context.dt);
    const bool reached = gap - step.change <= gap * sliver;
    context.drive(reached ? target : velocity + direction * step.change,
                  velocity * context.dt + direction * step.distance);
}

/// Defined per tick, not per second: what strafing gains depends on the tick rate.
void walk_by_classic_rule(MoveContext& context, const Vec3& target) {
    const Tuning& tuning = context.tuning;
    Vec3 velocity = context.own_velocity();
    const float speed = glm::length(velocity);
    const float lost = std::max(speed, tuning[parameters::classic_stop_speed]) * tuning[parameters::classic_friction] *
                       traction(context, parameters::material_friction) * context.dt;
    velocity = lost < speed ? velocity * (1 - lost / speed) : Vec3(0);

    const float target_speed = glm::length(target);
    const Vec3 direction = direction_or(target, Vec3(0));
    const float most = tuning[parameters::classic_acceleration] * traction(context, parameters::material_acceleration) *
                       target_speed * context.dt;
    velocity += direction * std::clamp(target_speed - glm::dot(velocity, direction), 0.0F, most);
    context.drive(velocity, velocity * context.dt);
}

/// Brakes for a reversal. Returns the seconds of the tick that this takes.
float skid(MoveContext& context, const Vec3& target) {
    constexpr float reversal_cosine = -0.5F;
    constexpr float least_share = 0.7F; // Of a walk.
    SharedMemory& memory = context.state.memory;
    const Vec3 velocity = context.own_velocity();
    const float speed = glm::length(velocity);
    const float walk = context.tuning[parameters::walk_speed];
    const bool skids = glm::dot(velocity, target) < reversal_cosine * speed * glm::length(target) &&
                       (memory.skidding != 0 || speed > least_share * walk);
    if (std::exchange(memory.skidding, skids ? 1 : 0) == 0 && skids) {
        context.emit(events::skid, speed, context.state.ground.body);
    }
    const float rate = walk / context.tuning[parameters::skid_time] * traction(context, parameters::material_friction);
    if (!skids || rate == 0) {
        return 0;
    }
    const float time = std::min(speed / rate, context.dt);
    const Vec3 left = time < context.dt ? Vec3(0) : velocity * std::max(1 - rate * time / speed, 0.0F);
    context.drive(left, (velocity + left) * (time / 2));
    return time;
}

/// Returns whether it skids for the whole tick.
bool walk_by_rule(MoveContext& context, const Vec3& target, float gait_speed) {
    if (context.tuning[parameters::ground_rule] != 0) {
        walk_by_classic_rule(context, target);
    } else if (const float time = context.tuning[parameters::skid_time] > 0 ? skid(context, target) : 0; time > 0) {
        run_part(context, context.dt - time, [&] { walk_directly(context, target, gait_speed); });
        return time == context.dt;
    } else {
        walk_directly(context, target, gait_speed);
    }
    return false;
}

/// The velocity at which an outside force and a current take the body over the ground. `wet` is from 0 to 1.
Vec3 drift_of(MoveContext& context, float wet) {
    const State& state = context.state;
    context.force_resisted = std::min(traction(context, parameters::material_friction), 1.0F);
    const Vec3 drift = context.force * (context.tuning[parameters::ground_give] * context.force_resisted) +
                       context.medium.current * (wet * wet);
    return along_ground(state, flatten(drift, state.up));
}

/// A mesh has no inside to overlap, but it shuts the body in above and on every side.
bool is_walled_in(const MoveContext& context) {
    const float reach = context.scaled(100); // m
    const State& state = context.state;
    const DVec3 middle = state.position + DVec3(state.up * (state.height / 2));
    constexpr std::array<Vec3, 5> ways{{{0, 1, 0}, {1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}}};
    BodyId shell = no_body;
    return std::ranges::all_of(ways, [&](const Vec3& way) {
        const std::optional<Hit> hit = context.motor.cast_ray(middle, state.frame * way * reach);
        shell = hit && shell == no_body ? hit->body : shell;
        return hit && hit->body == shell && shell != state.ground.body && (hit->surface.flags & Surface::burrow) != 0;
    });
}

} // namespace

bool wants_crouch(const MoveContext& context) {
    return context.held(Button::crouch) && context.allows(moves::crouch);
}

bool must_crouch(const MoveContext& context) {
    const float standing = context.tuning[parameters::height];
    const bool is_low = context.state.height < standing && context.motor.measures().is_low;
    return wants_crouch(context) || (is_low && context.allows(moves::crouch) && !context.motor.fits(Vec3(0), standing));
}

bool may_stand(const MoveContext& context) {
    return !must_crouch(context) || context.refuse(wants_crouch(context) ? "crouch is held" : "no room to stand");
}

float height_for(const MoveContext& context, bool crouched) {
    const float standing = context.tuning[parameters::height];
    return crouched ? std::min(context.tuning[parameters::crouch_height], standing) : standing;
}

void set_crouched(MoveContext& context, bool crouched) {
    context.motor.set_height(height_for(context, crouched));
}

Vec3 ahead_of(const State& state) {
    return view_rotation(state, {state.look.yaw, 0}) * Vec3(0, 0, -1);
}

Vec3 middle_of(const State& state) {
    return state.up * (state.height / 2);
}

Vec3 eye_of(const Tuning& tuning, const State& state) {
    return state.up * std::max(state.height - tuning[parameters::eye_depth], state.height / 2);
}

bool is_walkable(const MoveContext& context, const Vec3& normal) {
    constexpr double rounding = 0.02; // Degrees.
    return glm::dot(normal, context.state.up) >= portable::cos(context.tuning[parameters::max_slope] + rounding);
}

std::optional<Hit> sweep_foot(const MoveContext& context, float share, const Vec3& path) {
    const State& state = context.state;
    const DVec3 foot = state.position + DVec3(state.up * state.radius);
    return context.motor.sweep({foot, foot, state.radius * share}, path);
}

bool holds_forward(const MoveContext& context) {
    constexpr float least_push = 0.3F;
    return context.wish != Vec3(0) && glm::dot(context.wish, ahead_of(context.state)) > least_push;
}

Vec3 along_ground(const State& state, const Vec3& level) {
    const Vec3& normal = state.ground.normal;
    const float rise = -glm::dot(level, normal);
    if (rise == 0) {
        return level;
    }
    return direction_or(level * glm::dot(state.up, normal) + state.up * rise, Vec3(0)) * glm::length(level);
}

Ramp ramp(float gap, float rate, float dt) {
    if (gap <= 0 || rate <= 0) {
        return {0, 0};
    }
    if (gap >= rate * dt) {
        return {rate * dt, rate * dt * dt / 2};
    }
    return {gap, gap * (dt - gap / rate / 2)};
}

void walk_toward_wish(MoveContext& context, float full_speed) {
    State& state = context.state;
    const Tuning& tuning = context.tuning;
    const float wet = context.medium.depth > 0 ? std::min(context.medium.depth / floating_depth(context), 1.0F) : 0;
    const float gait_speed = full_speed * state.controls.speed_scale * (*context.surface)[parameters::material_speed] *
                             (wet > 0 ? 1 - wet * (1 - tuning[parameters::wading_share]) : 1);
    Vec3 target{0};
    if (context.wish != Vec3(0)) {
        const Vec3 wish = along_ground(state, context.wish);
        const Curve& slope_speed = tuning[parameters::slope_speed];
        const bool varies = slope_speed.points().size() > 1;
        const double climb =
            varies ? portable::atan2(glm::dot(wish, state.up), glm::length(flatten(wish, state.up))) : 0;
        target = wish * (gait_speed * slope_speed(static_cast<float>(climb)));
    }
    bool skids = false;
    if (wet > 0 || context.force != Vec3(0)) {
        const Vec3 drift = drift_of(context, wet);
        state.velocity -= drift;
        skids = walk_by_rule(context, target, gait_speed);
        context.drive(state.velocity + drift, context.motion.travel + drift * context.dt);
    } else {
        skids = walk_by_rule(context, target, gait_speed);
    }
    face(context, skids ? Vec3(0) : context.wish);
}

void slow_to(MoveContext& context, float speed) {
    State& state = context.state;
    if (const float present = glm::length(state.velocity); present > speed) {
        state.velocity *= speed / present;
        state.memory.limbs.rise_speed *= speed / present;
    }
}

void face(MoveContext& context, const Vec3& direction) {
    State& state = context.state;
    if (context.tuning[parameters::face_view]) {
        state.facing = wrap_degrees(state.look.yaw + state.turn);
        return;
    }
    const bool aiming = context.held(Button::aim) && context.tuning[parameters::face_aim];
    if (aiming || direction != Vec3(0)) {
        const Quat& frame = state.frame;
        const float yaw =
            aiming ? state.look.yaw + state.turn : yaw_of(Quat(frame.w, -frame.x, -frame.y, -frame.z) * direction);
        const float gap = wrap_degrees(yaw - state.facing);
        state.facing = wrap_degrees(state.facing + gap * smoothing(context.tuning[parameters::turn_rate], context.dt));
    }
}

float chosen_speed(const MoveContext& context, const Tuning& figures, float normal, float sprint_share) {
    constexpr float slow_share = 0.4F;
    const auto figure = [&](const Number& key, float otherwise) {
        return figures[key] > 0 ? context.scaled(figures[key]) : otherwise;
    };
    const float speed = figure(parameters::stance_speed, normal);
    if (context.held(Button::slow)) {
        return figure(parameters::stance_slow_speed, speed * slow_share);
    }
    // A move starts before the layers act, so `sprinting` may not be set yet.
    const bool sprints = context.sprinting || (context.held(Button::sprint) && context.allows(moves::sprint));
    return sprints ? figure(parameters::stance_sprint_speed, speed * sprint_share) : speed;
}

float speed_in_stance(const MoveContext& context, float normal, float sprint) {
    const bool crawls = context.state.grounded() && context.motor.measures().lies;
    // A stance that is slower than its move sprints in proportion.
    return chosen_speed(context, *context.stance, crawls ? context.tuning[parameters::crouch_speed] / 2 : normal,
                        normal > 0 ? sprint / normal : 1);
}

std::optional<Hit> sweep_ball(const MoveContext& context, const Vec3& offset, float radius, const Vec3& path) {
    const DVec3 center = context.state.position + DVec3(offset);
    return context.motor.sweep({center, center, radius}, path);
}

bool can_surface(const MoveContext& context) {
    const std::uint32_t passes = context.state.passes;
    if (passes == 0) {
        return true;
    }
    context.motor.pass_through(0);
    const bool fits = context.motor.fits(Vec3(0), context.state.height);
    context.motor.pass_through(passes);
    return fits && !is_walled_in(context);
}

std::optional<Hit> sweep_bar(const MoveContext& context, const Vec3& offset, float low, float high, float radius,
                             const Vec3& path) {
    const State& state = context.state;
    const DVec3 base = state.position + DVec3(offset);
    return context.motor.sweep({base + DVec3(state.up * low), base + DVec3(state.up * high), radius}, path);
}

} // namespace gambol::kit
