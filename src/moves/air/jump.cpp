#include <gambol/moves/context.hpp>

#include <utility>

namespace gambol::built_in::jump {
namespace {

using namespace kit;

constexpr Toggle switched_on{"jump.enabled", true, "Whether it can jump."};
constexpr Number height{"jump.height", 1, "m", {0, 1000}, "How high the feet rise."};

constexpr Number tap_share{
    "jump.tap_share", 1, "", {0, 1}, "The height of a jump that is let go at once, as a share of one that is held."};
constexpr Number air_share{
    "jump.air_share", 1, "", {0, 10}, "The height of a jump in the air, as a share of the first's."};
constexpr Number jet_time{
    "jump.jet_time",
    0,
    "s",
    {0, 10},
    "Above 0, a jump in the air is a thrust this long, which has its height only if it starts from a hover."};
constexpr Toggle prefers_hop{
    "jump.prefers_hop", false,
    "Whether a press within `buffer_time` of landing waits for the ground instead of jumping in the air."};
constexpr Toggle repeats{"jump.repeats", false, "Whether holding the button jumps again at each landing."};

float air_jump_height(const MoveContext& context) {
    return context.tuning[height] * context.state.controls.jump_scale * context.tuning[air_share];
}

/// The speed at which a jet that starts from a hover ends, to reach the jump's height.
float jet_speed(const MoveContext& context) {
    const float half_loss = context.tuning[parameters::gravity] * context.tuning[jet_time] / 2;
    return std::sqrt(half_loss * half_loss + 2 * context.tuning[parameters::gravity] * air_jump_height(context)) -
           half_loss;
}

/// It never pushes past its own speed, so an early press goes little higher than a late one.
void thrust(MoveContext& context) {
    State& state = context.state;
    const float time = std::min(state.memory.jet_time, context.dt);
    state.memory.jet_time -= time;
    const float rising = glm::dot(state.velocity, state.up);
    const float speed = jet_speed(context);
    const float net = speed / context.tuning[jet_time] + context.tuning[parameters::gravity] - context.gravity;
    const Ramp gain = net > 0 ? ramp(speed - rising, net, time) : Ramp{net * time, net * time * time / 2};
    const Fall after = fall(rising + gain.change, context.gravity, context.max_fall_speed, context.dt - time);
    impose(context, {after.rising, rising * time + gain.distance + after.rise});
}

/// Whether it will be on the ground while the press still counts.
bool waits_to_land(const MoveContext& context) {
    const State& state = context.state;
    if (!context.tuning[prefers_hop] || state.memory.coyote_time > 0 || glm::dot(state.velocity, state.up) >= 0) {
        return false;
    }
    const float time = std::floor(state.memory.jump_buffer / context.dt) * context.dt;
    const std::optional<Hit> hit =
        sweep_foot(context, 0.99F, (state.velocity - state.up * (context.gravity * time / 2)) * time);
    return hit && is_walkable(context, hit->normal);
}

bool may_take_off(const MoveContext& context) {
    if (context.state.crushed_by != no_body) {
        return context.refuse(reasons::crushed);
    }
    if (!has_jump_left(context)) {
        return context.refuse("{} s in the air, and none of {} air jumps left", context.state.air_time,
                              static_cast<float>(context.tuning[parameters::air_jumps]));
    }
    const State& state = context.state;
    if (const float rising = glm::dot(state.velocity, state.up);
        state.memory.thrown != 0 && rising > speed_to_rise(context, air_jump_height(context))) {
        return context.refuse("thrown, it still rises at {} m/s, which is more than a jump gives", rising);
    }
    return !waits_to_land(context) || context.refuse("it waits to land, for a hop");
}

void take_off(MoveContext& context) {
    State& state = context.state;
    SharedMemory& memory = state.memory;
    const bool from_ground = memory.coyote_time > 0;
    use_jump_press(context);
    if (!from_ground) {
        ++memory.air_jumps_used;
    }
    memory.jet_time = from_ground ? 0 : context.tuning[jet_time];
    if (memory.jet_time > 0) {
        context.emit(events::double_jump, jet_speed(context));
        return;
    }
    const float rise = from_ground ? context.tuning[height] * state.controls.jump_scale : air_jump_height(context);
    const float speed = speed_to_rise(context, rise);
    const float tapped = speed_to_rise(context, rise * context.tuning[tap_share]);
    memory.jump_surplus = (speed - tapped) * (speed + tapped);
    memory.thrown = 0;
    state.velocity = flatten(state.velocity, state.up) + state.up * speed;
    from_ground ? report_jump(context, speed, state.ground.body)
                : context.emit(events::double_jump, speed, state.ground.body);
    context.leave_ground();
}

/// Once the button is up, a jump rises to the height of a tap, or a little further if it is past that.
void cut_short(MoveContext& context) {
    constexpr float kept_share = 0.2F; // Of its speed.
    State& state = context.state;
    const float rising = glm::dot(state.velocity, state.up);
    const float surplus = std::exchange(state.memory.jump_surplus, 0.0F);
    if (rising > 0) {
        const float left = std::max(std::sqrt(std::max(rising * rising - surplus, 0.0F)), kept_share * rising);
        state.velocity += state.up * (left - rising);
    }
}

class Jump final : public Layer {
public:
    Jump()
        : Layer({.name = moves::jump,
                 .enabled = &switched_on,
                 .parameters = {&height, &tap_share, &parameters::coyote_time, &parameters::jump_buffer_time,
                                &parameters::air_jumps, &air_share, &jet_time, &prefers_hop, &repeats},
                 .hint = {"Jump", {Button::jump}}}) {}

    void upkeep(MoveContext& context) const override {
        SharedMemory& memory = context.state.memory;

        if (memory.jet_time > 0 &&
            (context.state.grounded() || !context.allows(moves::jump) || context.tuning[jet_time] == 0)) {
            memory.jet_time = 0;
        }
    }

    bool apply(MoveContext& context) const override {
        SharedMemory& memory = context.state.memory;
        if (context.pressed(Button::jump)) {
            if (context.jump_waits && has_jump_left(context)) {
                memory.jump_queued = 1;
            } else {
                memory.jump_buffer = context.tuning[parameters::jump_buffer_time] + time_tolerance;
            }
        }
        if (context.jump_waits) {
            return context.refuse("it waits for the active move to end");
        }
        const bool asked = std::exchange(memory.jump_queued, 0) != 0 || memory.jump_buffer > 0 ||
                           (context.held(Button::jump) && context.state.grounded() && context.tuning[repeats]);
        const bool jumps = asked ? may_take_off(context) : context.refuse(reasons::no_jump);
        if (jumps) {
            take_off(context);
        }
        if (memory.jump_surplus > 0 && !context.state.held.has(Button::jump)) {
            cut_short(context);
        }
        const bool thrusts = memory.jet_time > 0;
        if (thrusts) {
            thrust(context);
        }
        return jumps || thrusts;
    }
};

} // namespace

std::shared_ptr<const Ability> make() {
    return std::make_shared<Jump>();
}

} // namespace gambol::built_in::jump
