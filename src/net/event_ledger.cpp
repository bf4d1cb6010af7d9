#include "net/event_ledger.hpp"

#include <algorithm>
#include <utility>

namespace gambol::net::detail {

std::vector<EventLedger::Entry>::iterator EventLedger::nearest(const TimedEvent& timed, bool even_in_prediction) {
    const auto gap = [&](const Entry& entry) {
        const bool eligible = timed.event.kind == entry.kind && (even_in_prediction || !entry.in_prediction);
        return eligible ? std::max(entry.tick, timed.tick) - std::min(entry.tick, timed.tick) : window_ + 1;
    };
    const auto found = std::ranges::min_element(unconfirmed_, {}, gap);
    return found != unconfirmed_.end() && gap(*found) <= window_ ? found : unconfirmed_.end();
}

void EventLedger::predict(Tick tick, std::span<const Event> events) {
    for (const Event& event : events) {
        if (const auto known = nearest({tick, event}, false); known != unconfirmed_.end()) {
            *known = {tick, event.kind.id, true};
        } else {
            unconfirmed_.push_back({tick, event.kind.id, true});
            fresh_.push_back({tick, event});
        }
    }
}

void EventLedger::rewind() {
    for (Entry& entry : unconfirmed_) {
        entry.in_prediction = false;
    }
}

void EventLedger::confirm(const TimedEvent& timed) {
    if (const auto known = nearest(timed, true); known != unconfirmed_.end()) {
        unconfirmed_.erase(known);
    } else {
        fresh_.push_back(timed);
    }
}

void EventLedger::settle(Tick tick) {
    std::erase_if(unconfirmed_, [&](const Entry& entry) { return entry.tick + window_ < tick; });
    // A game that never takes them must not run out of memory.
    constexpr std::ptrdiff_t most_kept = 1024;
    if (std::ssize(fresh_) > most_kept) {
        fresh_.erase(fresh_.begin(), fresh_.end() - most_kept);
    }
}

std::vector<TimedEvent> EventLedger::take() {
    return std::exchange(fresh_, {});
}

} // namespace gambol::net::detail
