#include <gambol/moves/context.hpp>

namespace gambol::built_in::bullet_jump {
namespace {

using namespace kit;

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

constexpr Variable<int> used{"used", Keep::always}; ///< Since the last landing.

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
    BulletJump()
        : Move(
              {.name = moves::bullet_jump,
               .enabled = &switched_on,
               .parameters = {&distance, &duration, &least_angle, &uses, &always_spends},
               .variables = {used},
               .traits = Trait::launched | Trait::owns_gravity | Trait::refills_air_moves,
               .entries = {{Trait::standing | Trait::crouching | Trait::falling | Trait::rolling | Trait::sliding, 50}},
               .pose = PoseKind::corkscrew,
               .hint = {"Bullet jump", {Button::crouch, Button::jump}}}) {}

    [[nodiscard]] std::string_view hindrance(const Tuning& tuning, Trait /*others*/) const override {
        return tuning[distance] > 0 ? "" : "bullet_jump.distance is 0";
    }

    void upkeep(MoveContext& context) const override {
        if (is_refilled(context)) {
            context.remember(used, 0);
        }
    }

    [[nodiscard]] bool can_start(const MoveContext& context) const override {
        const State& state = context.state;
        // A slide has spent the crouch that it lasts for.
        const bool low = context.has(Trait::sliding) ? state.held.has(Button::crouch) : context.held(Button::crouch);
        if (!low || !wants_jump(context)) {
            return context.refuse(low ? reasons::no_jump : "crouch is not held");
        }
        if (context.recall(used) >= context.tuning[uses]) {
            return context.refuse("none of {} uses left before landing", static_cast<float>(context.tuning[uses]));
        }
        if (state.crushed_by != no_body) {
            return context.refuse(reasons::crushed);
        }
        return speed_of(context) > 0 || context.refuse("it would have no speed");
    }

    void start(MoveContext& context) const override {
        State& state = context.state;
        SharedMemory& memory = state.memory;
        const bool from_ground = state.grounded() || memory.coyote_time > 0;
        if (!from_ground || context.tuning[always_spends]) {
            ++memory.air_jumps_used;
        }
        context.remember(used, context.recall(used) + 1);
        take_crouch(context);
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
                              view_rotation(state, {state.look.yaw, 0}) * Vec3(0, 0, -context.scaled(stopped_share)));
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

std::shared_ptr<const Ability> make() {
    return std::make_shared<BulletJump>();
}

} // namespace gambol::built_in::bullet_jump
