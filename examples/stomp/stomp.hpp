// The move of docs/writing-moves.md: press game_1 in the air to hang for a moment, and then plunge.
#pragma once

#include <gambol/moves/context.hpp>

namespace stomp {

using namespace gambol;

inline constexpr Toggle switched_on{"stomp.enabled", true, "Whether it can stomp."};
inline constexpr Number hang_time{"stomp.hang_time", 0.2F, "s", {0, 2}, "How long it hangs before the plunge."};
inline constexpr Number speed{"stomp.speed", 25, "m/s", {1, 200}, "How fast it plunges."};
inline constexpr Number rest_time{"stomp.rest_time", 1, "s", {0, 60}, "How long after a stomp the next must wait."};

inline constexpr Variable<float> depth{"depth"}; // Metres plunged so far.
inline constexpr Variable<float> cooldown{"cooldown", Keep::always};

class Stomp final : public Move {
public:
    Stomp()
        : Move({.name = "stomp",
                .enabled = &switched_on,
                .parameters = {&hang_time, &speed, &rest_time},
                .variables = {depth, cooldown},
                .traits = Trait::owns_gravity | Trait::no_jump,
                .entries = {{Trait::falling | Trait::launched}},
                .pose = PoseKind::crouch,
                .hint = {"Stomp, in the air", {Button::game_1}}}) {}

    [[nodiscard]] bool can_start(const MoveContext& context) const override {
        if (!context.pressed(Button::game_1)) {
            return context.refuse("game_1 is not pressed");
        }
        return context.recall(cooldown) == 0 || context.refuse("{} s of rest left", context.recall(cooldown));
    }

    void update(MoveContext& context) const override {
        // The hang seldom ends on a tick, so only the rest of that tick plunges.
        const float plunging = std::max(context.dt - kit::time_left(context, context.tuning[hang_time]), 0.0F);
        const Vec3 velocity = context.state.up * (plunging > 0 ? -context.tuning[speed] : 0);
        context.drive(velocity, velocity * plunging);
        context.remember(depth, context.recall(depth) + context.tuning[speed] * plunging);
    }

    [[nodiscard]] bool finished(const MoveContext& context) const override { return context.state.grounded(); }

    void stop(MoveContext& context) const override {
        context.remember(cooldown, context.tuning[rest_time]);
        if (context.state.grounded()) {
            context.emit("stomp", context.recall(depth), context.state.ground.body);
        }
    }

    void upkeep(MoveContext& context) const override {
        context.remember(cooldown, std::max(context.recall(cooldown) - context.dt, 0.0F));
    }
};

} // namespace stomp
