#include <gambol/moves/context.hpp>

namespace gambol::built_in::heavy_landing {
namespace {

using namespace kit;

constexpr Toggle switched_on{"heavy_landing.enabled", false, "Whether a hard landing stuns."};
constexpr Number speed{"heavy_landing.speed", 33, "m/s", {0, 10'000}, "Hitting the ground faster than this stuns."};
constexpr Number duration{"heavy_landing.duration", 1.5F, "s", {0.01F, 60}, "How long the stun lasts."};

/// The speed into the ground of this tick's landing; 0 if there was none.
float impact_of(const MoveContext& context) {
    const auto found = std::ranges::find(context.output.events, events::land, &Event::kind);
    return found != context.output.events.end() ? found->value : 0;
}

class HeavyLanding final : public Move {
public:
    HeavyLanding()
        : Move({.name = moves::heavy_landing,
                .enabled = &switched_on,
                .parameters = {&speed, &duration},
                .traits = Trait::no_jump,
                .entries = {{Trait::falling, 10, Transition::When::finished}},
                .pose = PoseKind::heavy_landing}) {}

    [[nodiscard]] bool can_start(const MoveContext& context) const override {
        const bool gliding = context.has(Trait::soft_landing);
        if (!context.state.grounded() || gliding) {
            return context.refuse(gliding ? "gliding" : reasons::in_the_air);
        }
        if (context.medium.depth > context.tuning[parameters::step_height]) {
            return context.refuse("{} m of water took the fall", context.medium.depth);
        }
        return impact_of(context) > context.tuning[speed] ||
               context.refuse("landed at {} m/s, stuns above {} m/s", impact_of(context), context.tuning[speed]);
    }

    void start(MoveContext& context) const override {
        context.drive(Vec3(0), Vec3(0));
        context.emit(events::heavy_landing, impact_of(context), context.state.ground.body);
    }

    void update(MoveContext& context) const override {
        const float time = std::min(time_left(context, context.tuning[duration]), context.dt);
        // Deaf to input, but a shove still moves it and dies away.
        const Vec3 wish = std::exchange(context.wish, Vec3(0));
        const float facing = context.state.facing;
        carry_on(context, time);
        context.state.facing = facing;
        context.wish = wish;
        carry_on(context, context.dt - time);
    }

    [[nodiscard]] bool finished(const MoveContext& context) const override {
        return !context.state.grounded() || time_is_up(context, context.tuning[duration]);
    }
};

} // namespace

std::shared_ptr<const Ability> make() {
    return std::make_shared<HeavyLanding>();
}

} // namespace gambol::built_in::heavy_landing
