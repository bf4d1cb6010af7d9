#include <gambol/moves/context.hpp>

namespace gambol::built_in::dodge {
namespace {

using namespace kit;

constexpr Toggle switched_on{"dodge.enabled", false, "Whether it can roll."};
constexpr Number distance{"dodge.distance", 10, "m", {0, 1000}, "How far a roll goes."};
constexpr Number duration{"dodge.duration", 0.6F, "s", {0.01F, 60}, "How long a roll takes."};
constexpr Number spring_distance{
    "dodge.spring_distance", 5, "m", {0, 1000}, "How far a side spring, the dodge while aiming, goes."};
constexpr Number spring_duration{"dodge.spring_duration", 0.4F, "s", {0.01F, 60}, "How long a side spring takes."};
constexpr Number exit_speed{
    "dodge.exit_speed", 1000, "m/s", {0, 1000}, "The most level speed that it keeps after a dodge in the air."};
constexpr Number tap_time{
    "dodge.tap_time", 0.2F, "s", {0, 2}, "Letting go of sprint this soon after pressing it dodges; 0 turns that off."};
constexpr Count air_dodges{"dodge.air_dodges", 1, {0, 100}, "How many dodges it has in the air between landings."};

constexpr Variable<bool> springs{"springs"};                      ///< It began while aiming.
constexpr Variable<float> sprint_tap{"sprint_tap", Keep::always}; ///< Seconds for which letting go of sprint dodges.
constexpr Variable<int> air_uses{"air_uses", Keep::always};

float duration_of(const MoveContext& context) {
    return context.tuning[context.recall(springs) ? spring_duration : duration];
}

/// It sets the velocity once and then keeps it, so walls, shoves and platforms act on a roll as on anything else.
class Dodge final : public Move {
public:
    Dodge()
        : Move({.name = moves::dodge,
                .enabled = &switched_on,
                .parameters = {&distance, &duration, &spring_distance, &spring_duration, &exit_speed, &tap_time,
                               &air_dodges},
                .variables = {springs, sprint_tap, air_uses},
                .traits = Trait::rolling,
                .entries = {{Trait::free, 40}},
                .pose = PoseKind::roll,
                .hint = {"Roll", {Button::dodge}}}) {}

    void upkeep(MoveContext& context) const override {
        context.remember(sprint_tap, context.pressed(Button::sprint)
                                         ? context.tuning[tap_time] + time_tolerance
                                         : std::max(context.recall(sprint_tap) - context.dt, 0.0F));
        if (is_refilled(context)) {
            context.remember(air_uses, 0);
        }
        if (context.is_active() && !finished(context)) {
            context.jump_waits = true;
        }
    }

    [[nodiscard]] bool can_start(const MoveContext& context) const override {

        const bool asked =
            context.pressed(Button::dodge) || (context.released(Button::sprint) && context.recall(sprint_tap) > 0);
        if (!asked) {
            return context.refuse("dodge is not pressed");
        }
        return context.state.grounded() || context.recall(air_uses) < context.tuning[air_dodges] ||
               context.refuse("none of {} air dodges left", static_cast<float>(context.tuning[air_dodges]));
    }

    void start(MoveContext& context) const override {
        State& state = context.state;
        const bool spring = context.held(Button::aim);
        context.use(Button::dodge);
        context.jump_waits = true;
        context.remember(sprint_tap, 0);
        context.remember(springs, spring);
        if (!state.grounded()) {
            context.remember(air_uses, context.recall(air_uses) + 1);
        }
        const float speed =
            context.tuning[spring ? spring_distance : distance] / duration_of(context) * state.controls.speed_scale;
        const Vec3 direction = direction_or(context.wish, orientation(state) * Vec3(0, 0, -1));
        context.drive(along_ground(state, direction) * speed, Vec3(0));
        context.emit(spring ? events::side_spring : events::dodge, speed);
    }

    void update(MoveContext& context) const override {
        const State& state = context.state;
        set_crouched(context, wants_crouch(context));
        const float left = time_left(context, duration_of(context));
        run_part(context, std::min(left, context.dt), [&] {
            if (state.grounded()) {
                context.drive(context.own_velocity(), context.own_velocity() * context.dt);
            } else {
                coast(context);
            }
            if (!context.recall(springs)) {
                face(context, flatten(context.own_velocity(), state.up));
            }
        });
        if (left <= context.dt + time_tolerance) {
            if (state.grounded()) {
                // It comes up at the pace that the input asks for, or braking would add metres to the roll.
                const float pace = ordinary_speed(context) * glm::length(context.wish) * state.controls.speed_scale;
                context.drive(limit_length(context.own_velocity(), pace), context.motion.travel);
            } else {
                const Vec3 level = flatten(state.velocity, state.up);
                context.state.velocity += limit_length(level, context.tuning[exit_speed]) - level;
            }
            carry_on(context, context.dt - left);
        }
    }

    [[nodiscard]] bool finished(const MoveContext& context) const override {
        return time_is_up(context, duration_of(context));
    }

    [[nodiscard]] Appearance appearance(const MoveView& view) const override {
        return view.recall(springs) ? Appearance{PoseKind::side_spring, view.tuning[spring_duration]}
                                    : Appearance{PoseKind::roll};
    }
};

} // namespace

std::shared_ptr<const Ability> make() {
    return std::make_shared<Dodge>();
}

} // namespace gambol::built_in::dodge
