#include <gambol/input/tick_clock.hpp>

#include <algorithm>
#include <cmath>

namespace gambol {

TickClock::TickClock(const TickClockOptions& options) {
    constexpr double highest_rate = 100'000;
    constexpr double longest_frame = 3600; // Seconds: the count of its ticks fits an int.
    if (!std::isnan(options.tick_rate)) {
        options_.tick_rate = std::clamp(options.tick_rate, 1.0, highest_rate);
    }
    if (options.longest_frame > 0) {
        options_.longest_frame = std::min(options.longest_frame, longest_frame);
    }
}

int TickClock::advance(double frame_dt) {
    // In ticks. Without it, rounding would give frames of exactly one tick now none and now two.
    constexpr double tolerance = 1e-6;
    if (frame_dt > 0) {
        owed_ += std::min(frame_dt, options_.longest_frame) * options_.tick_rate;
    }
    const double due = std::max(std::floor(owed_ + tolerance), 0.0);
    owed_ -= due;
    return static_cast<int>(due);
}

float TickClock::alpha() const {
    return static_cast<float>(std::max(owed_, 0.0));
}

} // namespace gambol
