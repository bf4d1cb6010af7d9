#pragma once

#include <gambol/moves/move_context.hpp>

#include <utility>

// A move seldom ends on a tick. These split that tick, so that every tick rate covers the same ground.
namespace gambol::kit {

/// Keeps rounding from deciding whether a window that is a whole number of ticks includes its last one (s).
inline constexpr float time_tolerance = 1e-4F;

/// Seconds from the start of this tick until the active move has lasted `duration`.
inline float time_left(const MoveContext& context, float duration) {
    return std::max(duration - context.state.move_time, 0.0F);
}

/// False until the next tick starts, so that the state names the move for every tick in which it acted.
inline bool time_is_up(const MoveContext& context, float duration) {
    return context.dt > 0 && time_left(context, duration) <= time_tolerance;
}

/// Runs `part` as if the tick were `time` seconds long, and adds its travel to the tick's.
template <class Part> void run_part(MoveContext& context, float time, Part part) {
    if (time > 0) {
        const float whole = std::exchange(context.dt, time);
        const Vec3 travel = std::exchange(context.motion.travel, Vec3(0));
        part();
        context.motion.travel += travel;
        context.dt = whole;
    }
}

/// Motion that has no closed form is followed in pieces of at most this many seconds.
inline constexpr float longest_piece = 1.0F / 240;

/// Calls `advance(seconds)` for each piece of the tick until it returns false. Returns the seconds that are left.
template <class Advance> float in_pieces(float dt, Advance advance) {
    const int count = std::max(static_cast<int>(std::ceil((dt - time_tolerance) / longest_piece)), 1);
    const float piece = dt / static_cast<float>(count);
    for (int left = count - 1; left >= 0; --left) {
        if (!advance(piece)) {
            return piece * static_cast<float>(left);
        }
    }
    return 0;
}

/// The full speed of the ordinary move that would be active on the ground.
float ordinary_speed(const MoveContext& context);

/// Adds `time` seconds of the ordinary moves to the tick.
void carry_on(MoveContext& context, float time);

/// Ends the active move inside this tick, and gives the last `time` seconds of the tick to the ordinary ones.
inline void end_move(MoveContext& context, float time = 0) {
    context.state.memory.move_over = 1;
    carry_on(context, time);
}

/// Whether the active move has called `end_move`.
inline bool has_ended(const MoveContext& context) {
    return context.state.memory.move_over != 0;
}

} // namespace gambol::kit
