// A move from outside the library: hold game_1 to fly until the fuel runs out. It refills on the ground.
#pragma once

#include <gambol/character/profile.hpp>
#include <gambol/moves/context.hpp>

namespace jetpack {

// Files, range checks and the tuning panel all work from these.
inline constexpr gambol::Toggle switched_on{"jetpack.enabled", true, "Whether it has a jetpack."};
inline constexpr gambol::Number thrust{"jetpack.thrust", 30, "m/s²", {0, 200}, "How hard it pushes up."};
inline constexpr gambol::Number steering{"jetpack.steering", 8, "m/s²", {0, 200}, "How hard it pushes sideways."};
inline constexpr gambol::Number fuel{"jetpack.fuel", 2, "s", {0, 60}, "How long a full tank burns."};
inline constexpr gambol::Number reserve{
    "jetpack.reserve", 0.25F, "s", {0.01F, 60}, "The least fuel that it starts on."};
inline constexpr gambol::Number refill{"jetpack.refill", 3, "s", {0.01F, 60}, "How long an empty tank takes to fill."};

/// Seconds. It lives in the character's state, so it rewinds with the rest. It starts as zero: a full tank.
inline constexpr gambol::Variable<float> burnt{"burnt", gambol::Keep::always};

class Jetpack final : public gambol::Move {
public:
    Jetpack()
        : Move({.name = "jetpack",
                .enabled = &switched_on,
                .parameters = {&thrust, &steering, &fuel, &reserve, &refill},
                .variables = {burnt},
                .traits = gambol::Trait::owns_gravity,
                .entries = {{gambol::Trait::any}},
                .hint = {"Jetpack, held", {gambol::Button::game_1}}}) {}

    void upkeep(gambol::MoveContext& context) const override {
        if (context.state.grounded() && !context.is_active()) {
            const float gained = context.dt * context.tuning[fuel] / context.tuning[refill];
            context.remember(burnt, std::max(context.recall(burnt) - gained, 0.0F));
        }
    }

    [[nodiscard]] bool can_start(const gambol::MoveContext& context) const override {
        if (!context.held(gambol::Button::game_1)) {
            return context.refuse("game_1 is not held");
        }
        if (fuel_left(context) < context.tuning[reserve]) {
            return context.refuse("fuel {} s, needs {} s", fuel_left(context), context.tuning[reserve]);
        }
        return true;
    }

    void start(gambol::MoveContext& context) const override { context.emit("ignite", fuel_left(context)); }

    void update(gambol::MoveContext& context) const override {
        context.leave_ground();
        // The tank may run dry within a tick. Counting that exactly gives the same flight at every tick rate.
        const float dt = context.dt;
        const float burn = std::min(dt, fuel_left(context));
        context.remember(burnt, context.recall(burnt) + burn);
        const gambol::Vec3 push = context.state.up * context.tuning[thrust] + context.wish * context.tuning[steering];
        const gambol::Vec3 pull = context.state.up * -context.gravity;
        const gambol::Vec3 velocity = context.own_velocity();
        context.drive(velocity + push * burn + pull * dt,
                      velocity * dt + push * (burn * (dt - burn / 2)) + pull * (dt * dt / 2));
    }

    [[nodiscard]] bool finished(const gambol::MoveContext& context) const override {
        return !context.held(gambol::Button::game_1) || fuel_left(context) < dregs;
    }

private:
    static constexpr float dregs = 1e-4F; ///< Seconds of fuel that rounding may leave.

    static float fuel_left(const gambol::MoveContext& context) {
        return std::max(context.tuning[fuel] - context.recall(burnt), 0.0F);
    }
};

inline gambol::Status add_to(gambol::Profile& profile) {
    return profile.add_move(std::make_shared<Jetpack>());
}

} // namespace jetpack
