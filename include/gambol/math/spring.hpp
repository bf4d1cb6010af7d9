#pragma once

#include <gambol/math/portable.hpp>

namespace gambol {

/// A critically damped spring. It is solved exactly, so it is stable at any tick rate.
struct DampedSpring {
    double offset = 0; ///< From where it rests.
    double speed = 0;

    /// The natural frequency (1/s) at which 99% of an offset is gone in `settle_time`.
    static constexpr double rate_for(double settle_time) { return 6.64 / settle_time; }

    [[nodiscard]] DampedSpring after(double time, double rate) const {
        const double decay = portable::exp(-rate * time);
        const double drift = speed + offset * rate;
        return {(offset + drift * time) * decay, (speed - drift * rate * time) * decay};
    }
};

} // namespace gambol
