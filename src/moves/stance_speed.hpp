#pragma once

#include <gambol/moves/context.hpp>

#include <array>

namespace gambol::parameters {

inline constexpr Number stance_speed{
    "speed", 0, "m/s", {0, 1000}, "The speed in this stance; 0 leaves it to the move."};
inline constexpr Number stance_slow_speed{
    "slow_speed", 0, "m/s", {0, 1000}, "The speed while slow is held; 0 means 40% of the normal one."};
inline constexpr Number stance_sprint_speed{
    "sprint_speed", 0, "m/s", {0, 1000}, "The speed while sprint is held; 0 leaves it to the move."};

inline constexpr std::array<const Parameter*, 3> of_stance{&stance_slow_speed, &stance_speed, &stance_sprint_speed};

} // namespace gambol::parameters

namespace gambol::detail {

/// The full speed that the buttons ask for. The stance's figures take the place of the move's own two.
inline float full_speed(const MoveContext& context, const Number& normal, const Number& sprint) {
    if (context.stance == nullptr) {
        return context.tuning[context.sprinting ? sprint : normal];
    }
    constexpr float slow_share = 0.4F;
    const auto figure = [&](const Number& key, float otherwise) {
        const float own = (*context.stance)[key];
        return own > 0 ? own : otherwise;
    };
    const float speed = figure(parameters::stance_speed, context.tuning[normal]);
    if (context.held(Button::slow)) {
        return figure(parameters::stance_slow_speed, speed * slow_share);
    }
    // A stance that is slower than its move sprints in proportion.
    const float share = context.tuning[normal] > 0 ? context.tuning[sprint] / context.tuning[normal] : 1;
    return context.sprinting ? figure(parameters::stance_sprint_speed, speed * share) : speed;
}

} // namespace gambol::detail
