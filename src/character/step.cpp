#include "character/forces.hpp"
#include "character/frame.hpp"
#include "character/machine.hpp"
#include "character/sanitize.hpp"
#include "character/stances.hpp"
#include "math/sine_cosine.hpp"
#include "motor/cache/volumes.hpp"
#include "motor/capsule/capsule_motor.hpp"
#include "motor/drawn_motor.hpp"
#include "motor/limbs/limb_motor.hpp"
#include <gambol/motor/parameters.hpp>
#include <gambol/moves/kit/on_foot.hpp>

#include <gambol/character/step.hpp>
#include <gambol/math/rotation.hpp>

#include <algorithm>

namespace gambol {
namespace {

using namespace detail;

/// Shorter ticks than this (s) would divide by next to nothing.
constexpr float min_dt = 1e-6F;

struct Gravity {
    Vec3 up;
    float strength; ///< m/s².
};

Gravity gravity_at(const DVec3& position, const Profile& profile, const World& world, const State& state) {
    constexpr double weakest = 1e-6;
    constexpr double strongest = 1000;
    const DVec3 pull(world.gravity(position, state.tick));
    if (glm::dot(pull, pull) == 1) {
        return {Vec3(DVec3(0) - pull), profile.tuning[parameters::gravity] * state.controls.gravity_scale};
    }
    const double scale = glm::length(pull);
    if (!std::isfinite(scale) || scale < weakest) {
        return {state.up, 0};
    }
    // A direction that was rounded to floats is still meant to have a length of one.
    const auto factor = static_cast<float>(std::abs(scale - 1) < weakest ? 1 : std::min(scale, strongest));
    return {Vec3(DVec3(0) - pull / scale), profile.tuning[parameters::gravity] * state.controls.gravity_scale * factor};
}

void fit_to_capsule(State& state, const Profile& profile) {
    if (state.stance != 0) {
        // It was on limbs under its last profile.
        state.stance = 0;
        state.attitude = no_rotation;
        state.memory.limbs = {};
        state.ground.notes = 0;
    }
    const float radius = profile.tuning[parameters::radius];
    // The motor lets a smaller body grow when there is room.
    const bool has_body = state.radius > 0 && state.height >= 2 * state.radius;
    state.radius = has_body ? std::min(state.radius, radius) : radius;
    const float standing = std::max(profile.tuning[parameters::height], 2 * state.radius);
    state.height = has_body ? std::min(state.height, standing) : standing;
}

void read_input(const Input& input, MoveContext& context) {
    State& state = context.state;
    const Buttons held = input.held | input.pressed;
    context.presses = input.pressed | (input.held - state.held);
    context.releases = state.held - held;
    state.spent = (state.spent & held) - context.presses;
    state.held = held;
    context.game_input = input.game;
    if (context.pressed(Button::crouch)) {
        state.memory.crouch_taken = 0;
    }
    if (input.move != Vec2(0)) {
        const SineCosine yaw = sine_cosine(state.look.yaw + state.turn);
        const auto sine = static_cast<float>(yaw.sine);
        const auto cosine = static_cast<float>(yaw.cosine);
        context.wish = state.frame * Vec3(input.move.x * cosine - input.move.y * sine, 0,
                                          -input.move.x * sine - input.move.y * cosine);
        if (state.controls.plane.normal != DVec3(0)) {
            context.wish = flatten(flatten(context.wish, Vec3(state.controls.plane.normal)), state.up);
        }
    }
}

void apply_root_motion(MoveContext& context) {
    State& state = context.state;
    const RootMotion root = state.controls.root_motion;
    state.controls.root_motion = {};
    state.facing = wrap_degrees(state.facing + root.turn);
    Vec3& travel = context.motion.travel;
    if (root.mode == RootMotionMode::fly) {
        context.leave_ground();
        context.drive(root.travel / context.dt, root.travel);
    } else if (root.mode == RootMotionMode::replace) {
        const auto with_level_of = [&](const Vec3& vector, const Vec3& level) {
            return flatten(level, state.up) + state.up * glm::dot(vector, state.up);
        };
        context.drive(with_level_of(context.own_velocity(), root.travel / context.dt),
                      with_level_of(travel, root.travel));
    } else {
        travel += root.travel;
    }
}

/// The grip is relative to the feet, which have gone `travel` in the frame.
void leave_grip_behind(State& state, const DVec3& travel) {
    if (state.grip.move != 0) {
        state.grip.point -= Vec3(travel);
    }
}

/// Moves fall against `State::up`, which for a body on limbs may still be turning toward the true `up`.
void fall_while_turning(MoveContext& context, const Vec3& up) {
    State& state = context.state;
    if (state.up != up && !state.grounded() && !state.gripping() && !context.has(Trait::flying)) {
        const Vec3 change = (state.up - up) * (context.gravity * context.dt);
        state.velocity += change;
        context.motion.travel += change * (context.dt / 2);
    }
}

/// Once it is through the floor that it drops from, or has gone elsewhere, the next one must hold it.
void sink_through(State& state, const DVec3& travel, bool was_dropping) {
    if (float& depth = state.memory.drop_depth; depth > 0) {
        depth += glm::dot(Vec3(travel), state.up);
        const bool is_over =
            depth < 0 || depth > state.height / 2 || state.gripping() || (state.grounded() && was_dropping);
        depth = is_over ? 0 : depth;
    }
}

/// Adds what the game has asked for to what the moves have, and keeps that within bounds.
void finish_motion(MoveContext& context, Mover& mover) {
    State& state = context.state;
    yield_to_force(context);
    yield_to_push(context);
    apply_root_motion(context);
    if (state.controls.plane.normal != DVec3(0)) {
        keep_to_plane(context);
        mover.lock_to_plane(state.controls.plane.normal);
    }
    if (!sanitize_velocity(state.velocity) || !is_finite(context.motion.travel)) {
        context.motion.travel = Vec3(0);
        context.emit(events::bad_input);
    }
    context.motion.travel =
        Vec3(limit_length(DVec3(context.motion.travel), static_cast<double>(max_speed * context.dt)));
}

template <class BodyMotor>
void run_tick(const Profile& profile, const MotorSetup& setup, const Vec3& up, const Input& input, BodyMotor& motor,
              State& state, CacheData& cache, Output& output, const StepOptions& options) {
    constexpr bool has_limbs = std::is_same_v<BodyMotor, LimbMotor>;
    const float dt = setup.dt;
    const DVec3 first_position = state.position;
    take_push(profile, state, dt);
    motor.begin(up);
    Mover& mover = motor.mover();
    leave_grip_behind(state,
                      state.position - first_position - DVec3(mover.around.frame_velocity()) * static_cast<double>(dt));

    DrawnMotor drawn(motor, state, options.debug_draw);
    MoveContext context{.tuning = profile.tuning,
                        .surface = &profile.materials()[state.ground.surface.material],
                        .world = setup.world,
                        .state = state,
                        .motor = options.debug_draw == nullptr ? static_cast<Motor&>(motor) : drawn,
                        .output = output,
                        .dt = dt,
                        .gravity = setup.gravity,
                        .user = options.user,
                        .frame_velocity = mover.around.frame_velocity()};
    read_input(input, context);
    const VolumeSense volumes{setup.world, cache, dt, profile.tuning.scale()};
    if (state.volumes[0] != no_body || state.memory.arriving != 0) {
        volumes.feel(state, context.frame_velocity, context.medium);
    }
    feel_force(context);

    Machine machine(ProfileParts::move_set(profile), context, cache, has_limbs);
    if constexpr (has_limbs) {

        apply_stance(profile, context, machine);
        follow_stances(profile, motor.stances(), context, machine);
    }
    if (options.refusals == nullptr) {
        machine.decide();
    } else {
        machine.decide(*options.refusals);
    }
    if constexpr (has_limbs) {
        fall_while_turning(context, up);
    }
    state.memory.bounced = 0;
    finish_motion(context, mover);

    const DVec3 carried_position = state.position;
    motor.move(context.motion);
    leave_grip_behind(state, state.position - carried_position);
    sink_through(state, state.position - carried_position, mover.around.passer.dropping > 0);
    if (state.memory.pushed != Vec3(0)) {
        state.velocity += state.memory.pushed;
    }
    if (!state.grounded()) {
        follow_hold(context);
    }
    mover.enter_frame();
    context.frame_velocity = mover.around.frame_velocity();

    // A landing or a fall shows in the move of the same tick.
    state.air_time = state.grounded() ? 0 : state.air_time + dt;
    context.surface = &profile.materials()[state.ground.surface.material];
    context.dt = 0;
    context.presses = {};
    context.releases = {};
    volumes.cross(first_position, state, context.frame_velocity, context.medium, output);
    state.memory.arriving = 0;
    if (const std::optional<Pad> pad = find_pad(mover)) {
        bounce(*pad, machine, context);
    }
    if (options.refusals != nullptr) {
        machine.review(*options.refusals);
    }
    machine.follow_transitions();
    if constexpr (has_limbs) {
        if (follow_stances(profile, motor.stances(), context, machine)) {
            machine.follow_transitions();
        }
    }
    if (options.refusals != nullptr) {
        std::erase_if(*options.refusals, [&](const Refusal& refusal) { return refusal.ability == state.move; });
    }
    leave_frame(state, context.frame_velocity);
}

template <class BodyMotor> void find_first_frame(const Profile& profile, const World& world, BodyMotor&& motor) {
    Mover& mover = motor.mover();
    State& state = mover.state;
    motor.find_first_ground();
    if (!state.grounded() && state.velocity != Vec3(0)) {
        const MoveContext context{profile.tuning, &profile.materials().defaults, world, state, motor, mover.output};
        state.ground.velocity = velocity_below(context).value_or(Vec3(0));
    }
    leave_frame(state, mover.around.frame_velocity());
}

} // namespace

State spawn(const Profile& profile, const World& world, const Spawn& options) {
    State state{.tick = options.tick,
                .id = options.id,
                .position = options.position,
                .velocity = options.velocity,
                .controls = options.controls};
    Input first{.look = options.look};
    sanitize(state);
    sanitize(first, {});
    ProfileParts::move_set(profile).adopt(state);
    fit_to_capsule(state, profile);
    const Gravity gravity = gravity_at(state.position, profile, world, state);
    if (gravity.up != state.up) {
        set_up(state, gravity.up);
    }
    state.memory.arriving = 1;
    state.look = first.look;
    state.facing = first.look.yaw;
    CacheData cache;
    Output output;
    const MotorSetup setup{profile.tuning, world, nullptr, gravity.strength, 0};
    if (const Anatomy* anatomy = anatomy_in_use(profile)) {
        find_first_frame(profile, world, LimbMotor(setup, *anatomy, state, cache, output));
    } else {
        find_first_frame(profile, world, CapsuleMotor(setup, state, cache, output));
    }
    state.move = (!state.grounded()                         ? moves::air
                  : state.velocity == state.ground.velocity ? moves::idle
                                                            : moves::walk)
                     .id;
    return state;
}

Output step(const Profile& profile, const World& world, State& state, const Input& input, float dt, Cache& cache,
            const StepOptions& options) {
    Output output;
    if (options.refusals != nullptr) {
        options.refusals->clear();
    }
    Input checked = input;
    const bool valid_input = sanitize(checked, state.look);
    const bool valid_state = sanitize(state);
    if (!valid_input || !valid_state || std::isnan(dt) || dt < min_dt || dt > max_dt) {
        output.events.push_back({events::bad_input});
    }
    if (!std::isfinite(dt) || dt < min_dt) {
        return output;
    }
    dt = std::min(dt, max_dt);
    ++state.tick;
    ProfileParts::move_set(profile).adopt(state);
    state.look = checked.look;
    const Anatomy* anatomy = anatomy_in_use(profile);
    if (anatomy == nullptr) {
        fit_to_capsule(state, profile);
    } else if (!sanitize_limbs(state)) {
        output.events.push_back({events::bad_input});
    }

    const Gravity gravity = gravity_at(state.position + DVec3(state.up * (state.height / 2)), profile, world, state);
    const MotorSetup setup{profile.tuning, world, options.crowd, gravity.strength, dt};
    if (anatomy == nullptr) {
        CapsuleMotor motor(setup, state, CacheData::of(cache), output);
        run_tick(profile, setup, gravity.up, checked, motor, state, CacheData::of(cache), output, options);
    } else {
        LimbMotor motor(setup, *anatomy, state, CacheData::of(cache), output);
        run_tick(profile, setup, gravity.up, checked, motor, state, CacheData::of(cache), output, options);
    }
    return output;
}

} // namespace gambol
