#include <gambol/moves/context.hpp>

namespace gambol::built_in::slide {
namespace {

using namespace kit;

constexpr Toggle switched_on{"slide.enabled", false, "Whether crouching while moving slides."};
constexpr Number boost{"slide.boost", 11.67F, "m/s", {0, 1000}, "The speed that a slide adds along the input."};
constexpr Number boost_limit{"slide.boost_limit", 25, "m/s", {0, 1000}, "The boost never takes the speed past this."};
constexpr Number boost_interval{
    "slide.boost_interval", 1, "s", {0, 60}, "A slide sooner than this after a boost has none."};
constexpr Number start_speed{
    "slide.start_speed", 0.5F, "m/s", {0, 1000}, "On the ground, crouching when slower than this only crouches."};
constexpr Number end_speed{"slide.end_speed", 2, "m/s", {0.01F, 1000}, "A slide ends below this speed."};
constexpr Number friction{
    "slide.friction", 14, "m/s²", {0, 10'000}, "How quickly a slide loses speed on level ground."};
constexpr Toggle jump_kick{"slide.jump_kick", true, "Whether a slide can start and go on in the air."};
constexpr Toggle forced_release{
    "slide.forced_release", true,
    "Whether a slide uses crouch up until it is pressed again; without this, hops with crouch held land in a slide."};

constexpr Variable<float> cooldown{"cooldown", Keep::always}; ///< Seconds until it boosts again.

/// Along the ground, or level in the air.
Vec3 sliding_velocity(const MoveContext& context) {
    const State& state = context.state;
    return flatten(context.own_velocity(), state.grounded() ? state.ground.normal : state.up);
}

bool can_boost(const MoveContext& context) {
    return context.recall(cooldown) <= time_tolerance && context.wish != Vec3(0);
}

Vec3 boosted_velocity(const MoveContext& context) {
    const State& state = context.state;
    const Vec3 velocity = sliding_velocity(context);
    if (!can_boost(context)) {
        return velocity;
    }
    const float scale = state.controls.speed_scale;
    const Vec3 direction = along_ground(state, direction_or(context.wish, Vec3(0)));
    return limit_length(velocity + direction * (context.tuning[boost] * scale),
                        std::max(context.tuning[boost_limit] * scale, glm::length(velocity)));
}

/// Returns the seconds that were left of the tick when it ran out of speed, or nothing if it did not.
std::optional<float> slide_on_ground(MoveContext& context) {
    const State& state = context.state;
    const Vec3 pull = flatten(state.up, state.ground.normal) * -context.gravity;
    const float drag = context.tuning[friction] * glm::dot(state.ground.normal, state.up) *
                       traction(context, parameters::material_friction);
    const auto acceleration_at = [&](const Vec3& velocity) { return pull - direction_or(velocity, Vec3(0)) * drag; };
    const float least = context.tuning[end_speed];
    const int pieces = static_cast<int>(std::ceil(context.dt / longest_piece));
    Vec3 velocity = sliding_velocity(context);
    Vec3 travel{0};
    std::optional<float> left;
    for (int i = 0; i < pieces && !left; ++i) {
        float time = context.dt / static_cast<float>(pieces);
        const float slowing = -glm::dot(acceleration_at(velocity), direction_or(velocity, Vec3(0)));
        if (const float spare = std::max(glm::length(velocity) - least, 0.0F); slowing * time > spare) {
            left = time * static_cast<float>(pieces - i) - spare / slowing;
            time = spare / slowing;
        }
        const Vec3 change = acceleration_at(velocity + acceleration_at(velocity) * (time / 2)) * time;
        travel += (velocity + change / 2.0F) * time;
        velocity += change;
    }
    context.drive(velocity, travel);
    context.motion.coasting = true;
    return left;
}

class Slide final : public Move {
public:
    Slide()
        : Move({.name = moves::slide,
                .enabled = &switched_on,
                .parameters = {&boost, &boost_limit, &boost_interval, &start_speed, &end_speed, &friction, &jump_kick,
                               &forced_release},
                .variables = {cooldown},
                .traits = Trait::sliding,
                .entries = {{Trait::walking | Trait::carving | Trait::falling, 30},
                            {Trait::keeps_momentum, 30, Transition::When::finished}},
                .pose = PoseKind::slide,
                .hint = {"Slide, on the move", {Button::crouch}}}) {}

    void upkeep(MoveContext& context) const override {
        context.remember(cooldown, std::max(context.recall(cooldown) - context.dt, 0.0F));
    }

    [[nodiscard]] bool can_start(const MoveContext& context) const override {
        const State& state = context.state;
        if (!context.held(Button::crouch) || state.memory.crouch_taken != 0) {
            return context.refuse(state.held.has(Button::crouch) ? "crouch must be pressed again"
                                                                 : "crouch is not held");
        }
        if (!state.grounded() && !context.tuning[jump_kick]) {
            return context.refuse("in the air, and jump_kick is off");
        }
        const float speed = glm::length(sliding_velocity(context));
        if (state.grounded() && speed < context.tuning[start_speed]) {
            return context.refuse("speed {} m/s, start_speed {} m/s", speed, context.tuning[start_speed]);
        }
        const float boosted = glm::length(boosted_velocity(context));
        return boosted > context.tuning[end_speed] ||
               context.refuse("speed {} m/s, end_speed {} m/s", boosted, context.tuning[end_speed]);
    }

    void start(MoveContext& context) const override {
        State& state = context.state;
        const Vec3 before = sliding_velocity(context);
        const Vec3 after = boosted_velocity(context);
        state.velocity += after - before;
        if (can_boost(context)) {
            context.remember(cooldown, context.tuning[boost_interval]);
        }
        context.use(Button::crouch);
        if (context.tuning[forced_release]) {
            context.spend(Button::crouch);
        }
        context.emit(state.grounded() ? events::slide : events::jump_kick, glm::length(after) - glm::length(before),
                     state.ground.body);
    }

    void update(MoveContext& context) const override {
        set_crouched(context, true);
        if (!context.state.grounded()) {
            steer_and_fall(context);
            return;
        }
        const std::optional<float> left = slide_on_ground(context);
        run_part(context, context.dt - left.value_or(0),
                 [&] { face(context, flatten(context.own_velocity(), context.state.up)); });
        if (left) {
            end_move(context, *left);
        }
    }

    [[nodiscard]] bool finished(const MoveContext& context) const override {
        const State& state = context.state;
        // A new press means that crouch was let go between two ticks.
        return !state.held.has(Button::crouch) || context.pressed(Button::crouch) ||
               glm::length(context.own_velocity()) < context.tuning[end_speed] ||
               (!state.grounded() && !context.tuning[jump_kick]);
    }
};

} // namespace

std::shared_ptr<const Ability> make() {
    return std::make_shared<Slide>();
}

} // namespace gambol::built_in::slide
