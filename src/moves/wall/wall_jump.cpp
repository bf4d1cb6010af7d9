#include <gambol/moves/context.hpp>

namespace gambol::built_in::wall_jump {
namespace {

using namespace kit;

constexpr Toggle switched_on{"wall_jump.enabled", false, "Whether a jump on a wall kicks off it."};
constexpr Number outward_speed{"wall_jump.outward_speed", 5.2F, "m/s", {0, 1000}, "How fast it leaves the wall."};
constexpr Number upward_speed{"wall_jump.upward_speed", 5.8F, "m/s", {0, 1000}, "How fast it rises."};
constexpr Number coyote_time{
    "wall_jump.coyote_time", 0.15F, "s", {0, 2}, "How long after running off a wall a jump still kicks off it."};

class WallJump final : public Layer {
public:
    WallJump()
        : Layer({.name = moves::wall_jump,
                 .enabled = &switched_on,
                 .parameters = {&outward_speed, &upward_speed, &coyote_time}}) {}

    [[nodiscard]] std::string_view hindrance(const Tuning& /*tuning*/, Trait others) const override {
        return has_any(others, Trait::on_wall) ? "" : "it needs a move on a wall, such as wall_run";
    }

    bool apply(MoveContext& context) const override {
        State& state = context.state;
        const bool just_left =
            context.has(Trait::falling) && state.move_time <= context.tuning[coyote_time] + time_tolerance;
        if (!context.grip_has(Trait::on_wall) || !(state.gripping() || just_left)) {
            state.memory.on_wall = 0;
        }
        if (state.memory.on_wall == 0 || !wants_jump(context)) {
            return context.refuse(state.memory.on_wall == 0 ? "not on a wall" : reasons::no_jump);
        }
        const Vec3 wall_velocity = follow_grip(context).value_or(Vec3(0));
        const Vec3 along = flatten(flatten(state.velocity - wall_velocity, state.up), state.grip.normal);
        state.velocity = wall_velocity + along + state.grip.normal * context.tuning[outward_speed] +
                         state.up * (context.tuning[upward_speed] * std::sqrt(state.controls.jump_scale));
        use_jump_press(context);
        state.memory.air_jumps_used = 0;
        state.memory.on_wall = 0;
        state.memory.wall_jumped = 1;
        context.emit(events::wall_jump, glm::length(along), state.grip.body);
        return true;
    }
};

} // namespace

std::shared_ptr<const Ability> make() {
    return std::make_shared<WallJump>();
}

} // namespace gambol::built_in::wall_jump
