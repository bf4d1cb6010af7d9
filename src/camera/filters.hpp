#pragma once

#include <gambol/math/portable.hpp>

#include <limits>
#include <numbers>

// Ways to ease a value. Each is exact in time, so uneven frames do not show.
namespace gambol::detail {

/// Given as a frame's length, it makes everything here settle at once.
inline constexpr float forever = std::numeric_limits<float>::infinity();

/// A critically damped spring's gap from its target.
template <class Quantity> struct Spring {
    Quantity gap{0};
    Quantity speed{0};

    static constexpr float settle_phase = 6.64F;

    /// Adds the speed that takes it from rest to a gap of `peak` and back.
    void kick(const Quantity& peak, float settle_time) {
        speed += peak * (std::numbers::e_v<float> * settle_phase / settle_time);
    }

    /// Runs for `dt` while the target moves steadily by `target_change`. In `settle_time` 99% of a gap closes.
    void follow(const Quantity& target_change, float settle_time, float dt) {
        constexpr float settled_phase = 30;
        constexpr float shortest_frame = 1e-5F; // Seconds.
        if (!(dt * settle_phase < settle_time * settled_phase)) {
            *this = {};
        } else if (dt < shortest_frame) {
            gap -= target_change;
        } else {
            const float rate = settle_phase / settle_time;
            const auto decay = static_cast<float>(portable::exp(-rate * dt));
            const Quantity target_speed = target_change / dt;
            const Quantity steady_gap = target_speed * (-2 / rate);
            const Quantity excess = gap - steady_gap;
            const Quantity drift = speed - target_speed + excess * rate;
            gap = steady_gap + (excess + drift * dt) * decay;
            speed = target_speed + (speed - target_speed - drift * (rate * dt)) * decay;
        }
    }
};

/// A value on a spring.
template <class Quantity> class Follower {
public:
    Quantity update(const Quantity& target, float settle_time, float dt) {
        spring_.gap += target_ - target;
        spring_.follow(Quantity(0), settle_time, dt);
        target_ = target;
        return target + spring_.gap;
    }

    /// Moves the value and its target together.
    void jump(const Quantity& change) { target_ += change; }

private:
    Quantity target_{0};
    Spring<Quantity> spring_;
};

/// Each maps 0 to 0 and 1 to 1.
using Easing = float (*)(float);
float quartic_out(float progress);
float quartic_in_out(float progress);
float cubic_in_out(float progress);

/// A value that takes a set time to reach each new target, from wherever it is.
class Tween {
public:
    float update(float target, Easing easing, float duration, float dt);

private:
    float from_ = 0;
    float to_ = 0;
    float value_ = 0;
    float progress_ = 1;
};

/// `progress` moved toward `end`, 0 or 1, at a pace that crosses in `duration`.
float advance(float progress, float end, float duration, float dt);

} // namespace gambol::detail
