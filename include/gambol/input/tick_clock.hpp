#pragma once

namespace gambol {

struct TickClockOptions {
    double tick_rate = 60; ///< Ticks a second. One that is not from 1 to 100,000 is clamped.
    /// Seconds. A longer frame counts as this long, so that a slow machine slows the game instead of freezing.
    double longest_frame = 0.25;
};

/// Shares out frames of any length into fixed ticks. The caller measures the time.
class TickClock {
public:
    explicit TickClock(const TickClockOptions& options = {});

    /// Adds a frame, and returns how many ticks are due.
    int advance(double frame_dt);
    /// The length of a tick, for `step`.
    [[nodiscard]] float dt() const { return static_cast<float>(1 / options_.tick_rate); }
    /// How far the frame is past the last tick, from 0 to 1, for `blend`.
    [[nodiscard]] float alpha() const;

private:
    TickClockOptions options_;
    double owed_ = 0; ///< Ticks.
};

} // namespace gambol
