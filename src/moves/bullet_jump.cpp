#include "moves/built_in.hpp"
#include "moves/jump.hpp"
#include "moves/on_foot.hpp"
#include "moves/refusals.hpp"
#include "moves/timing.hpp"

#include <gambol/math/portable.hpp>

namespace gambol::detail {
namespace {

constexpr Toggle switched_on{"bullet_jump.enabled", false, "Whether jumping with crouch held shoots along the view."};
constexpr Number distance{"bullet_jump.distance", 12, "m", {0, 1000}, "How far it goes before gravity acts again."};
constexpr Number duration{"bullet_jump.duration", 0.6F, "s", {0.01F, 60}, "How long that takes."};
constexpr Number least_angle{
    "bullet_jump.least_angle",
    0.5F,
    "degrees",
    {0.01F, 85},
    "The least that it climbs away from the ground, so that a level one does not land at once."};
constexpr Count uses{"bullet_jump.uses", 1, {1, 100}, "How many it has between landings."};
constexpr Toggle always_spends{"bullet_jump.always_spends_air_jump", false,
                               "Whether one from the ground uses up a jump in the air, as one from the air does."};
constexpr std::array<const Parameter*, 6> declared{&switched_on, &distance, &duration,
                                                   &least_angle, &uses,     &always_spends};

/// Left with less than this share of its speed, it has met a wall head on and would hang there.
constexpr float stopped_share = 0.05F;

float speed_of(const MoveContext& context) {
    return context.tuning[distance] / context.tuning[duration] * context.state.controls.speed_scale;
}

Vec3 direction_of(const MoveContext& context) {
    const State& state = context.state;
    Look look = state.look;
    if (state.grounded()) {
        const Vec3 ahead = view_rotation(state, {look.yaw, 0}) * Vec3(0, 0, -1);
        const Vec3& normal = state.ground.normal;
        const auto climb = static_cast<float>(portable::atan2(-glm::dot(ahead, normal), glm::dot(state.up, normal)));
        look.pitch = std::max(std::abs(look.pitch), std::min(climb + context.tuning[least_angle], 90.0F));
    }
    return view_rotation(state, look) * Vec3(0, 0, -1);
}

class BulletJump final : public Move {
public:
    [[nodiscard]] Name name() const override { return moves::bullet_jump; }
    [[nodiscard]] ParameterList parameters() const override { return declared; }
    [[nodiscard]] const Toggle* enabled() const override { return &switched_on; }

    void upkeep(MoveContext& context) const override {
        if (context.state.grounded()) {
            context.state.memory.bullet_jumps_used = 0;
        }
    }

    [[nodiscard]] bool can_start(const MoveContext& context) const override {
        const State& state = context.state;
        // A slide has spent the crouch that it lasts for.
        const bool low = state.move == moves::slide ? state.held.has(Button::crouch) : context.held(Button::crouch);
        if (!low || !wants_jump(context)) {
            return context.refuse(low ? reasons::no_jump : "crouch is not held");
        }
        if (state.memory.bullet_jumps_used >= context.tuning[uses]) {
            return context.refuse("none of {} uses left before landing", static_cast<float>(context.tuning[uses]));
        }
        if (state.crushed_by != no_body) {
            return context.refuse(reasons::crushed);
        }
        return speed_of(context) > 0 || context.refuse("it would have no speed");
    }

    void start(MoveContext& context) const override {
        State& state = context.state;
        MoveMemory& memory = state.memory;
        const bool from_ground = state.grounded() || memory.coyote_time > 0;
        if (!from_ground || context.tuning[always_spends]) {
            ++memory.air_jumps_used;
        }
        ++memory.bullet_jumps_used;
        memory.glide_used = 0;
        memory.jump_rising = 0;
        memory.crouch_taken = 1;
        use_jump_press(context);
        // Aim that comes with the jump does not end it, any more than aim that came before.
        context.use(Button::aim);
        context.drive(direction_of(context) * speed_of(context), Vec3(0));
        context.emit(events::bullet_jump, speed_of(context), state.ground.body);
        context.leave_ground();
    }

    void update(MoveContext& context) const override {
        const State& state = context.state;
        set_crouched(context, wants_crouch(context));
        const float time = std::min(time_left(context, context.tuning[duration]), context.dt);
        run_part(context, time, [&] {
            context.drive(state.velocity, state.velocity * time);
            // Straight up, the motion has no heading of its own.
            face(context, flatten(state.velocity, state.up) +
                              view_rotation(state, {state.look.yaw, 0}) * Vec3(0, 0, -stopped_share));
        });
        carry_on(context, context.dt - time);
    }

    [[nodiscard]] bool finished(const MoveContext& context) const override {
        return context.state.grounded() || time_is_up(context, context.tuning[duration]) ||
               context.pressed(Button::aim) || (context.pressed(Button::jump) && has_jump_left(context)) ||
               glm::length(context.state.velocity) < speed_of(context) * stopped_share;
    }
};

} // namespace

std::shared_ptr<const Move> make_bullet_jump() {
    return std::make_shared<BulletJump>();
}

} // namespace gambol::detail
