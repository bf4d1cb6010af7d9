#pragma once

#include <gambol/model/event.hpp>

namespace gambol::net {

/// Give a `Client` and its `Seat` the same. All are in seconds.
struct Timing {
    float dt = 1.0F / 60;
    /// How early inputs should reach the server. More rides out more jitter and loss, and delays what others see.
    float buffer = 0.1F;
    /// How much each side remembers. It must be more than the round trip plus the buffer.
    float history = 2;
    /// How long the server repeats the last input when none comes, and how late a press still counts.
    float guess = 0.25F;
    /// The furthest that `Seat::seen` goes back. A client sees others as they were a round trip, the buffer and its
    /// `remote_delay` ago.
    float rewind = 0.5F;

    /// At least 1, and at most 10,000.
    [[nodiscard]] Tick ticks(float seconds) const {
        const float count = seconds / dt + 0.5F;
        return count >= 1 ? static_cast<Tick>(count < 10'000 ? count : 10'000) : 1;
    }
};

using gambol::TimedEvent;

} // namespace gambol::net
