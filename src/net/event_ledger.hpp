#pragma once

#include <gambol/net/timing.hpp>

#include <span>
#include <vector>

namespace gambol::net::detail {

/// Hands each event over once, although it may be predicted, replayed at a slightly other tick, and then confirmed.
class EventLedger {
public:
    /// Events of one kind that are at most `window` ticks apart may be the same one.
    explicit EventLedger(Tick window) : window_(window) {}

    void predict(Tick tick, std::span<const Event> events);
    /// A replay follows, which may or may not bring each predicted event again.
    void rewind();
    void confirm(const TimedEvent& timed);
    /// Forgets what can no longer come again, now that the server has reported up to `tick`.
    void settle(Tick tick);

    std::vector<TimedEvent> take();

private:
    struct Entry {
        Tick tick;
        NameId kind;
        bool in_prediction;
    };

    std::vector<Entry>::iterator nearest(const TimedEvent& timed, bool even_in_prediction);

    Tick window_;
    std::vector<Entry> unconfirmed_; ///< All were handed over.
    std::vector<TimedEvent> fresh_;
};

} // namespace gambol::net::detail
