#include <gambol/moves/context.hpp>

namespace gambol::built_in::soar {
namespace {

using namespace kit;

constexpr Toggle switched_on{
    "soar.enabled", false,
    "Whether it falls faster than it rises, grades its landings, and with `cruise` carves in the air."};

constexpr Number fall_gravity{"soar.fall_gravity", 1.75F, "", {0, 100}, "Scales gravity on the way down."};

/// Whether the air move is active, or is about to be after a jump in this tick.
bool flies_freely(const MoveContext& context) {
    return context.has(Trait::free) || (context.has(Trait::underground) && can_surface(context));
}

/// The mean over the tick, which may hold the top of the flight.
float gravity_in_tick(const MoveContext& context) {
    const float rising = glm::dot(context.state.velocity, context.state.up);
    const float rising_share = std::clamp(rising / (context.gravity * context.dt), 0.0F, 1.0F);
    return context.gravity * (rising_share + (1 - rising_share) * context.tuning[fall_gravity]);
}

class Soar final : public Layer {
public:
    Soar()
        : Layer({.name = moves::soar,
                 .enabled = &switched_on,
                 .parameters = {&parameters::air_control, &fall_gravity, &parameters::landing::soft_height,
                                &parameters::landing::high_height}}) {}

    /// For a landing that no move on sand has taken.
    void upkeep(MoveContext& context) const override { grade_landing(context); }

    bool apply(MoveContext& context) const override {
        State& state = context.state;
        if (state.grounded() || context.has(Trait::diving)) {
            return context.refuse(state.grounded() ? reasons::on_the_ground : "diving");
        }
        const bool free = flies_freely(context);
        const float rising = glm::dot(state.velocity, state.up);
        if (free) {
            context.gravity = context.gravity * context.dt > 0 ? gravity_in_tick(context) : context.gravity;
        }
        // Carving in the air would fight a walk on the ground.
        if (free && context.allows(moves::cruise)) {
            state.velocity =
                carve(context, {.control = context.tuning[parameters::air_control]}).velocity + state.up * rising;
            // The steering is done, so the air move must add none.
            context.wish = Vec3(0);
        }
        if (state.gripping()) {
            state.memory.fallen = 0;
        } else {
            const float rise = fall(rising, context.gravity, context.max_fall_speed, context.dt).rise;
            measure_fall(context, flatten(state.velocity, state.up) * context.dt + state.up * rise);
        }
        return free || context.refuse("another move steers");
    }
};

} // namespace

std::shared_ptr<const Ability> make() {
    return std::make_shared<Soar>();
}

} // namespace gambol::built_in::soar
