#include <gambol/moves/context.hpp>

namespace gambol::built_in::dive {
namespace {

using namespace kit;

constexpr Toggle switched_on{"dive.enabled", false, "Whether it can dive from the air."};
constexpr Number clearance{"dive.clearance", 6, "m", {0, 1000}, "How much open air a dive needs below the feet."};
constexpr CurveParameter gravity{
    "dive.gravity", {{0, 3}, {0.4F, 6}}, "factor by s", {0, 100}, "Scales gravity by the time in the dive."};

class Dive final : public Move {
public:
    Dive()
        : Move({.name = moves::dive,
                .enabled = &switched_on,
                .parameters = {&clearance, &gravity, &parameters::landing::soft_height,
                               &parameters::landing::high_height},
                .traits = Trait::diving | Trait::owns_gravity,
                .entries = {{Trait::falling, 150}},
                .pose = PoseKind::leap,
                .hint = {"Dive, high in the air", {Button::dive}}}) {}

    [[nodiscard]] std::string_view hindrance(const Tuning& tuning, Trait /*others*/) const override {
        return tuning[parameters::gravity] > 0 ? "" : "air.gravity is 0";
    }

    [[nodiscard]] bool can_start(const MoveContext& context) const override {
        const State& state = context.state;
        // A button that was already down waits for the top, so a leap out of a burrow has its full height.
        const bool asked =
            context.pressed(Button::dive) || (context.held(Button::dive) && glm::dot(state.velocity, state.up) <= 0);
        if (!asked) {
            return context.refuse("dive is not pressed");
        }
        if (finished(context)) {
            return context.refuse(state.grounded() ? reasons::on_the_ground : "there is no gravity");
        }
        const float depth = state.radius + context.tuning[clearance];
        const std::optional<Hit> ground =
            context.motor.cast_ray(state.position + DVec3(state.up * state.radius), state.up * -depth);
        return !ground || context.refuse("ground {} m below, clearance {} m", ground->fraction * depth - state.radius,
                                         context.tuning[clearance]);
    }

    void start(MoveContext& context) const override {
        State& state = context.state;
        context.use(Button::dive);
        state.velocity -= state.up * std::max(glm::dot(state.velocity, state.up), 0.0F);
        context.emit(events::dive);
    }

    void update(MoveContext& context) const override {
        const State& state = context.state;
        const int parts = parts_of_tick(context.dt);
        const float time = context.dt / static_cast<float>(parts);
        Fall plunge{glm::dot(state.velocity, state.up), 0};
        for (int part = 0; part < parts; ++part) {
            const float pull = context.tuning[gravity](state.move_time + (static_cast<float>(part) + 0.5F) * time);
            const Fall next = fall(plunge.rising, context.gravity * pull, context.max_fall_speed, time);
            plunge = {next.rising, plunge.rise + next.rise};
        }
        const Carve level = carve(context, {.control = context.tuning[parameters::air_control]});
        const Vec3 travel = level.travel + state.up * plunge.rise;
        measure_fall(context, travel);
        context.drive(level.velocity + state.up * plunge.rising, travel);
    }

    [[nodiscard]] bool finished(const MoveContext& context) const override {
        return context.state.grounded() || context.gravity == 0;
    }

    void stop(MoveContext& context) const override {
        grade_landing(context);
        if (!context.allows(moves::soar)) {
            context.state.memory.fallen = 0;
        }
    }
};

} // namespace

std::shared_ptr<const Ability> make() {
    return std::make_shared<Dive>();
}

} // namespace gambol::built_in::dive
