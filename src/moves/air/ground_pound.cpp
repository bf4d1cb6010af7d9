#include <gambol/moves/context.hpp>

namespace gambol::built_in::ground_pound {

namespace {

using namespace kit;

constexpr Toggle switched_on{"ground_pound.enabled", false,
                             "Whether a press in the air stops it, and then drops it straight down."};
constexpr Choice button =
    button_choice("ground_pound.button", Button::crouch, "The button that starts a ground pound.");
constexpr Number pause{"ground_pound.pause", 0.22F, "s", {0, 5}, "How long it stays where it is first."};
constexpr Number speed{"ground_pound.speed", 26, "m/s", {0.1F, 1000}, "How fast it then falls."};
constexpr Number recovery{
    "ground_pound.recovery", 0.15F, "s", {0, 5}, "How long it stays down after it has landed. A jump ends that."};

constexpr Variable<bool> falls{"falls"};
constexpr Variable<float> landed{"landed"}; ///< Seconds since it did.

class GroundPound final : public Move {
public:
    GroundPound()
        : Move({.name = moves::ground_pound,
                .enabled = &switched_on,
                .parameters = {&button, &pause, &speed, &recovery},
                .variables = {falls, landed},
                .traits = Trait::owns_gravity,
                .entries = {{Trait::falling | Trait::down_wall, 52}},
                .pose = PoseKind::ground_pound,
                .hint = {.label = "Ground pound, in the air", .choice = &button}}) {}

    void upkeep(MoveContext& context) const override {
        if (context.is_active() && !context.state.grounded()) {
            hold_jump_back(context);
        }
    }

    [[nodiscard]] bool can_start(const MoveContext& context) const override {
        if (context.state.grounded()) {
            return context.refuse(reasons::on_the_ground);
        }
        return context.pressed(chosen_button(context, button)) || context.refuse("its button is not pressed");
    }

    void start(MoveContext& context) const override {
        context.spend(chosen_button(context, button));
        use_jump_press(context);
        hold_jump_back(context);
        context.drive(Vec3(0), Vec3(0));
    }

    void update(MoveContext& context) const override {
        State& state = context.state;
        if (state.grounded()) {
            if (context.recall(landed) == 0) {
                context.emit(events::pound_landing, context.tuning[speed], state.ground.body);
            }
            context.remember(landed, context.recall(landed) + context.dt);
            context.drive(Vec3(0), Vec3(0));
            return;
        }
        // A steep slope has turned it aside, or it has jumped up again.
        if (context.recall(falls) && glm::dot(state.velocity, state.up) > -context.tuning[speed] * 0.8F) {
            end_move(context, context.dt);
            return;
        }
        const float falling_time = std::max(context.dt - time_left(context, context.tuning[pause]), 0.0F);
        const Vec3 level = flatten(state.velocity, state.up);
        const Vec3 down = state.up * (falling_time > time_tolerance ? -context.tuning[speed] : 0);
        if (down != Vec3(0) && !context.recall(falls)) {
            context.remember(falls, true);
            context.emit(events::ground_pound, context.tuning[speed]);
        }
        context.drive(level + down, level * context.dt + down * falling_time);
    }

    [[nodiscard]] bool finished(const MoveContext& context) const override {
        const float time = context.recall(landed);
        return context.state.grounded()
                   ? !context.recall(falls) || (time > 0 && time + time_tolerance >= context.tuning[recovery])
                   : time > 0;
    }

    [[nodiscard]] Appearance appearance(const MoveView& view) const override {
        return {view.state.grounded() ? PoseKind::crouch : PoseKind::ground_pound};
    }
};

} // namespace

std::shared_ptr<const Ability> make() {
    return std::make_shared<GroundPound>();
}

} // namespace gambol::built_in::ground_pound
