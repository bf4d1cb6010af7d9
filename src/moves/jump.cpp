#include "moves/built_in.hpp"
#include "moves/on_foot.hpp"

namespace gambol::detail {
namespace {

constexpr Toggle switched_on{"jump.enabled", true, "Whether it can jump."};
constexpr Number height{"jump.height", 1, "m", {0, 1000}, "How high the feet rise."};
constexpr Number coyote_time{
    "jump.coyote_time", 0.1F, "s", {0, 2}, "How long after running off a ledge a jump still works."};
constexpr Number buffer_time{
    "jump.buffer_time", 0.1F, "s", {0, 2}, "How long before landing a press still gives a jump."};
constexpr std::array<const Parameter*, 4> declared{&switched_on, &height, &coyote_time, &buffer_time};

/// Keeps rounding from deciding whether a window that is a whole number of ticks includes its last one (s).
constexpr float time_tolerance = 1e-4F;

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
    }

    bool apply(MoveContext& context) const override {
        State& state = context.state;
        MoveMemory& memory = state.memory;
        if (context.pressed(Button::jump)) {
            memory.jump_buffer = context.tuning[buffer_time] + time_tolerance;
        }
        if (memory.jump_buffer <= 0 || memory.coyote_time <= 0 || state.crushed_by != no_body) {
            return false;
        }
        context.use(Button::jump);
        memory.jump_buffer = 0;
        memory.coyote_time = 0;
        const float rise = context.tuning[height] * state.controls.jump_scale;
        const float speed = std::sqrt(2 * context.tuning[parameters::gravity] * rise);
        const Vec3 level = flatten(context.own_velocity(), state.up);
        state.velocity = state.ground.velocity + level + state.up * speed;
        context.emit(events::jump, speed, state.ground.body);
        context.leave_ground();
        return true;
    }
};

} // namespace

std::shared_ptr<const Layer> make_jump() {
    return std::make_shared<Jump>();
}

} // namespace gambol::detail
