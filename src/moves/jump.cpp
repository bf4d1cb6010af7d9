#include "moves/jump.hpp"
#include "moves/built_in.hpp"
#include "moves/on_foot.hpp"
#include "moves/timing.hpp"

#include <utility>

namespace gambol::detail {
namespace {

constexpr Toggle switched_on{"jump.enabled", true, "Whether it can jump."};
constexpr Number height{"jump.height", 1, "m", {0, 1000}, "How high the feet rise."};
constexpr Number coyote_time{
    "jump.coyote_time", 0.1F, "s", {0, 2}, "How long after running off a ledge a jump still works."};
constexpr Number buffer_time{
    "jump.buffer_time", 0.1F, "s", {0, 2}, "How long before landing a press still gives a jump."};
constexpr Count air_jumps{"jump.air_jumps", 0, {0, 100}, "How many more jumps it has between landings."};
constexpr Number air_share{
    "jump.air_share", 1, "", {0, 10}, "The height of a jump in the air, as a share of the first's."};
constexpr std::array<const Parameter*, 6> declared{&switched_on, &height,    &coyote_time,
                                                   &buffer_time, &air_jumps, &air_share};

void take_off(MoveContext& context) {
    State& state = context.state;
    MoveMemory& memory = state.memory;
    const bool from_ground = memory.coyote_time > 0;
    use_jump_press(context);
    if (!from_ground) {
        ++memory.air_jumps_used;
    }
    const float rise =
        context.tuning[height] * state.controls.jump_scale * (from_ground ? 1 : context.tuning[air_share]);
    const float speed = std::sqrt(2 * context.tuning[parameters::gravity] * rise);
    const Vec3 level = flatten(context.own_velocity(), state.up);
    state.velocity = state.ground.velocity + level + state.up * speed;
    context.emit(from_ground ? events::jump : events::double_jump, speed, state.ground.body);
    context.leave_ground();
}

class Jump final : public Layer {
public:
    [[nodiscard]] Name name() const override { return moves::jump; }
    [[nodiscard]] ParameterList parameters() const override { return declared; }
    [[nodiscard]] const Toggle* enabled() const override { return &switched_on; }

    void upkeep(MoveContext& context) const override {
        MoveMemory& memory = context.state.memory;
        memory.jump_buffer = std::max(memory.jump_buffer - context.dt, 0.0F);
        memory.coyote_time = context.state.grounded() ? context.tuning[coyote_time] + time_tolerance
                                                      : std::max(memory.coyote_time - context.dt, 0.0F);
        if (context.state.grounded()) {
            memory.air_jumps_used = 0;
        }
    }

    bool apply(MoveContext& context) const override {
        MoveMemory& memory = context.state.memory;
        if (context.pressed(Button::jump)) {
            if (context.jump_waits && has_jump_left(context)) {
                memory.jump_queued = 1;
            } else {
                memory.jump_buffer = context.tuning[buffer_time] + time_tolerance;
            }
        }
        if (context.jump_waits) {
            return false;
        }
        const bool asked = std::exchange(memory.jump_queued, 0) != 0 || memory.jump_buffer > 0;
        if (!asked || !has_jump_left(context)) {
            return false;
        }
        take_off(context);
        return true;
    }
};

} // namespace

bool has_jump_left(const MoveContext& context) {
    const State& state = context.state;
    return (state.memory.coyote_time > 0 || state.memory.air_jumps_used < context.tuning[air_jumps]) &&
           state.crushed_by == no_body && context.allows(moves::jump);
}

void use_jump_press(MoveContext& context) {
    MoveMemory& memory = context.state.memory;
    context.use(Button::jump);
    memory.jump_buffer = 0;
    memory.jump_queued = 0;
    memory.coyote_time = 0;
}

std::shared_ptr<const Layer> make_jump() {
    return std::make_shared<Jump>();
}

} // namespace gambol::detail
